#pragma once

#include <QSize>
#include <QStringList>
#include <array>
#include <optional>

namespace fourtran {

/// What can be written for other people and programs.
enum class Shared : std::uint8_t {
  Picture,
  Rollout,
  Orbit,
  Sweep,
  SweepPage,
  Field,
  Coefficients,
  Poses,
  Cloud,
  Session,
  Pack
};

struct SharedKind {
  /// For a sentence.
  const char* name;
  const char* fileStem;
  /// Separated by spaces.
  const char* extensions;
};

inline const SharedKind& kindOf(Shared shared) {
  static constexpr std::array<SharedKind, 11> kKinds{{{"a picture", "scene", "png jpg jpeg"},
                                                      {"a rollout", "rollout", "mp4 gif"},
                                                      {"an orbit", "orbit", "mp4 gif"},
                                                      {"a sweep's movie", "sweep", "mp4 gif"},
                                                      {"a sweep's page", "sweep", "html"},
                                                      {"a field", "field", "vti npz csv"},
                                                      {"a field's coefficients", "coefficients", "npz"},
                                                      {"a table of poses", "poses", "csv npz vtp"},
                                                      {"a cloud", "cloud", "vtp npz csv"},
                                                      {"a session", "session", "json"},
                                                      {"a pack", "session", "fourtran"}}};
  return kKinds.at(static_cast<int>(shared));
}

/// What is shown of presenting, playing and sharing.
struct ShowState {
  bool presenting = false;
  bool playing = false;
  bool sharing = false;
  /// What is being written, or just was.
  QString note;
  /// Of the tour's chapter or the bookmark; empty if there is neither.
  QString title;
  /// Among the chapters, or else the bookmarks.
  std::optional<int> place;
  int places = 0;
  QStringList bookmarks;
};

}  // namespace fourtran
