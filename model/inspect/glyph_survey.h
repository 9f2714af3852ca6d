#pragma once

#include "model/inspect/directions.h"
#include "model/inspect/modes.h"
#include "model/inspect/rose.h"
#include "model/inspect/rotation_view.h"
#include "model/policy/decision.h"

namespace fourtran {

enum class GlyphStyle : std::uint8_t {
  Lobes,
  Frames,
  /// What lobes are in the plane.
  Roses,
};

struct GlyphOptions {
  static constexpr int kMost = 1000;

  GlyphStyle style = GlyphStyle::Lobes;
  int count = 30;

  bool operator==(const GlyphOptions&) const = default;
};

/// p(R | x) at the centre of one cell of the heat.
struct Glyph {
  Point centre;
  /// From 0 for the least likely of the glyphs' cells to 1 for the likeliest.
  double prominence = 0;
  /// For lobes, at the vertices of the geodesic sphere.
  DirectionDensity lobes;
  /// For frames.
  std::vector<Mode> modes;
  /// For a rose, which lies this high above its cell.
  std::vector<Petal> petals;
  double height = 0;
};

struct GlyphSurvey {
  /// Lobes are blurred by this much, which their mesh can draw.
  static constexpr double kBlur = radians(13);
  /// Pixels are too small to hold a glyph each, so those that have one are this many apart.
  static constexpr double kCellsApart = 4;
  /// Of the geodesic sphere at whose vertices they are given.
  static constexpr int kSplits = 3;

  GlyphStyle style = GlyphStyle::Lobes;
  int axis = 2;
  Level level = Level::Fine;
  double spacing = 0;
  /// One for all the glyphs.
  double temperature = 1;
  /// Likeliest first. Where no cell stands out, they are spread through the lattice.
  std::vector<Glyph> glyphs;

  /// The temperature suits the glyphs of `beside` too, if that is given. It may wait for another process. Throws
  /// InputError, and Cancelled when stopped.
  static GlyphSurvey of(const Choice& choice, const GlyphOptions& options, const RotationView& view,
                        const Choice* beside = nullptr, const std::stop_token& stop = {});
};

}  // namespace fourtran
