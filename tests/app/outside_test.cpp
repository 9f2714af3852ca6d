#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

#include "model/io/arrays/npz_writer.h"
#include "model/io/data/cloud_file.h"
#include "model/io/fields/field_file.h"
#include "model/io/json_fields.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/episode.h"
#include "tests/support/planted.h"
#include "tests/support/window_fixture.h"
#include "widgets/output_panel.h"

namespace fourtran {

/// The window on other people's fields, data and models.
class OutsideTest : public WindowFixture {
  Q_OBJECT

  static Action plant(const Path& path, double y) {
    const Action peak{{0.005, y, 0.035}, turnX(2), 20};
    writeFieldFile(path, PlantedField(RotationGroup::so3(), {peak}, 2), Level::Fine);
    return peak;
  }

  bool showsPick(const Pose& pose) const {
    return QTest::qWaitFor(
        [&] { return picture().answer && gapBetween(drawnPick(), pose).within({1e-4, radians(0.2)}); }, 20'000);
  }

  QString banner() const { return window().findChild<QLabel*>("banner")->text(); }
  QSlider& slider() const { return *window().findChild<QSlider*>("steps"); }

  /// The toy policy of tests/python does what the first word of this file says.
  void serveToy(const std::string& mode, const FileFlow::Request& request = {}) {
    writeFile(scratch_ / "mode", mode);
    studio_->start(request, python("tests/python/toy_policy.py", "'" + (scratch_ / "mode").string() + "'"));
  }

  void nudge() { Q_EMIT studio_->intents().moveObject(0, poseOf({0.01, 0, 0}) * object(0).pose, Edit::Begin); }

 private Q_SLOTS:
  void init() { openWindow(); }
  void cleanup() { studio_.reset(); }

  void ambiguousFieldGetsItsQuestionsAndKeepsTheAnswersWhenSaved() {
    answerQuestion("output_rotated", [&] { answerQuestion("escnn"); });
    Q_EMIT studio_->intents().open({text(testData("escnn_network.npz"))});
    QTRY_VERIFY_WITH_TIMEOUT(picture().saved, 20'000);
    QVERIFY(settled());
    const Pose turned = drawnPick();
    Q_EMIT studio_->intents().rereadField({.key = "output", .convention = "escnn"});
    QVERIFY(showsPick(poseOf(Point::Zero(), turnZ(-kPi / 2)) * turned));

    const_cast<Session&>(studio_->session()).saveAs(scratch_ / "kept.json");
    Q_EMIT studio_->intents().openTask("gear-insertion");
    QVERIFY(!picture().saved);
    drop({scratch_ / "kept.json"});
    QVERIFY(showsPick(poseOf(Point::Zero(), turnZ(-kPi / 2)) * turned));
  }

  void fieldDroppedOnASceneStaysPutUntilAPolicyIsChosen() {
    const Action peak = plant(scratch_ / "dropped.npz", 0.015);
    drop({scratch_ / "dropped.npz"});
    QVERIFY(showsPick(peak.pose()));
    QCOMPARE(picture().scene.objects.size(), 4U);
    const auto answer = picture().answer;
    nudge();
    QVERIFY(picture().answer == answer && !picture().stale);
    Q_EMIT studio_->intents().useBundledCheckpoint("place-cups");
    QVERIFY(settled() && picture().answer->decision.place);
    shortcut("Ctrl+Z");
    QVERIFY(showsPick(peak.pose()));
  }

  void watchedFolderFollowsTrainingAndItsSliderGoesBack() {
    std::filesystem::create_directory(scratch_ / "run");
    const Action early = plant(scratch_ / "run/step_9.npz", -0.045);
    const Action late = plant(scratch_ / "run/step_10.npz", 0.005);
    Q_EMIT studio_->intents().open({text(scratch_ / "run")});
    QVERIFY(showsPick(late.pose()));

    writeFile(scratch_ / "run/step_11.npz", readFile(scratch_ / "run/step_10.npz").substr(0, 900));
    const QLabel& problem = *window().findChild<QLabel*>("problem");
    QTRY_VERIFY(problem.isVisible());
    VERIFY_CONTAINS(problem.text(), "truncated");
    QVERIFY(showsPick(late.pose()));
    const Action newest = plant(scratch_ / "run/step_11.npz", 0.055);
    QVERIFY(showsPick(newest.pose()));
    QVERIFY(!problem.isVisible() && slider().value() == 2);

    for (int click = 0; click < 2; ++click)
      QTest::mouseClick(&slider(), Qt::LeftButton, {}, {2, slider().height() / 2});
    QVERIFY(showsPick(early.pose()));
    plant(scratch_ / "run/step_12.npz", 0.025);
    QTRY_COMPARE(slider().maximum(), 3);
    QVERIFY(showsPick(early.pose()));
    QVERIFY(showsPick(plant(scratch_ / "run/step_9.npz", -0.025).pose()));
    QVERIFY(!window().isWindowModified());
  }

  void emptyFolderIsWaitedFor() {
    std::filesystem::create_directory(scratch_ / "new run");
    Q_EMIT studio_->intents().open({text(scratch_ / "new run")});
    QTest::qWait(100);
    QVERIFY(window().reading().isVisible() && !QApplication::activeModalWidget());
    QVERIFY(showsPick(plant(scratch_ / "new run/epoch_0.npz", 0.025).pose()));
  }

  void rolloutShowsOnlyItsOwnFieldsUntilACommandIsGiven() {
    writeFile(scratch_ / "log.py", R"(import sys, numpy as np, fourtran
points = np.random.default_rng(0).random((500, 3)) * 0.1
fourtran.log_step(sys.argv[1], points, points, pick_field=fourtran.Poses(np.eye(4)))
fourtran.log_step(sys.argv[1], points, points, executed_pick=np.eye(4), success=True))");
    const Path script = std::filesystem::relative(scratch_ / "log.py", FOURTRAN_SOURCE_DIR);
    const std::string rollout = scratch_ / "rollout";
    QCOMPARE(QProcess::execute("sh", {"-c", QString::fromStdString(python(script, "'" + rollout + "'"))}), 0);
    studio_->start({.names = {rollout}}, {});
    QVERIFY(showsPick(Pose::Identity()));
    shortcut("]");
    QTRY_VERIFY(banner().contains("No field was recorded"));
    QVERIFY(!picture().answer && !picture().stale);

    serveToy("chatty", {.names = {rollout}});
    QTRY_COMPARE(slider().value(), 0);
    QVERIFY(settled() && !picture().saved && drawnPick().translation().z() > 0.09);
  }

  void dataSetShowsItsDemonstratedPosesInBlue() {
    std::filesystem::create_directory(scratch_ / "data");
    const auto episodes = demonstrate(taskNamed("gear-insertion"), 2, 3, std::array{Sensing::Cameras});
    for (int index = 0; index < 2; ++index) {
      const DemonstratedStep& step = episodes[index][0];
      writeCloudFile(scratch_ / "data" / std::format("{}.npz", index),
                     {step.views[0].cloud(), {step.pick, step.place}});
    }
    drop({scratch_ / "data"});
    QTRY_COMPARE(picture().scene.objects.size(), 1U);
    shortcut("H");
    for (int index = 0; index < 2; ++index) {
      const Pose& pick = episodes[index][0].pick;
      QTRY_VERIFY(gapBetween(viewport().view().record().drawnPick().value(), pick).within({1e-6, 1e-4}));
      QVERIFY(settled());
      shortcut("F");
      const QColor wrist = colorAt(pick * Point(0, 0, -0.118));
      QVERIFY2(wrist.blue() > 2 * wrist.red() && wrist.blue() > 140, qPrintable(wrist.name()));
      shortcut("]");
    }
  }

  void unitAndUpAxisCanBeChosenAfterImport() {
    writeFile(scratch_ / "post.obj", "v 0 0 0\nv 0.5 0 0\nv 0 2 0.25\nf 1 2 3\n");
    drop({scratch_ / "post.obj"});
    QTRY_COMPARE(picture().scene.objects.size(), 5U);
    QVERIFY(picture().scene.lattice.bounds().sizes().y() > 2);
    QTest::keyClick(window().findChild<QComboBox*>("Unit"), Qt::Key_Up);
    QTRY_VERIFY(largestGap(object(4).worldBounds().sizes(), 0.0254 * Point(0.5, 2, 0.25)) < 1e-9);
    QTest::keyClick(window().findChild<QComboBox*>("Up"), Qt::Key_Up);
    QTRY_VERIFY(largestGap(object(4).worldBounds().sizes(), 0.0254 * Point(0.5, 0.25, 2)) < 1e-9);
    QCOMPARE_LT(std::abs(object(4).worldBounds().min().z()), 1e-9);
  }

  void printsTracebacksCrashesAndHangsShowUpAndTheWindowLivesOn() {
    serveToy("chatty");
    QVERIFY(settled());
    QTRY_VERIFY(window().output().isVisible() && window().output().toPlainText().contains("<b>printed in pick</b>"));

    writeFile(scratch_ / "mode", "raise");
    nudge();
    QTRY_VERIFY_WITH_TIMEOUT(banner().contains("ValueError: no mug here (toy_policy.py, line"), 20'000);
    QTRY_VERIFY(window().output().toPlainText().contains("Traceback"));
    writeFile(scratch_ / "mode", "fine");
    nudge();
    QVERIFY(settled());

    writeFile(scratch_ / "mode", "crash");
    nudge();
    QTRY_VERIFY_WITH_TIMEOUT(banner().contains("crashed with signal 11"), 20'000);
    writeFile(scratch_ / "mode", "hang");
    shortcut("Ctrl+R");
    QTRY_VERIFY_WITH_TIMEOUT(window().waiting().isVisible() && window().output().toPlainText().contains("hanging"),
                             20'000);
    QTest::mouseClick(window().waiting().findChild<QToolButton*>(), Qt::LeftButton);
    VERIFY_CONTAINS(banner(), "cancelled");
    writeFile(scratch_ / "mode", "fine");
    shortcut("Ctrl+R");
    QVERIFY(settled());

    // No file holds the command.
    const_cast<Session&>(studio_->session()).saveAs(scratch_ / "served.json");
    QVERIFY(!readFile(scratch_ / "served.json").contains("toy_policy"));
  }

  void dragOverASlowPipeSendsLittleAndFetchesVoxelsOnDemand() {
    const Path counted = scratch_ / "bytes";
    studio_->start({}, python("tests/python/throttle.py", std::format("10e6 '{}' env {}", counted.string(),
                                                                      python("resources/examples/e3nn_policy.py"))));
    QVERIFY(settled());
    const auto bytesSoFar = [&] { return std::filesystem::file_size(counted); };
    const std::uintmax_t before = bytesSoFar();
    const Point from = pointOf(0);
    press(from);
    for (int move = 1; move <= 4; ++move) {
      const auto answer = picture().answer;
      moveTo(from + Point(0.01 * move, 0, 0));
      QVERIFY(settled() && picture().answer != answer);
    }
    release(from + Point(0.04, 0, 0));
    // The two fields are 11 MB, and most of this is the points going out.
    QCOMPARE_LT((bytesSoFar() - before) / 4, 2'000'000U);

    const QImage best = window().findChild<QWidget*>("plots")->grab().toImage();
    const std::uintmax_t beforeVoxel = bytesSoFar();
    Q_EMIT studio_->intents().selectVoxel(picture().choice()->field->lattice(Level::Fine).centreOf(Cell(3, 4, 20)));
    QVERIFY(settled());
    QVERIFY(window().findChild<QWidget*>("plots")->grab().toImage() != best);
    QVERIFY(bytesSoFar() > beforeVoxel && bytesSoFar() < beforeVoxel + 10'000);

    shortcut("V");
    QTRY_VERIFY(picture().voxels);
    const auto input = picture().voxels;
    QVERIFY(input->voxels.size() > 100 && input->voxels.size() < 2000);
    QTest::keyClick(window().findChild<QComboBox*>("stage"), Qt::Key_Down);
    QCOMPARE(picture().layers.stage, "first");
    QTRY_VERIFY(picture().voxels->name == "first" && picture().voxels->voxels.size() > input->voxels.size());
  }

  void exportThatASceneNamesRunsOnlyIfTheUserAgrees() {
    const std::string model = (scratch_ / "model.pt").string();
    QCOMPARE(QProcess::execute("sh", {"-c", QString::fromStdString(python("resources/examples/escnn_layout_policy.py",
                                                                          "'" + model + "'"))}),
             0);
    writeFile(scratch_ / "names.json",
              R"({"format": "fourtran-scene", "version": 1, "checkpoint": "model.pt", "objects": [{"shape": "mug"}]})");
    bool asked = false;
    whenAsked<QMessageBox>([&](QMessageBox& box) {
      asked = box.text().contains("is code");
      box.defaultButton()->click();
    });
    drop({scratch_ / "names.json"});
    QTRY_VERIFY(asked);
    QVERIFY(settled());
    QCOMPARE(studio_->session().policy().name, "place-cups");

    whenAsked<QMessageBox>([](QMessageBox& box) {
      for (QAbstractButton* button : box.buttons()) {
        if (button->text() == "Run it") button->click();
      }
    });
    drop({scratch_ / "names.json"});
    QTRY_COMPARE_WITH_TIMEOUT(studio_->session().policy().name, model, 30'000);
    QVERIFY(settled());
    QCOMPARE(picture().choice()->field->layout().indexToXyz, parseAxes("-z,-y,x"));
  }
};

const bool kOutsideTestRegistered = registerSuite<OutsideTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "outside_test.moc"
