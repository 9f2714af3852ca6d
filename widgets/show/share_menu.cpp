#include "widgets/show/share_menu.h"

#include "model/field/fourier_field.h"
#include "render/movie_file.h"
#include "render/snapshot.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"

namespace fourtran {
namespace {

QString filterFor(const QString& extension) {
  const QString kind = extension.startsWith("vt") ? "ParaView"
                       : extension == "fourtran"  ? "Packed session"
                                                  : extension.toUpper();
  return QString("%1 (*.%2)").arg(kind, extension);
}

}  // namespace

ShareMenu::ShareMenu(Intents& intents, QWidget* parent) : QMenu("Sh&are", parent), intents_(intents) {
  setToolTipsVisible(true);
  add(Shared::Pack, "Pac&k the session…", "One file with every mesh, cloud and checkpoint, for another machine");
  addSeparator();
  add(Shared::Picture, "&Picture…", "The 3D view and its legend, at any size", "Ctrl+Shift+P");
  add(Shared::Rollout, "Movie of the &rollout…", "Approach, grasp, carry and release");
  add(Shared::Orbit, "Movie of an &orbit…", "Once around the scene");
  add(Shared::Sweep, "Movie of a &sweep…", "The lab's last sweep, or else a whole turn about z");
  add(Shared::SweepPage, "&Web page of a sweep…", "One file, in which the reader scrubs through the sweep");
  addSeparator();
  add(Shared::Field, "&Field…", "Each cell's probability, and the best orientation at the likeliest");
  add(Shared::Coefficients, "&Coefficients…", "Every voxel's Fourier coefficients, which open here again");
  add(Shared::Poses, "Pos&es…", "The pick, the place, and as many other actions as are drawn");
  add(Shared::Cloud, "Observed c&loud…", "The points that the policy was given");
}

void ShareMenu::add(Shared what, const QString& text, const QString& tip, const char* keys) {
  withTip(addAction(text, QKeySequence(keys), this, [this, what] { ask(what); }), tip)->setData(static_cast<int>(what));
}

void ShareMenu::ask(Shared what) {
  const SharedKind& kind = kindOf(what);
  QStringList filters;
  for (const QString& extension : QString(kind.extensions).remove(" jpeg").split(' ')) filters << filterFor(extension);
  const QString path = askWhereToSave(parentWidget(), QString("Save ") + kind.name, filters.join(";;"), kind.fileStem);
  if (path.isEmpty()) return;
  QSize& size = what == Shared::Picture ? pictureSize_ : movieSize_;
  if (what <= Shared::Sweep) {
    const int longest = what == Shared::Picture ? Snapshots::kLongestSide : longestMovieSide(path.toStdString());
    const std::optional<QSize> chosen = askForSize(parentWidget(), size, longest);
    if (!chosen) return;
    size = *chosen;
  }
  Q_EMIT intents_.share(what, path, size);
}

void ShareMenu::display(const Picture& picture, const DocumentState& document) {
  const Choice* choice = picture.choice();
  const auto isPossible = [&](Shared what) {
    if (what == Shared::Pack) return true;
    if (!picture.answer || picture.stale) return false;
    if (what == Shared::Sweep || what == Shared::SweepPage) return !picture.saved;
    if (what == Shared::Cloud) return !picture.scene.objects.empty();
    if (what == Shared::Field) return choice != nullptr;
    return what != Shared::Coefficients ||
           (choice != nullptr && dynamic_cast<const FourierField*>(choice->field.get()) != nullptr);
  };
  for (QAction* action : actions()) {
    if (!action->isSeparator())
      action->setEnabled(!document.show.sharing && isPossible(static_cast<Shared>(action->data().toInt())));
  }
}

}  // namespace fourtran
