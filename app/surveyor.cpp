#include "app/surveyor.h"

namespace fourtran {
namespace {

const Choice* rivalChoice(const Picture& picture) {
  return picture.rival && picture.rival->answer ? picture.rival->answer->decision.choice(picture.phase) : nullptr;
}

GlyphSurvey glyphsOf(const Picture& picture, const std::stop_token& stop) {
  return GlyphSurvey::of(*picture.choice(), picture.lens.glyphs, picture.lens.rotations, rivalChoice(picture), stop);
}

}  // namespace

void Surveyor::follow(const Picture& picture) {
  const Choice* choice = picture.choice();
  const Lens& lens = picture.lens;
  if (choice == nullptr || !picture.layers.glyphs) glyphs_.clear();
  if (choice == nullptr) {
    heat_.clear();
    actions_.clear();
    return;
  }
  // The copy of the answer keeps the choice alive.
  heat_.want({choice->field, lens.heat}, [answer = picture.answer, choice, lens](const std::stop_token& stop) {
    return HeatSurvey::of(*choice, lens.heat, stop);
  });
  actions_.want({choice->field, lens.actions}, [answer = picture.answer, choice, lens](const std::stop_token&) {
    return alternativesOf(*choice, lens.actions);
  });
  if (!picture.layers.glyphs) return;
  const Choice* beside = rivalChoice(picture);
  glyphs_.want({choice->field, beside != nullptr ? beside->field : nullptr, lens.glyphs, lens.rotations},
               std::bind_front(glyphsOf, picture));
}

std::string Surveyor::problem() const {
  return !heat_.problem().empty()     ? heat_.problem()
         : !glyphs_.problem().empty() ? glyphs_.problem()
                                      : actions_.problem();
}

Findings surveyOf(const Picture& picture) {
  const Choice* choice = picture.choice();
  if (choice == nullptr) return {};
  return {std::make_shared<const HeatSurvey>(HeatSurvey::of(*choice, picture.lens.heat)),
          picture.layers.glyphs ? std::make_shared<const GlyphSurvey>(glyphsOf(picture, {})) : nullptr,
          std::make_shared<const std::vector<Alternative>>(alternativesOf(*choice, picture.lens.actions))};
}

void survey(Picture& picture) {
  picture.findings = surveyOf(picture);
  if (picture.rival) picture.rival->findings = surveyOf(picture.ofRival());
}

}  // namespace fourtran
