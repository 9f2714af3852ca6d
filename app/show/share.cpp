#include "app/show/share.h"

#include "app/show/films.h"
#include "app/show/sweep_page_file.h"
#include "model/io/fields/field_file.h"
#include "model/io/session_pack.h"
#include "render/movie_file.h"
#include "render/snapshot.h"
#include "render/table_file.h"

namespace fourtran {
namespace {

void writePicture(const Path& path, const Subject& subject, const QSize& size, const std::stop_token& stop) {
  Snapshots snapshots(size);
  const QImage image = snapshots.draw(subject.picture, subject.camera().value_or(snapshots.framing(subject.picture)));
  const QByteArray bytes = extensionOf(path) == ".png" ? imageBytes(image, "PNG") : imageBytes(image, "JPEG", 93);
  throwIfStopped(stop);
  writeFile(path, bytes.toStdString());
}

PointTable tableOf(Shared what, const Subject& subject) {
  const Picture& picture = subject.picture;
  if (what == Shared::Poses) return PointTable::ofPoses(picture.answer->decision, picture.lens.actions);
  if (what == Shared::Cloud && picture.scene.objects.empty()) throw InputError("there is no cloud: the scene is empty");
  if (what == Shared::Cloud)
    return PointTable::ofCloud(
        (subject.policy ? observeFor(*subject.policy, picture.scene) : observe(picture.scene)).cloud());
  if (picture.choice() == nullptr) throw InputError("the policy gave no place field for this scene");
  return PointTable::ofField(*picture.choice());
}

}  // namespace

void requireShareable(Shared what, const Path& path, const QSize& size) {
  const QStringList extensions = QString(kindOf(what).extensions).split(' ');
  if (!extensions.contains(QString::fromStdString(extensionOf(path)).mid(1))) {
    throw FileError(path,
                    std::format("{} is written as .{}", kindOf(what).name, extensions.join(" or .").toStdString()));
  }
  const bool isMovie = what == Shared::Rollout || what == Shared::Orbit || what == Shared::Sweep;
  if (isMovie && std::max(size.width(), size.height()) > longestMovieSide(path))
    throw FileError(path, std::format("the sides of such a movie are at most {} pixels", longestMovieSide(path)));
  requireWritable(path);
}

void share(Shared what, const Path& path, const Subject& subject, const QSize& size, const Progress& progress,
           const std::stop_token& stop) {
  requireShareable(what, path, size);
  const Picture& picture = subject.picture;
  switch (what) {
    case Shared::Picture:
      return writePicture(path, subject, size, stop);
    case Shared::Rollout:
      return filmRollout(path, subject, size, progress, stop);
    case Shared::Orbit:
      return filmOrbit(path, subject, size, progress, stop);
    case Shared::Sweep:
      return filmSweep(path, subject, size, progress, stop);
    case Shared::SweepPage:
      return writeSweepPage(path, subject, progress, stop);
    case Shared::Coefficients:
      return writeFieldFile(path, picture.answer->decision, picture.phase, picture.lens.rotations.level);
    case Shared::Session:
      return writeSceneFile(path, fileOf(subject.session));
    case Shared::Pack:
      return writePack(path, fileOf(subject.session), stop);
    default:
      return writeTable(path, tableOf(what, subject));
  }
}

}  // namespace fourtran
