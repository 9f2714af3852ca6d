#include "app/show/presenter.h"

#include <QScopedValueRollback>

#include "model/tasks/catalogue.h"
#include "widgets/dialogs.h"
#include "widgets/main_window.h"

namespace fourtran {

Presenter::Presenter(const Parts& parts, std::function<void()> changed) : parts_(parts), changed_(std::move(changed)) {
  // Another document is neither a chapter nor the bookmark.
  connect(&parts.session, &Session::replaced, this, [this] {
    if (moving_) return;
    tour_.reset();
    bookmark_.reset();
    changed_();
  });
}

std::vector<OpenedScene> Presenter::bookmarks() const {
  const Bookmarks& kept = parts_.session.bookmarks();
  return kept ? *kept : std::vector<OpenedScene>();
}

void Presenter::follow(Picture& picture, ShowState& state, bool turning) const {
  state.presenting = isPresenting();
  if (const Bookmarks& kept = parts_.session.bookmarks()) {
    for (const OpenedScene& bookmark : *kept) state.bookmarks << QString::fromStdString(bookmark.name);
  }
  if (!state.presenting) return;
  picture.lab.alone = picture.lab.keepsTable = true;
  if (turning) picture.layers.gizmo = false;
  // An audience sees each pose with its own answer, rather than a pale one that trails behind.
  if (turning && picture.answer && hasSameObjects(picture.scene, picture.answer->scene)) {
    picture.scene = picture.answer->scene;
    picture.stale = false;
  }
  if (tour_) {
    tour_->follow(picture);
    state.title = tour_->title();
    state.place = tour_->index();
    state.places = countOf(tour_->chapters());
    return;
  }
  state.places = countOf(state.bookmarks);
  if (bookmark_ && *bookmark_ < state.places) {
    state.place = bookmark_;
    state.title = state.bookmarks[*bookmark_];
  }
}

void Presenter::endDetour() {
  const QScopedValueRollback moving(moving_, true);
  tour_.reset();
  bookmark_.reset();
  if (!parts_.session.isOnDetour()) return;
  parts_.lab.setOpen(false);
  if (const std::optional<Look> look = parts_.session.endDetour()) parts_.viewer.restore(*look);
}

void Presenter::setPresenting(bool presenting) {
  if (presenting == isPresenting()) return;
  endDetour();
  start_ = presenting ? std::optional(Moment{parts_.session.mark(), parts_.viewer.look()}) : std::nullopt;
  changed_();
}

void Presenter::startTour(bool withGear) {
  if (tour_) endDetour();
  setPresenting(true);
  parts_.session.beginDetour(parts_.viewer.look());
  const QScopedValueRollback moving(moving_, true);
  if (withGear) {
    parts_.lab.setOpen(false);
    const Task& gear = taskNamed("gear-insertion");
    OpenedScene opened = openEpisode(gear);
    // The story has two objects.
    opened.scene.objects.resize(kTargetObject + 1);
    parts_.session.visit(opened, loadPolicy(gear.name));
  }
  parts_.inspector.stopComparing();
  tour_ = std::make_unique<Tour>(parts_.session, parts_.inspector, parts_.lab, parts_.player, parts_.window);
  goToChapter(0);
}

void Presenter::goToChapter(int index) {
  const QScopedValueRollback moving(moving_, true);
  try {
    tour_->goTo(index);
  } catch (const InputError& error) {
    showFailure(&parts_.window, "Could not read the checkpoint again.", error.what());
  }
  changed_();
}

void Presenter::advance(int by) {
  if (!tour_) return goToBookmark(bookmark_ ? *bookmark_ + by : 0);
  const int index = tour_->index() + by;
  if (index >= 0 && index < countOf(tour_->chapters())) goToChapter(index);
}

void Presenter::reset() {
  if (tour_) return goToChapter(0);
  if (!start_) return;
  if (parts_.session.isOnDetour()) {
    endDetour();
    return changed_();
  }
  parts_.lab.setOpen(false);
  parts_.session.returnTo(start_->mark);
  parts_.viewer.restore(start_->look);
}

void Presenter::addBookmark(const QString& name) {
  std::vector<OpenedScene> all = bookmarks();
  if (countOf(all) == kMostBookmarks) return;
  OpenedScene& added = all.emplace_back(parts_.session.whole(parts_.viewer.look()));
  added.name = name.toStdString();
  added.bookmarks.reset();
  added.path.clear();
  bookmark_ = countOf(all) - 1;
  parts_.session.setBookmarks(std::make_shared<const std::vector<OpenedScene>>(std::move(all)), "add a bookmark");
}

void Presenter::goToBookmark(int index) {
  const Bookmarks all = parts_.session.bookmarks();
  if (!all || index < 0 || index >= countOf(*all)) return;
  const OpenedScene& bookmark = (*all)[index];
  if (bookmark.unopened) {
    bookmark_ = index;
    showFailure(&parts_.window, "This bookmark could not be opened.",
                QString::fromStdString(bookmark.unopened->problem));
    return;
  }
  // Outside a presentation it may be worked on, so it opens as a document of its own.
  if (!isPresenting() && !parts_.files.mayReplace()) return;
  if (isPresenting()) parts_.session.beginDetour(parts_.viewer.look());
  const QScopedValueRollback moving(moving_, true);
  tour_.reset();
  bookmark_ = index;
  parts_.lab.setOpen(false);
  parts_.files.show(bookmark);
}

void Presenter::removeBookmark(int index) {
  std::vector<OpenedScene> all = bookmarks();
  if (index < 0 || index >= countOf(all)) return;
  all.erase(all.begin() + index);
  bookmark_.reset();
  parts_.session.setBookmarks(all.empty() ? nullptr : std::make_shared<const std::vector<OpenedScene>>(std::move(all)),
                              "remove a bookmark");
}

}  // namespace fourtran
