#include "app/show/films.h"

#include "app/show/pictured_sweep.h"
#include "render/movie_file.h"
#include "render/plots/plot_stack.h"
#include "render/plots/voxel_plots.h"
#include "render/snapshot.h"

namespace fourtran {
namespace {

constexpr int kFramesPerSecond = 25;

/// `frameAt` is given the time in seconds.
void filmFor(const Path& path, double seconds, const std::function<QImage(double)>& frameAt, const Progress& progress,
             const std::stop_token& stop) {
  const int frames = qRound(seconds * kFramesPerSecond);
  writeMovie(path, {frames, kFramesPerSecond, [&](int frame) {
                      throwIfStopped(stop);
                      progress(frame + 1, frames);
                      return frameAt(1.0 * frame / kFramesPerSecond);
                    }});
}

}  // namespace

void filmRollout(const Path& path, const Subject& subject, const QSize& size, const Progress& progress,
                 const std::stop_token& stop) {
  constexpr double kRestSeconds = 0.6;
  Snapshots snapshots(size, true);
  const Playback playback = rehearse(subject, stop);
  const Viewpoint camera = subject.camera().value_or(snapshots.framing(playback.at(0)));
  filmFor(
      path, playback.seconds() + kRestSeconds, [&](double time) { return snapshots.draw(playback.at(time), camera); },
      progress, stop);
}

void filmOrbit(const Path& path, const Subject& subject, const QSize& size, const Progress& progress,
               const std::stop_token& stop) {
  constexpr double kSeconds = 6;
  Snapshots snapshots(size);
  Viewpoint first = snapshots.framing(subject.picture);
  // What lies across the view will soon lie along it.
  first.zoom(0.87);
  first = subject.camera().value_or(first);
  const auto frameAt = [&](double time) {
    Viewpoint camera = first;
    camera.azimuth += 2 * kPi * time / kSeconds;
    return snapshots.draw(subject.picture, camera);
  };
  filmFor(path, kSeconds, frameAt, progress, stop);
}

void filmSweep(const Path& path, const Subject& subject, const QSize& size, const Progress& progress,
               const std::stop_token& stop) {
  const QRect side(size.width() * 2 / 3, 0, size.width() - size.width() * 2 / 3, size.height());
  Snapshots snapshots({side.left(), size.height()}, true);
  const PicturedSweep swept(subject, 5, progress, stop);
  const auto errors = std::make_shared<SeriesPlot>(swept.series(), swept.mainMeasure());
  Viewpoint camera;
  const auto frameAt = [&](int trial) {
    const Picture picture = swept.pictureOf(trial);
    if (trial == 0) camera = swept.camera(snapshots.framing(picture));
    std::vector<HeadedPlot> plots{{"Distance from the symmetric answer", errors}};
    if (picture.choice() != nullptr) {
      plots.insert(plots.begin(),
                   {"Orientations at the best voxel",
                    VoxelPlots::of(picture.spots(), picture.lens, std::array{PlotKind::Map}).rows[0][0]});
    }
    QImage frame(size, QImage::Format_RGB32);
    frame.fill(picture.theme.panel);
    QPainter painter(&frame);
    painter.drawImage(0, 0, snapshots.draw(picture, camera));
    paintStack(painter, side, plots, {.theme = picture.theme, .hues = picture.lens.hues, .trial = trial});
    return frame;
  };
  writeMovie(path, {swept.size(), subject.sweep.kind == SweepOptions::Kind::Angle ? 10 : 4, frameAt});
}

}  // namespace fourtran
