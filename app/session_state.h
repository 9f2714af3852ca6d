#pragma once

#include "app/sources.h"
#include "model/teach/draft.h"
#include "widgets/document_state.h"

namespace fourtran {

/// All that undo restores.
struct SessionState {
  /// Shared by every state of one scene, since saving is not undone.
  struct Origin {
    OpenedScene opened;
    /// The state that the file holds, or that was opened.
    std::uint64_t savedState = 0;
  };

  std::shared_ptr<Origin> origin;
  Scene scene;
  NamedPolicy policy;
  Recording recording;
  std::shared_ptr<const Scene> reference;
  std::optional<Draft> draft;
  TaughtSteps taught;
  const Task* task = nullptr;
  Bookmarks bookmarks;
  /// Whether the policy runs though there is a saved field, or a rollout of another.
  bool overridesField = false;
  /// Of the step that led here.
  QString label;
  std::uint64_t id = 0;
  /// The id of the last state that changed anything which a scene file holds.
  std::uint64_t content = 0;

  /// The scene as it is now, with where it came from.
  OpenedScene opened() const;
  /// The same with its policy, any reference that the look shows, and these bookmarks: all that a file keeps.
  OpenedScene whole(const Look& look, const Bookmarks& kept) const;
  bool isSaved() const { return content == origin->savedState; }
  /// Whether nothing has been opened yet.
  bool isBlank() const { return origin->opened.name.empty() && scene.objects.empty() && !recording.field; }
  std::shared_ptr<const SavedField> shownField() const { return overridesField ? nullptr : recording.field; }
  /// A rollout's step that has no field. Another policy's answer there would pass for the rollout's own.
  bool lacksField() const;
  StepState steps() const;
  /// What to try next, in a sentence or two.
  std::string hint() const;
};

}  // namespace fourtran
