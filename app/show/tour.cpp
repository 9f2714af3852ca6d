#include "app/show/tour.h"

#include "widgets/main_window.h"
#include "widgets/viewport.h"

namespace fourtran {
namespace {

QString spokenName(const SceneObject& object) {
  const QString name = QString::fromStdString(object.name);
  return std::holds_alternative<BuiltInShape>(object.source) && !name.isEmpty() && name.back().isLetter()
             ? "the " + name.toLower()
             : "“" + name.left(30) + "”";
}

}  // namespace

Tour::Tour(Session& session, Inspector& inspector, Lab& lab, Player& player, MainWindow& window)
    : session_(session),
      inspector_(inspector),
      lab_(lab),
      player_(player),
      window_(window),
      start_(session.mark()),
      runs_(!session.picture().saved && !session.picture().scene.objects.empty()),
      canHaveFault_(session.policy().fault == Fault::None),
      places_(session.picture().scene.objects.size() > 1) {
  connect(&timer_, &QTimer::timeout, this, &Tour::tick);
}

std::vector<Tour::Chapter> Tour::chapters() const {
  std::vector<Chapter> chapters{Chapter::Distribution};
  if (runs_) chapters.push_back(Chapter::Pick);
  if (runs_ && (places_ || chapter_ == Chapter::Place)) chapters.push_back(Chapter::Place);
  if (runs_ && canHaveFault_) chapters.push_back(Chapter::Fault);
  chapters.push_back(Chapter::Rollout);
  return chapters;
}

int Tour::index() const {
  const std::vector<Chapter> all = chapters();
  return static_cast<int>(std::ranges::find(all, chapter_) - all.begin());
}

void Tour::goTo(int index) {
  chapter_ = chapters().at(index);
  player_.stop();
  lab_.setOpen(false);
  session_.returnTo(start_);
  session_.setLive(true);
  if (chapter_ == Chapter::Fault) session_.setPolicy(loadPolicy(session_.policy().name, {}, Fault::Axes));
  lab_.setOpen(chapter_ != Chapter::Distribution && chapter_ != Chapter::Rollout);
  lab_.setSnapping(false);
  session_.selectObject({});
  inspector_.setLayers({});
  inspector_.setPhase(chapter_ == Chapter::Place ? Phase::Place : Phase::Pick);
  inspector_.followBest();
  window_.frameScene();
  waiting_ = true;
  revision_ = session_.revision();
  visited_.reset();
  voxelsVisited_ = 0;
  timer_.start(50);
}

void Tour::tick() {
  const Picture& picture = inspector_.picture();
  if (session_.revision() != revision_ || picture.selectedVoxel != visited_ || !picture.problem.empty()) {
    timer_.stop();
  } else if (!waiting_) {
    visitNextVoxel();
  } else if (picture.answer && !picture.stale && inspector_.isCurrent() && (!lab_.isOpen() || lab_.pinned())) {
    begin();
  }
}

void Tour::learnNames() {
  const Answer& answer = *inspector_.picture().answer;
  places_ = places_ && answer.decision.place;
  const auto pinned = lab_.pinned();
  if (!pinned) return;
  const std::array objects{pinned->poser.objectOf(Mover::Picked), pinned->poser.objectOf(Mover::Target)};
  places_ = places_ && objects[0] != objects[1];
  names_ = {spokenName(pinned->scene->objects[objects[0]]), spokenName(pinned->scene->objects[objects[1]])};
}

void Tour::begin() {
  constexpr int kMillisecondsPerVoxel = 1500;
  waiting_ = false;
  learnNames();
  timer_.stop();
  if (chapter_ == Chapter::Rollout) return player_.play(true);
  Viewport& viewport = window_.viewport();
  if (chapter_ == Chapter::Distribution) {
    // Near enough to tell the glyphs apart, with the object still whole.
    Viewpoint near = viewport.camera().closeTo(inspector_.picture().spots().front());
    near.zoom(0.85);
    if (!viewport.ownCamera()) viewport.setCamera(near);
    timer_.start(kMillisecondsPerVoxel);
    return;
  }
  lab_.setMover(chapter_ == Chapter::Place ? Mover::Target : Mover::Picked);
  // Or it would chase the answer.
  viewport.setCamera(viewport.camera());
  lab_.setSpinning(true);
}

void Tour::visitNextVoxel() {
  constexpr int kVoxels = 6;
  const Choice* choice = inspector_.picture().choice();
  if (choice == nullptr) return;
  std::vector<Point> centres = choice->heat.lattice.centresOf(cellsHolding(*choice, 0.99, 50));
  // The camera is on the action.
  std::erase_if(centres, [&](const Point& centre) {
    return (centre - choice->position()).norm() > 4 * choice->heat.lattice.spacing;
  });
  if (centres.empty()) return;
  inspector_.selectVoxel(centres[++voxelsVisited_ % std::min(kVoxels, countOf(centres))]);
  visited_ = inspector_.picture().selectedVoxel;
}

QString Tour::title() const {
  switch (chapter_) {
    case Chapter::Distribution:
      return "A distribution over rotations at every voxel";
    case Chapter::Pick:
      return "Turn " + names_[0] + ", and the pick should follow";
    case Chapter::Place:
      return "Turn " + names_[1] + ", and the place should follow";
    case Chapter::Fault:
      return "Plant a fault, and turn " + names_[0] + " again";
    default:
      return places_ ? "Pick, then place" : "The action";
  }
}

void Tour::follow(Picture& picture) const {
  picture.hint =
      std::array{
          "Each glyph is one voxel's distribution, and the map unrolls the marked one. Click any other.",
          "Red is the policy, run on each pose. Green is its first answer, turned along. Click an object to take over.",
          "A bi-equivariant policy's place follows the target, however the picked object lies.",
          "The weights are the same, but two axes are swapped where the coefficients are read.",
          "The gripper goes where the field peaks. Press Space to play it."}
          .at(static_cast<int>(chapter_));
}

}  // namespace fourtran
