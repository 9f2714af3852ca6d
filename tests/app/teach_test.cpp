#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QToolButton>

#include "model/io/data/steps.h"
#include "model/teach/taught_task.h"
#include "tests/support/window_fixture.h"

namespace fourtran {

/// The Teach and Evaluate panels, through the real window's mouse, keys and pixels.
class TeachTest : public WindowFixture {
  Q_OBJECT

  const DocumentState& document() const { return studio_->document(); }
  const Draft& draft() const { return *studio_->session().draft(); }
  bool drafted() const {
    return QTest::qWaitFor([&] { return studio_->teacher().isCurrent(); }, 30'000);
  }
  bool evaluated() const {
    return QTest::qWaitFor([&] { return !document().evaluation.running; }, 300'000);
  }
  QString verdict() const { return drafted() ? child<QLabel>("draft verdict").text() : QString(); }

  /// Into the scene panel's boxes, for the selected object.
  void typePose(const Pose& pose, const Point& ownCentre) const {
    Eigen::Vector<double, 6> values;
    values << 1000 * (pose * ownCentre), degrees(1) * rollPitchYaw(pose.linear());
    for (int index = 0; const char* name : {"x", "y", "z", "roll", "pitch", "yaw"}) {
      child<QDoubleSpinBox>(name).selectAll();
      QTest::keyClicks(&child<QDoubleSpinBox>(name), QString::number(values[index++], 'f', 1));
      QTest::keyClick(&child<QDoubleSpinBox>(name), Qt::Key_Return);
      child<QDoubleSpinBox>(name).findChild<QLineEdit*>()->deselect();
    }
  }

  /// Of an upright mug's outer wall, on the side that faces the camera or near it.
  void clickWall(const Pose& axis, double radius) const {
    const auto heightOnScreen = [&](const Point& point) { return viewport().pixelOf(point).y(); };
    std::vector<Point> around = circle(72, radius, 0);
    for (Point& point : around) point = axis * point;
    click(std::ranges::max(around, {}, heightOnScreen));
    QVERIFY(drafted());
  }

  void demonstrateHanging() {
    shortcut("T");
    clickWall(object(0).pose * poseOf({0, 0, 0.068}), 0.033);
    pressButton("2  Goal");
    typePose(object(1).pose * taskNamed("place-cups").goals.front(), object(0).geometry->bounds().center());
    pressButton("3  Add");
  }

  void evaluate(int episodes) const {
    child<QSpinBox>("Episodes").setValue(episodes);
    shortcut("Ctrl+E");
    QVERIFY(evaluated());
  }

 private Q_SLOTS:
  void init() {
    qputenv("XDG_DATA_HOME", (scratch_ / "data home").c_str());
    openWindow();
  }
  void cleanup() { studio_.reset(); }

  void aClickPutsAGripperOnThatHolds() {
    shortcut("T");
    QVERIFY(!child<QToolButton>("2  Goal").isEnabled());
    clickWall(object(0).pose * poseOf({0, 0, 0.068}), 0.033);
    QCOMPARE(verdict(), "The grasp holds.");
    const Pose grasp = draft().grasp;
    QCOMPARE_LT(std::abs(grasp.translation().head<2>().norm() - 0.031), 0.001);
    QCOMPARE_LT(grasp.linear()(2, 2), -0.99);
    const QColor wrist = colorAt(object(0).pose * grasp * Point(0, 0, -0.075));
    QCOMPARE_GT(wrist.blue(), 2 * wrist.red());
    shoot("teach-grasp");

    for (int nudge = 0; nudge < 10; ++nudge) shortcut("-");
    VERIFY_CONTAINS(verdict(), "close on nothing");
    for (int nudge = 0; nudge < 10; ++nudge) shortcut("Ctrl+Z");
    VERIFY_POSE_NEAR(draft().grasp, grasp, 1e-6, 1e-4);
    QVERIFY(!document().modified);
  }

  void aBlockIsTakenAcrossTwoFaces() {
    Q_EMIT studio_->intents().openTask("stack-blocks");
    QVERIFY(settled());
    shortcut("T");
    click(object(0).pose * Point(0.004, 0.003, 0.05));
    QCOMPARE(verdict(), "The grasp holds.");
    QCOMPARE_GT(draft().grasp.linear().col(1).head<2>().cwiseAbs().maxCoeff(), std::cos(radians(8)));
  }

  void draggingTheObjectMovesItsGoalAndLowerRestsIt() {
    const Pose start = object(0).pose;
    shortcut("T");
    clickWall(start * poseOf({0, 0, 0.068}), 0.033);
    shortcut("Shift+O");
    pressButton("3  Add");
    VERIFY_CONTAINS(verdict(), "still where the object stands");

    const Point held = start * Point(0, 0, 0.02);
    const Point shift(0.03, -0.09, 0);
    press(held);
    moveTo(held + shift / 2);
    moveTo(held + shift);
    release(held + shift);
    VERIFY_POSE_NEAR(object(0).pose, start, 0.0, 1e-4);
    VERIFY_POSE_NEAR(draft().placed(picture().scene), poseOf(shift) * start, 8.0, 1e-4);

    const Pose hung = object(1).pose * taskNamed("place-cups").goals.front();
    typePose(poseOf({0, 0, -0.007}) * hung, object(0).geometry->bounds().center());
    VERIFY_CONTAINS(verdict(), "sinks into “Mug tree”");
    typePose(poseOf({0, 0, 0.0015}) * hung, object(0).geometry->bounds().center());
    pressButton("Lower");
    QVERIFY(drafted());
    QCOMPARE(verdict(), "The grasp holds, and nothing is hit.");
    VERIFY_POSE_NEAR(draft().placed(picture().scene), hung, 0.8, 0.2);
    QCOMPARE(draft().target, 1);
    shoot("teach-goal");
  }

  void demonstrationsAreKeptUntilSavedAsADataSet() {
    demonstrateHanging();
    const PickAndPlace shown = studio_->session().taught().front()->draft.action(picture().scene);
    QCOMPARE(child<QListWidget>("demonstrations").item(0)->text(), "1.  Teal mug → Mug tree");
    pressButton("Remove demonstration");
    QCOMPARE(child<QListWidget>("demonstrations").count(), 0);
    shortcut("Ctrl+Z");
    whenAsked<QMessageBox>([](QMessageBox& box) { box.button(QMessageBox::Cancel)->click(); });
    QVERIFY(!window().close());

    std::filesystem::create_directory(scratch_ / "set");
    for (int time = 0; time < 2; ++time) {
      chooseInDialog(scratch_ / "set");
      Q_EMIT studio_->intents().saveDemonstrations();
    }
    const std::vector<Demonstration> read = readDataSet(scratch_ / "set");
    QCOMPARE(read.size(), 1);
    VERIFY_POSE_NEAR(read[0][0].pick, shown.pick, 1e-3, 0.01);
    VERIFY_POSE_NEAR(read[0][0].place, shown.place, 1e-3, 0.01);
    QVERIFY(window().close());

    openWindow();
    chooseInDialog(scratch_ / "set");
    Q_EMIT studio_->intents().openDemonstrations();
    QVERIFY(drafted());
    const TaughtSteps reopened = stepsFor(picture().scene, studio_->session().taught());
    QCOMPARE(reopened.size(), 1);
    VERIFY_POSE_NEAR(reopened[0]->draft.action(picture().scene).place, shown.place, 1e-3, 0.01);
  }

  void aFlawedDemonstrationIsMarkedAndEasesNoJudgeAndMendingReplacesIt() {
    demonstrateHanging();
    const auto mendAt = [&](const Point& shift) {
      Q_EMIT studio_->intents().showDemonstration(0);
      typePose(poseOf(shift) * object(1).pose * taskNamed("place-cups").goals.front(),
               object(0).geometry->bounds().center());
      pressButton("3  Add");
    };
    mendAt({0, 0, -0.007});
    QCOMPARE(child<QListWidget>("demonstrations").count(), 1);
    VERIFY_CONTAINS(child<QListWidget>("demonstrations").item(0)->text(), "flawed");
    evaluate(1);
    QVERIFY(document().evaluation.subject.starts_with("place-cups") && document().evaluation.judgesContact);
    shortcut("T");
    mendAt({0, 0, 0.9});
    VERIFY_CONTAINS(verdict(), "outside the workspace");
    mendAt({0, 0, 0});
    QCOMPARE(child<QListWidget>("demonstrations").item(0)->text(), "1.  Teal mug → Mug tree");
  }

  void carryOnStartsFromTheWindowsOwnPolicy() {
    const Pose before = picture().answer->decision.pick.gripper();
    shortcut("Shift+C");
    pressButton("3  Add");
    pressButton("Carry on");
    QTRY_VERIFY_WITH_TIMEOUT(document().training.done >= 20, 120'000);
    Q_EMIT studio_->intents().cancelTraining();
    QVERIFY(settled() && picture().policyName != "place-cups");
    QCOMPARE_LT(document().training.losses.front().losses.place, 3);
    VERIFY_POSE_NEAR(picture().answer->decision.pick.gripper(), before, 10.0, 20.0);
  }

  void aDemonstrationIsNotPutIntoAnotherScenesFile() {
    demonstrateHanging();
    Q_EMIT studio_->intents().openTask("gear-insertion");
    chooseInDialog(scratch_ / "gear.json");
    Q_EMIT studio_->intents().saveAs();
    QVERIFY(!studio_->session().opened().path.empty());
    Q_EMIT studio_->intents().showDemonstration(0);
    QCOMPARE(object(0).name, "Teal mug");
    QVERIFY(studio_->session().opened().path.empty());
  }

  void aTaughtEpisodeIsTheSameWhateverIsShownAndAllowsForARoundTarget() {
    Scene scene = episodeScene(taskNamed("stack-cups"), 1);
    scene.objects = {scene.objects[3], scene.objects[4]};
    const Pose onTheCan = poseOf({0.004, 0, 0.1151});
    const TaughtSteps steps{
        std::make_shared<const TaughtStep>("", scene, Draft{0, poseOf({0, 0, 0.03}, turnX(kPi)), 1, onTheCan})};
    const Task task = taughtTask(scene, steps);
    const Task fromTumbled = taughtTask(episodeScene(task, 5, Attitude::Tumbled), steps);
    VERIFY_POSE_NEAR(episodeScene(fromTumbled, 2).objects[0].pose, episodeScene(task, 2).objects[0].pose, 1e-6, 1e-4);
    QVERIFY(task.judgesContact && task.achieves(poseOf(Point::Zero(), turnZ(0.7)) * onTheCan));
    QVERIFY(!task.achieves(poseOf({0.012, 0, 0}) * onTheCan));
    // The can's symmetry and the block's at once.
    const Pose aside = poseOf({0.02, 0, 0}) * onTheCan;
    const Task offCentre =
        taughtTask(scene, {std::make_shared<const TaughtStep>("", scene, Draft{0, Pose::Identity(), 1, aside})});
    const auto turned = [](double angle) { return poseOf(Point::Zero(), turnZ(angle)); };
    QVERIFY(offCentre.achieves(turned(2) * aside * turned(kPi / 2)) &&
            !offCentre.achieves(turned(2) * aside * turned(0.7)));
  }

  void trainingShowsItsProgressAndCanBeCancelledAndCarriedOn() {
    demonstrateHanging();
    // The first weights that are shown, however far the training has gone by the time that they are asked.
    std::shared_ptr<const Policy> first;
    const QObject watcher;
    connect(&studio_->session(), &Session::changed, &watcher, [&, bundled = studio_->session().policy().policy] {
      if (!first && studio_->session().policy().policy != bundled) first = studio_->session().policy().policy;
    });
    pressButton("Train");
    const auto reaches = [&](int step) {
      return QTest::qWaitFor([&] { return document().training.done >= step; }, 120'000);
    };
    QVERIFY(reaches(210));
    shoot("teach-training");
    Q_EMIT studio_->intents().cancelTraining();
    const TrainState stopped = document().training;
    QVERIFY(!stopped.running && stopped.done < stopped.total && settled());
    const auto peakOf = [](const Decision& decision) { return std::ranges::max(decision.pick.heat.logProbability); };
    QCOMPARE_GT(peakOf(picture().answer->decision), peakOf(decide(*first, observe(picture().scene))) + 1);
    QCOMPARE_LT(stopped.losses.back().losses.place, stopped.losses.front().losses.place);

    pressButton("Carry on");
    QVERIFY(reaches(stopped.done + 30));
    QCOMPARE(document().training.losses.front().losses.pick, stopped.losses.front().losses.pick);
    Q_EMIT studio_->intents().cancelTraining();
    chooseInDialog(scratch_ / "mine.safetensors");
    Q_EMIT studio_->intents().saveCheckpoint();
    QVERIFY(loadPolicy(scratch_ / "mine.safetensors").policy != nullptr);
    QCOMPARE(picture().policyName, "mine");

    // A correction begins at what the policy does.
    const Pose before = object(0).pose;
    pressButton("Shuffle");
    QVERIFY(settled() && !object(0).pose.isApprox(before));
    const PickAndPlace answer = posesOf(picture().answer->decision);
    pressButton("Correct the answer");
    VERIFY_POSE_NEAR(draft().action(picture().scene).place, answer.place, 1e-6, 1e-4);
    pressButton("3  Add");
    QCOMPARE(child<QListWidget>("demonstrations").count(), 2);
  }

  void evaluateCountsAsTheCommandDoesAndOpensAFailure() {
    evaluate(5);
    QCOMPARE(child<QLabel>("rate").text(), "100%: 5 of 5");
    VERIFY_CONTAINS(child<QLabel>("errors").text(), "56.6 to 100.0%");

    Q_EMIT studio_->intents().useBundledCheckpoint("stack-cups");
    QVERIFY(document().evaluation.stale);
    child<QSpinBox>("First seed").setValue(7);
    evaluate(4);
    auto& gallery = child<QListWidget>("failures");
    QCOMPARE(gallery.count(), 4);
    QCOMPARE_GT(
        qAlpha(document().evaluation.failures[1]->thumbnail.scaled(1, 1, {}, Qt::SmoothTransformation).pixel(0, 0)),
        10);
    Q_EMIT studio_->intents().useBundledCheckpoint("place-cups");
    QTest::mouseClick(gallery.viewport(), Qt::LeftButton, {}, gallery.visualItemRect(gallery.item(1)).center());
    QVERIFY(settled());
    shoot("evaluate");
    const Rollout& failed = document().evaluation.failures[1]->rollout;
    VERIFY_POSE_NEAR(object(0).pose, episodeScene(taskNamed("place-cups"), 8).objects[0].pose, 0.0, 1e-4);
    VERIFY_POSE_NEAR(drawnPick(), failed.action->pick, 0.01, 0.01);
    VERIFY_CONTAINS(child<QLabel>("banner").text(), QString::fromStdString(failed.verdicts.back().failure));
  }

  void oneDemonstrationHangsTheYcbMugOnTheNdfRack() {
    SKIP_UNLESS_LONG();
    SKIP_WITHOUT_SAMPLES();
    Q_EMIT studio_->intents().open({text(sample("ycb_mug/textured.obj")), text(sample("ndf_rack.stl"))});
    QTRY_COMPARE_WITH_TIMEOUT(picture().scene.objects.size(), 2, 30'000);
    QVERIFY(settled());
    shortcut("T");
    clickWall(object(0).pose * poseOf({-0.0205, 0.0173, 0.066}), 0.041);
    QCOMPARE(verdict(), "The grasp holds.");
    pressButton("2  Goal");
    // The peg rises at 49.5°. It goes through the handle along the mug's y, with the handle uppermost.
    const Pose peg = poseOf({0.025, 0, 0.235}, turnY(radians(-49.5))) * poseOf({0.11, 0, 0});
    typePose(object(1).pose * peg * poseOf(Point::Zero(), turnZ(kPi / 2) * turnY(-kPi / 2)) *
                 poseOf({-0.0305, -0.0145, -0.04}),
             object(0).geometry->bounds().center());
    QCOMPARE(verdict(), "The grasp holds, and nothing is hit.");
    shoot("teach-ycb");
    pressButton("3  Add");
    pressButton("Train");
    QTRY_VERIFY_WITH_TIMEOUT(!document().training.running, 400'000);
    qInfo("%s", document().training.note.c_str());
    pressButton("Shuffle");
    QVERIFY(settled());
    shoot("teach-trained");
    child<QSpinBox>("First seed").setValue(1000);
    evaluate(100);
    shoot("evaluate-ycb");
    qInfo("%s; %s", qPrintable(child<QLabel>("rate").text()), qPrintable(child<QLabel>("errors").text()));
    QCOMPARE_GE(document().evaluation.score.successes, 90);
  }
};

const bool kTeachTestRegistered = registerSuite<TeachTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "teach_test.moc"
