#include "render/movie_file.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace fourtran {
namespace {

QStringList encodingFor(const Path& path) {
  if (extensionOf(path) == ".gif") {
    return {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle", "-f",
            "gif"};
  }
  // What browsers and slide programs play.
  return QProcess::splitCommand(
      u"-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "
      "-c:v libx264 -preset veryfast -crf 17 -movflags +faststart -f mp4");
}

}  // namespace

void writeMovie(const Path& path, const Film& film) {
  requireWritable(path);
  const QString program =
      QStandardPaths::findExecutable("ffmpeg", {QCoreApplication::applicationDirPath(), FOURTRAN_FFMPEG_FOLDER});
  if (program.isEmpty()) throw InputError("a movie needs ffmpeg, which is missing from this installation");
  const QTemporaryDir folder;
  if (!folder.isValid()) throw InputError("a movie needs a temporary folder: " + folder.errorString().toStdString());
  const QString encoded = folder.filePath("movie");
  QProcess encoder;
  const auto kill = qScopeGuard([&] {
    encoder.kill();
    encoder.waitForFinished();
  });
  for (int index = 0; index < film.frames; ++index) {
    const QImage frame = film.frameAt(index).convertToFormat(QImage::Format_RGB32);
    if (index == 0) {
      const QString input = QString("-v error -f rawvideo -pix_fmt bgr0 -s %1x%2 -r %3 -i -")
                                .arg(frame.width())
                                .arg(frame.height())
                                .arg(film.perSecond);
      encoder.start(program, QProcess::splitCommand(input) + encodingFor(path) << encoded);
    }
    encoder.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
    while (encoder.bytesToWrite() > 0 && encoder.waitForBytesWritten(-1)) {
    }
    if (encoder.state() != QProcess::Running) break;
  }
  encoder.closeWriteChannel();
  encoder.waitForFinished(-1);
  if (encoder.error() != QProcess::UnknownError || encoder.exitCode() != 0) {
    const QByteArray said = encoder.readAllStandardError().trimmed().right(300);
    throw FileError(path,
                    "cannot be encoded: " + (said.isEmpty() ? encoder.errorString() : QString(said)).toStdString());
  }
  writeFile(path, readFile(encoded.toStdString()));
}

}  // namespace fourtran
