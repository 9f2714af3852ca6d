#include <QDirListing>
#include <QDockWidget>
#include <QInputDialog>
#include <QMenuBar>

#include "model/tasks/evaluation.h"
#include "render/hand_trial.h"
#include "render/symmetry_text.h"
#include "tests/support/window_fixture.h"
#include "widgets/show/present_panel.h"

namespace fourtran {

/// Presenting, playing and the tour, through the real window's mouse, keys and pixels.
class PresentTest : public WindowFixture {
  Q_OBJECT

  const ShowState& show() const { return studio_->document().show; }
  QString label(const char* name) const { return child<QLabel>(name).text(); }
  int docksShown() const {
    return static_cast<int>(std::ranges::count_if(window().findChildren<QDockWidget*>(), &QWidget::isVisible));
  }

  /// Until the lab has compared a pose in which g1, or else g2, is this far from the reference.
  bool turnedBy(double angle, Pose Outcome::* motion = &Outcome::g1) const {
    return QTest::qWaitFor(
        [&] {
          const auto& trial = studio_->picture().lab.trial;
          return trial && degreesOf((trial->outcome.*motion).linear()) > angle;
        },
        90'000);
  }

  void addBookmark(const QString& name) {
    whenAsked<QInputDialog>([name](QInputDialog& dialog) {
      dialog.setTextValue(name);
      dialog.accept();
    });
    shortcut("Ctrl+B");
    window().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window()));
  }

 private Q_SLOTS:
  void init() {
    openWindow();
    window().resize(1366, 768);
  }

  void cleanup() { studio_.reset(); }

  void presentingHidesThePanelsAndGivesThemBack() {
    const int docks = docksShown();
    const int small = child<QLabel>("banner").fontMetrics().height();
    shortcut("F5");
    QVERIFY(settled() && window().isFullScreen() && !window().menuBar()->isVisible());
    shortcut("A");
    shortcut("2");
    QCOMPARE(picture().phase, Phase::Place);
    QCOMPARE(docksShown(), 0);
    QCOMPARE_GE(child<QLabel>("banner").fontMetrics().height(), 1.4 * small);
    shoot("present");

    const Pose before = object(0).pose;
    Q_EMIT studio_->intents().moveObject(0, poseOf({0.05, 0, 0}) * before, Edit::Begin);
    shortcut("Home");
    QVERIFY(object(0).pose.isApprox(before) && picture().phase == Phase::Pick && !window().isWindowModified());
    shortcut("Esc");
    QVERIFY(!window().isFullScreen() && window().menuBar()->isVisible());
    QCOMPARE(docksShown(), docks);
  }

  void aPlaybackCarriesEachBlockWithoutAJump() {
    const OpenedScene opened = openEpisode(taskNamed("stack-blocks"), 3);
    const auto policy = loadPolicy("stack-blocks").policy;
    const auto answer = std::make_shared<const Answer>(opened.scene, decide(*policy, observe(opened.scene)));
    const Playback playback = rehearse({{.scene = opened.scene, .answer = answer}, opened, policy}, {});
    QStringList moves;
    Picture last = playback.at(0);
    for (int frame = 1; frame <= 100 * playback.seconds(); ++frame) {
      const Picture now = playback.at(frame / 100.0);
      VERIFY_POSE_NEAR(now.playing->gripper, last.playing->gripper, 12.0, 5.0);
      for (std::size_t index = 0; index < now.scene.objects.size(); ++index) {
        const Pose& was = last.scene.objects[index].pose;
        // Whatever moves, moves with the hand.
        if (!now.scene.objects[index].pose.isApprox(was))
          VERIFY_POSE_NEAR(now.scene.objects[index].pose, now.playing->gripper * last.playing->gripper.inverse() * was,
                           0.05, 0.05);
      }
      moves << QString::fromStdString(now.hint).section('.', 0, 0);
      last = now;
    }
    moves.removeDuplicates();
    QCOMPARE(moves.mid(0, 5).join(';').remove(", step 1 of 2"), "Approach;Grasp;Carry;Release;Approach, step 2 of 2");
    // The task's own rollout, under its judge, leaves the blocks in the same places.
    Episode episode(*opened.task, opened.scene);
    while (!episode.finished()) QVERIFY(episode.act(posesOf(decide(*policy, observe(episode.scene())))).success());
    for (std::size_t index = 0; index < last.scene.objects.size(); ++index)
      VERIFY_POSE_NEAR(last.scene.objects[index].pose, episode.scene().objects[index].pose, 0.01, 0.01);
  }

  void playMovesTheDrawnGripperAndAPressTakesOver() {
    const Pose mug = object(0).pose;
    const Pose pick = drawnPick();
    shortcut("Space");
    QTRY_VERIFY_WITH_TIMEOUT(gapBetween(drawnPick(), pick).metres > 0.12 && !label("banner").startsWith("Approach"),
                             30'000);
    VERIFY_CONTAINS(label("banner"), "kinematic");
    QVERIFY(showsGripperAt(drawnPick()));
    shoot("play");
    QVERIFY(object(0).pose.isApprox(mug) && !window().isWindowModified());
    press(pointOf(1) + Point(0, 0, 0.1));
    QVERIFY(!show().playing);
    release(pointOf(1));
    VERIFY_POSE_NEAR(drawnPick(), pick, 1e-6, 1e-4);
  }

  void theTourMeasuresWhatItTellsAndLeavesNoTrace() {
    const Pose own = poseOf({0.02, 0, 0}) * object(0).pose;
    Q_EMIT studio_->intents().moveObject(0, own, Edit::Begin);
    shortcut("F6");
    QTRY_VERIFY_WITH_TIMEOUT(picture().selectedVoxel && window().presentPanel().isCurrent(), 30'000);
    QCOMPARE(show().places, 5);
    shoot("tour-1");

    shortcut("PgDown");
    QVERIFY(turnedBy(20));
    QCOMPARE(label("title"), "Turn the teal gear, and the pick should follow");
    QCOMPARE(label("following"), "The pick follows");
    shoot("tour-2");
    click(object(0).centre());
    QVERIFY(!studio_->labState().spinning && studio_->picture().layers.gizmo);

    shortcut("Right");
    QVERIFY(turnedBy(20, &Outcome::g2));
    QCOMPARE(label("following"), "The place follows");
    shoot("tour-3");
    pressButton("Next");
    QVERIFY(turnedBy(30));
    QCOMPARE(label("following"), "The pick does not follow");
    shoot("tour-4");
    shortcut("PgDown");
    QTRY_VERIFY_WITH_TIMEOUT(label("banner").contains("kinematic"), 30'000);
    QCOMPARE(picture().policyName, "gear-insertion");
    shoot("tour-5");

    shortcut("Esc");
    QVERIFY(settled() && object(0).pose.isApprox(own) && window().isWindowModified());
    QCOMPARE(picture().policyName, "place-cups");
    QVERIFY(picture().scene.sensing == Sensing::Cameras && !studio_->picture().lab.open);
  }

  void theTourTellsTheTruthOfAnOutsidePolicy() {
    writeFile(scratch_ / "mode", "fine");
    studio_->start({}, python("tests/python/toy_policy.py", std::format("'{}'", (scratch_ / "mode").string())));
    QVERIFY(settled());
    shortcut("Shift+F6");
    // No fault can be planted in it.
    QCOMPARE(show().places, 4);
    shortcut("PgDown");
    QVERIFY(turnedBy(30));
    // It always points straight down.
    QCOMPARE(label("following"), "The pick does not follow");
    while (*show().place + 1 < show().places) shortcut("PgDown");
    QTRY_VERIFY_WITH_TIMEOUT(label("banner").contains("kinematic"), 30'000);
    shortcut("Ctrl+R");
    shortcut("Home");
    QVERIFY(settled());
    shortcut("Esc");
    QVERIFY(settled() && picture().policyName == "live Python");
  }

  void onlyAClearResultIsCalledFollowing() {
    const auto holds = [](double turn, PoseGap raw, bool jumped, double fieldError) {
      Outcome outcome{.g1 = poseOf(Point::Zero(), turnZ(radians(turn))),
                      .pick = {raw, jumped ? PoseGap() : raw, jumped}};
      outcome.fields[0] = FieldDifference{.aroundModes = fieldError};
      return Following::of(outcome, {}, Phase::Pick).holds;
    };
    const PoseGap far{0.05, 1};
    QCOMPARE(holds(40, {}, false, 0.01), true);
    QCOMPARE(holds(40, far, false, 0.01), false);
    QCOMPARE(holds(40, far, true, 0.5), false);
    QVERIFY(!holds(40, far, true, 0.01) && !holds(40, {}, false, 0.5) && !holds(6, {}, false, 0.01));
  }

  void aDetourNeverTakesThePlaceOfOnesOwnWork() {
    const Path path = scratch_ / "talk.json";
    const auto savedPolicy = [&] { return readSceneFile(path).checkpoint; };
    const_cast<Session&>(studio_->session()).saveAs(path);
    const Pose own = poseOf({0.02, 0, 0}) * object(0).pose;
    Q_EMIT studio_->intents().moveObject(0, own, Edit::Begin);
    shortcut("F6");
    addBookmark("Gear");
    QTRY_VERIFY_WITH_TIMEOUT(
        std::ranges::any_of(
            QDirListing(text(scratch_ / "unsaved"), {"session.json"}, QDirListing::IteratorFlag::Recursive),
            [](const auto& kept) { return readSceneFile(kept.filePath().toStdString()).bookmarks.size() == 1; }),
        30'000);
    shortcut("Ctrl+S");
    QVERIFY(savedPolicy() == "place-cups" && readSceneFile(path).scene.objects[0].pose.isApprox(own));
    shortcut("Ctrl+1");
    shortcut("Esc");
    QVERIFY(object(0).pose.isApprox(own) && !window().isWindowModified());
    // In the window it is a document of its own, which has no file to write over.
    shortcut("Ctrl+1");
    QCOMPARE(picture().policyName, "gear-insertion");
    QVERIFY(studio_->session().opened().path.empty());
  }

  void bookmarksSpanTasksAndKeepTheirTitlesAsText() {
    shortcut("2");
    shortcut("C");
    const Pose camera = viewport().camera().camera();
    addBookmark("<b>Mugs</b> & hooks");
    Q_EMIT studio_->intents().openTask("stack-wine");
    addBookmark("Wine");
    QVERIFY(window().isWindowModified());
    shortcut("F5");
    shortcut("Ctrl+1");
    QVERIFY(settled());
    QCOMPARE(label("title"), "<b>Mugs</b> & hooks");
    QCOMPARE(child<QLabel>("title").textFormat(), Qt::PlainText);
    QVERIFY(picture().policyName == "place-cups" && viewport().camera().camera().isApprox(camera));
    shortcut("PgDown");
    QCOMPARE(picture().policyName, "stack-wine");
    QCOMPARE(studio_->session().task(), findTask("stack-wine"));
  }
};

const bool kPresentTestRegistered = registerSuite<PresentTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "present_test.moc"
