#include "app/show/pictured_sweep.h"

#include "app/lab_picture.h"
#include "render/paint.h"
#include "render/symmetry_text.h"

namespace fourtran {
namespace {

/// As in "angle 30°".
std::string placeInSweep(const Series& series, const Trial& trial) {
  std::string text;
  for (int axis = 0; axis < 2 && !series.axes.at(axis).empty(); ++axis) {
    const QStringList nameAndUnit = QString::fromStdString(series.axes.at(axis)).split(", ");
    text += std::format("{}{} {:.3g}{}{}", axis == 0 ? "" : ", ", nameAndUnit.front().toStdString(), trial.at.at(axis),
                        nameAndUnit.back() == "°" ? "" : " ", nameAndUnit.back().toStdString());
  }
  return text;
}

}  // namespace

PicturedSweep::PicturedSweep(const Subject& subject, int stepDegrees, const Progress& progress, std::stop_token stop)
    : subject_(subject), progress_(progress), stop_(std::move(stop)) {
  if (!subject.policy) throw InputError("a sweep needs a policy to run, and this is a saved field");
  Scene pinned = subject.session.reference.value_or(subject.picture.scene);
  if (!subject.session.reference) pinned.sensing = Sensing::Whole;
  reference_ = referenceFor(*subject.policy, pinned, stop_);
  SweepOptions options = subject.sweep;
  options.stepDegrees = stepDegrees;
  series_ = std::make_shared<const Series>(sweep(
      *subject.policy, *reference_, pinned, options, [&](int done, int total) { progress(done, 2 * total); }, stop_));
}

ErrorMeasure PicturedSweep::mainMeasure() const {
  return std::isnan(series_->fieldError(0.5)) ? ErrorMeasure::Millimetres : ErrorMeasure::Field;
}

Picture PicturedSweep::pictureOf(int trial) const {
  const Picture& own = subject_.picture;
  const SweepOptions& options = subject_.sweep;
  const Trial& run = series_->trials.at(trial);
  Picture picture{.scene = run.scene,
                  .policyName = own.policyName,
                  .seenFromAbove = own.seenFromAbove,
                  .phase = !reference_->places()            ? Phase::Pick
                           : options.mover == Mover::Target ? Phase::Place
                                                            : own.phase,
                  .layers = own.layers,
                  .lens = own.lens,
                  .theme = own.theme,
                  .lab = {.alone = true,
                          .keepsTable = options.kind != SweepOptions::Kind::Random && options.axis.head<2>().isZero()}};
  picture.layers.voxels = false;
  picture = labPicture(picture, *subject_.policy, reference_, series_->reference, stop_);
  const auto [verdict, gap, holds] = Following::of(run.outcome, series_->tolerances, picture.phase);
  picture.hint = std::format("{}: {}. {}: {}", series_->title, placeInSweep(*series_, run), verdict.toStdString(),
                             gap.toStdString());
  progress_(size() + trial + 1, 2 * size());
  return picture;
}

Viewpoint PicturedSweep::camera(const Viewpoint& framingTheFirst) const {
  Viewpoint roomy = framingTheFirst;
  roomy.zoom(subject_.sweep.mover == Mover::Whole ? 0.75 : 0.9);
  return subject_.camera().value_or(roomy);
}

}  // namespace fourtran
