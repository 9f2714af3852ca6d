#pragma once

#include "app/file_flow.h"
#include "app/show/tour.h"

namespace fourtran {

/// The presentation: where it began, its tour, and its way through the bookmarks.
class Presenter : public QObject {
 public:
  struct Parts {
    Session& session;
    Inspector& inspector;
    Lab& lab;
    const Viewer& viewer;
    FileFlow& files;
    Player& player;
    MainWindow& window;
  };

  /// `changed` is called whenever what it shows has.
  Presenter(const Parts& parts, std::function<void()> changed);

  /// Adds its part to a picture of the session. `turning` says whether the lab keeps turning something.
  void follow(Picture& picture, ShowState& state, bool turning) const;
  bool isPresenting() const { return start_.has_value(); }

  void setPresenting(bool presenting);
  void startTour(bool withGear);
  void advance(int by);
  void reset();
  void addBookmark(const QString& name);
  void goToBookmark(int index);
  void removeBookmark(int index);

 private:
  struct Moment {
    Session::Mark mark;
    Look look;
  };

  /// What the tour or a bookmark showed, moved or planted goes with it.
  void endDetour();
  void goToChapter(int index);
  std::vector<OpenedScene> bookmarks() const;

  Parts parts_;
  std::function<void()> changed_;
  std::optional<Moment> start_;
  std::unique_ptr<Tour> tour_;
  std::optional<int> bookmark_;
  /// Whether this is what changes the scene just now.
  bool moving_ = false;
};

}  // namespace fourtran
