#pragma once

#include "render/picture.h"
#include "widgets/derived.h"

namespace fourtran {

/// Keeps one field's findings in step with it and with the lens, off the GUI thread.
class Surveyor {
 public:
  Surveyor(QObject* owner, const std::function<void()>& arrived)
      : heat_(owner, arrived), glyphs_(owner, arrived), actions_(owner, arrived) {}

  /// For the picture's field, whose glyphs share a temperature with its rival's.
  void follow(const Picture& picture);

  Findings findings() const { return {heat_.value(), glyphs_.value(), actions_.value()}; }
  /// Empty if there is none.
  std::string problem() const;
  bool isCurrent() const { return heat_.isCurrent() && glyphs_.isCurrent() && actions_.isCurrent(); }

 private:
  using Field = std::shared_ptr<const ActionField>;

  Derived<std::pair<Field, HeatOptions>, HeatSurvey> heat_;
  Derived<std::tuple<Field, Field, GlyphOptions, RotationView>, GlyphSurvey> glyphs_;
  Derived<std::pair<Field, int>, std::vector<Alternative>> actions_;
};

/// The same findings, at once. Throws InputError.
Findings surveyOf(const Picture& picture);
/// Gives the picture those, and its rival too.
void survey(Picture& picture);

}  // namespace fourtran
