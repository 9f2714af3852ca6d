#pragma once

#include "app/show/subject.h"
#include "render/plots/series_plot.h"

namespace fourtran {

/// A sweep of the subject's reference, or else of its scene, with a picture of each trial.
class PicturedSweep {
 public:
  /// Runs the sweep, as the first half of `progress`. Throws InputError, and Cancelled when stopped.
  PicturedSweep(const Subject& subject, int stepDegrees, const Progress& progress, std::stop_token stop);

  const std::shared_ptr<const Series>& series() const { return series_; }
  int size() const { return countOf(series_->trials); }
  /// Of the field, unless the policy has only poses.
  ErrorMeasure mainMeasure() const;
  /// Runs the policy on the trial again. The hint says where it is, and whether the action follows.
  Picture pictureOf(int trial) const;
  /// The subject's own, or else one that has room for every trial.
  Viewpoint camera(const Viewpoint& framingTheFirst) const;

 private:
  const Subject& subject_;
  Progress progress_;
  std::stop_token stop_;
  std::shared_ptr<const Reference> reference_;
  std::shared_ptr<const Series> series_;
};

}  // namespace fourtran
