#include "app/show/sharer.h"

#include <QFileInfo>
#include <QStatusBar>
#include <QTimer>

#include "app/surveyor.h"
#include "widgets/dialogs.h"
#include "widgets/main_window.h"

namespace fourtran {

void Sharer::showProgress(const QString& text) {
  window_.sharing().display(text, [this] { end(); });
}

void Sharer::end(const QString& note) {
  note_ = note;
  worker_.cancel();
  busy_ = false;
  window_.sharing().display({});
  changed_();
}

void Sharer::start(Shared what, const QString& path, const QSize& size, Subject subject) {
  const bool needsAnswer = what != Shared::Session && what != Shared::Pack;
  if (busy_ || (needsAnswer && (!subject.picture.answer || subject.picture.stale))) {
    showFailure(&window_, "Nothing was written.",
                busy_ ? "Another file is being written." : "The answer is out of date.");
    return;
  }
  busy_ = true;
  const QString name = QFileInfo(path).fileName();
  note_ = "Writing " + name + "…";
  showProgress(note_);
  subject.picture.layers.gizmo = false;
  subject.picture.preview.reset();
  subject.picture.teaching = Teaching::No;
  const auto work = [=, this](const std::stop_token& stop) {
    const auto progress = [=, this](int done, int total) {
      const auto show = [=, this] {
        if (!stop.stop_requested())
          showProgress(QString("Writing %1: %2%").arg(name, QString::number(100 * done / total)));
      };
      QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
    };
    // The window's own findings may be behind its answer.
    Subject surveyed = subject;
    if (what == Shared::Picture || what == Shared::Orbit) survey(surveyed.picture);
    share(what, path.toStdString(), surveyed, size, progress, stop);
    return true;
  };
  inBackground(worker_, this, work, [this, path, name](bool written, const std::string& problem) {
    constexpr int kShownMilliseconds = 6000;
    end(written ? "Saved " + name : QString());
    if (written) {
      window_.statusBar()->showMessage("Saved " + path, kShownMilliseconds);
      QTimer::singleShot(kShownMilliseconds, this, [this] {
        if (!busy_) end();
      });
    } else {
      showFailure(&window_, "Could not write the file. Any old one is as it was.", QString::fromStdString(problem));
    }
  });
  changed_();
}

}  // namespace fourtran
