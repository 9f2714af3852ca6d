#pragma once

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// Null unless the picture shows glyphs.
const GlyphSurvey* shownGlyphs(const Picture& picture);

/// A glyph's surface, on a sphere that is split this many times.
Mesh glyphMesh(const Glyph& glyph, const GlyphSurvey& survey, int splits, Hues hues = Hues::Wheel,
               const std::optional<Color>& bead = {});

/// The distribution at each of the likeliest cells. A lobed sphere's radius follows the density of the chosen axis, and
/// its hue is the twist, fading to white where there are many. Frames stand at the modes. Where glyphs overlap, the
/// likelier is in front.
class GlyphLayer final : public Layer {
 public:
  explicit GlyphLayer(vtkRenderer* renderer);
  void show(const Picture& picture) override;

  /// Call before each frame, with how many pixels a metre takes. Glyphs are no finer than shows. While the view moves,
  /// they are coarser still, and have no outlines.
  void prepare(double pixelsPerMetre, bool atRest);

 private:
  struct Look {
    std::shared_ptr<const GlyphSurvey> survey;
    /// Its colours go to the beads.
    std::shared_ptr<const HeatSurvey> heat;
    HeatRange range;
    Hues hues = Hues::Wheel;
    Theme theme;
    bool stale = false;

    bool operator==(const Look&) const = default;
  };

  struct Detail {
    Detail(vtkRenderer* renderer, bool outlined);

    Prop surface;
    std::optional<Prop> outline;
    Look built;
    int splits = 0;
  };

  std::optional<Color> beadOf(const Glyph& glyph) const;
  void build(Detail& detail, int splits) const;

  Look look_;
  Detail coarse_;
  Detail fine_;
};

}  // namespace fourtran
