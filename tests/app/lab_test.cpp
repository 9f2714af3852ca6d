#include <QApplication>
#include <QFileDialog>
#include <QToolButton>
#include <format>
#include "model/tasks/catalogue.h"
#include "render/plots/difference_map.h"
#include "tests/support/window_fixture.h"
#include "widgets/lab/lab_panel.h"

namespace fourtran {

/// The symmetry lab, through the real window's mouse, keys and pixels.
class LabTest : public WindowFixture {
  Q_OBJECT

  const LabState& state() const { return studio_->labState(); }
  const Outcome& outcome() const { return studio_->picture().lab.trial->outcome; }

  bool compared() const {
    return settled() && QTest::qWaitFor(
                            [&] {
                              return state().pinned && studio_->picture().lab.trial && studio_->lab().isCurrent() &&
                                     window().lab().hand().isCurrent();
                            },
                            60'000);
  }

  bool finished() const {
    return QTest::qWaitFor([&] { return state().working == LabState::Work::None; }, 120'000);
  }

  void choose(const char* name, int index) const {
    child<QComboBox>(name).setCurrentIndex(index);
    Q_EMIT child<QComboBox>(name).activated(index);
  }

  void dragRing(int axis, double from, double to) const {
    const auto onRing = [&](double angle) {
      return viewport().view().gizmo().pointOn({Handle::Kind::Ring, axis}, radians(angle));
    };
    const Point end = onRing(to);
    press(onRing(from));
    moveTo(onRing((from + to) / 2));
    moveTo(end);
    QVERIFY(compared());
    release(end);
  }

  /// In one of the three views.
  int countPixels(int view, const std::function<bool(const QColor&)>& counts) const {
    const QImage image = window().viewportAt(view)->grabFramebuffer();
    int count = 0;
    for (int pixel = 0; pixel < image.width() * image.height(); ++pixel)
      count += static_cast<int>(counts(image.pixelColor(pixel % image.width(), pixel / image.width())));
    return count;
  }

  double probabilityMoved() const {
    return dynamic_cast<const DifferenceMap&>(*window().lab().hand().maps()->back()).moved();
  }

 private Q_SLOTS:
  void init() {
    openWindow();
    window().resize(1366, 768);
    shortcut("Y");
    QVERIFY(compared());
  }

  void cleanup() { studio_.reset(); }

  void aDragIsComparedWhileItGoesOn() {
    QCOMPARE(window().size(), QSize(1366, 768));
    QVERIFY(!window().isWindowModified());
    const Pose before = drawnPick();
    const Point centre = object(0).centre();
    dragRing(2, 45, 115);
    VERIFY_POSE_NEAR(outcome().g1, turnAbout(centre, turnZ(radians(70))), 10.0, 4.0);
    VERIFY_POSE_NEAR(*viewport().view().lab().drawnPick(), outcome().g1 * before, 1e-3, 1e-3);
    VERIFY_POSE_NEAR(*window().viewportAt(1)->view().action().drawnPick(), outcome().g1 * before, 1e-3, 1e-3);
    const PoseGap gap = gapBetween(drawnPick(), outcome().g1 * before);
    QCOMPARE(child<QLabel>("pick gap").text(),
             QString::asprintf("off by %.1f mm, %.1f°", 1000 * gap.metres, degrees(gap.radians)));
    VERIFY_CONTAINS(child<QLabel>("place law").text(),
                    QString("R(−%1°, z)").arg(degreesOf(outcome().g1.linear()), 0, 'f', 0));
    QCOMPARE_LT(probabilityMoved(), 0.1);
    const auto isGreen = [](const QColor& color) {
      return color.green() > 150 && color.green() > color.red() + 25 && color.green() > color.blue() + 70;
    };
    QCOMPARE_GT(countPixels(0, isGreen), 100);
    QCOMPARE(countPixels(2, isGreen), 0);

    QTest::mousePress(window().viewportAt(2), Qt::RightButton, {}, {30, 60});
    QTest::mouseMove(window().viewportAt(2), {90, 80});
    const QPointF pixel = window().viewportAt(2)->pixelOf(centre);
    QTest::mouseRelease(window().viewportAt(2), Qt::RightButton, {}, {90, 80});
    for (const int view : {0, 1}) QCOMPARE_LT(QLineF(window().viewportAt(view)->pixelOf(centre), pixel).length(), 1.5);

    shortcut("N");
    QVERIFY(compared());
    QVERIFY(outcome().g1.linear().isApprox(turnZ(kPi / 2)));
    QCOMPARE_LT(outcome().fields[0]->aroundModes, 1e-4);
    shortcut("B");
    QVERIFY(compared());
    QVERIFY(outcome().g1.isApprox(Pose::Identity()));
  }

  void aPlantedFaultShowsAndIsNamed() {
    const auto isOrange = [](const QColor& color) {
      return color.red() > 215 && color.green() > 110 && color.blue() < 90;
    };
    dragRing(2, 45, 135);
    const int sound = countPixels(2, isOrange);
    choose("Fault", static_cast<int>(Fault::Axes));
    QVERIFY(compared());
    QCOMPARE_GT(outcome().fieldError(), 0.5);
    QCOMPARE_GT(probabilityMoved(), 0.9);
    QCOMPARE_GT(countPixels(2, isOrange), sound + 50);

    shortcut("K");
    QVERIFY(finished());
    QCOMPARE(child<QLabel>("symmetry verdict").text(), "Broken: axes, at “pick field”");
    const Path report = scratch_ / "report.html";
    whenAsked<QFileDialog>([&](QFileDialog& dialog) {
      typeName(dialog, report);
      static_cast<QDialog&>(dialog).accept();
    });
    pressButton("Save report");
    QVERIFY(finished());
    const Pose worst = state().check->worst().second->outcome.g1;
    const PoseGap reported = state().check->worst().second->outcome.gap(&ActionGap::raw);
    const Scene own = *studio_->session().reference();
    const Pose latest = poseOf({0.01, 0, 0}) * own.objects[0].pose;
    Q_EMIT studio_->intents().moveObject(0, latest, Edit::Begin);
    Q_EMIT studio_->intents().poseAs(state().check->pairs, 0);
    QCOMPARE(picture().scene.objects.size(), 2);
    Q_EMIT studio_->intents().setSensing(Sensing::Cameras);
    shortcut("B");
    QVERIFY(hasSameObjects(picture().scene, own));
    QVERIFY(object(0).pose.isApprox(latest));
    shortcut("B");
    QVERIFY(object(0).pose.isApprox(own.objects[0].pose));
    QVERIFY(state().check);

    openWindow();
    drop({report});
    QVERIFY(compared());
    VERIFY_POSE_NEAR(outcome().g1, worst, 1e-3, 1e-3);
    QCOMPARE_LT(std::abs(outcome().gap(&ActionGap::raw).metres - reported.metres), 1e-3);
    QCOMPARE(state().fault, Fault::Axes);
    QCOMPARE_GT(outcome().fieldError(), 0.5);
    QVERIFY(studio_->session().opened().path.empty());
  }

  void theWholeSceneAndTheTargetTurnToo() {
    choose("Mover", static_cast<int>(Mover::Target));
    shortcut("X");
    QVERIFY(compared());
    QVERIFY(outcome().g1.isApprox(Pose::Identity()));
    QCOMPARE_GT(degreesOf(outcome().g2.linear()), 20.0);
    choose("Mover", static_cast<int>(Mover::Whole));
    dragRing(2, 45, 100);
    QVERIFY(outcome().g1.isApprox(outcome().g2));
    QCOMPARE(outcome().footing(), Footing::Resampled);
    const Pose dragged = outcome().g1;
    shortcut("Shift+X");
    QTRY_VERIFY_WITH_TIMEOUT(radiansBetween(outcome().g1.linear(), dragged.linear()) > radians(15), 60'000);
    shortcut("Ctrl+Z");
    QTRY_VERIFY(!state().spinning);
    QVERIFY(compared());
    QVERIFY(outcome().g1.isApprox(dragged));
  }

  void aClickOnASweepPosesTheScene() {
    child<QTabBar>("lab pages").setCurrentIndex(1);
    pressButton("Run sweep");
    QTRY_VERIFY_WITH_TIMEOUT(state().done > 0, 60'000);
    pressButton("Cancel lab work");
    QCOMPARE(state().working, LabState::Work::None);
    QVERIFY(!state().sweep);
    pressButton("Run sweep");
    QVERIFY(finished());
    auto& view = *static_cast<SeriesView*>(&child<QWidget>("sweep"));
    QTest::mouseClick(&view.canvas(), Qt::LeftButton, {}, view.plot()->placeOf(13, view.canvas().width()).toPoint());
    QVERIFY(compared());
    QVERIFY(outcome().g1.linear().isApprox(turnZ(radians(130))));
    QCOMPARE_LT(std::abs(outcome().fieldError() - state().sweep->trials[13].outcome.fieldError()), 1e-6);
    choose("Fault", static_cast<int>(Fault::Convention));
    QVERIFY(!state().sweep);
  }

  void aPartOfACloudIsChosenByPieceOrByBox() {
    const Scene meshes = showcaseScene(taskNamed("place-cups"));
    const Cloud cloud = observe(meshes).cloud();
    std::string table = "x y z r g b\n";
    for (int index = 0; index < cloud.size(); ++index) {
      const Point& point = cloud.points[index];
      const Color& color = cloud.colors[index];
      table += std::format("{} {} {} {} {} {}\n", point.x(), point.y(), point.z(), color.x(), color.y(), color.z());
    }
    writeFile(scratch_ / "scan.xyz", table);
    Q_EMIT studio_->intents().open({text(scratch_ / "scan.xyz")});
    QTRY_COMPARE_WITH_TIMEOUT(picture().scene.objects.size(), 1, 60'000);
    QVERIFY(compared());

    pressButton("By piece");
    click(meshes.objects[0].pose * Point(0, 0, 0.06));
    QTRY_COMPARE_WITH_TIMEOUT(picture().scene.objects.size(), 2, 60'000);
    QVERIFY(compared());
    QCOMPARE_LT((object(1).centre() - meshes.objects[0].centre()).norm(), 0.02);
    dragRing(2, 45, 115);
    QCOMPARE_GT(degreesOf(outcome().g1.linear()), 60.0);
    QVERIFY(outcome().g2.isApprox(Pose::Identity()));
    QVERIFY(outcome().gap().within({0.01, radians(10)}));

    pressButton("By box");
    const Point foot = meshes.objects[3].centre().cwiseProduct(Point(1, 1, 0));
    press(foot - Point(0.06, 0.06, 0));
    moveTo(foot + Point(0.06, 0.06, 0));
    release(foot + Point(0.06, 0.06, 0));
    QTRY_COMPARE_WITH_TIMEOUT(picture().scene.objects.size(), 3, 60'000);
    QCOMPARE_LT((object(2).centre() - meshes.objects[3].centre()).norm(), 0.02);
    QVERIFY(compared());
    shortcut("X");
    QVERIFY(!object(2).pose.isApprox(object(0).pose));
    QVERIFY(object(0).pose.isApprox(Pose::Identity()));
  }
};

const bool kLabTestRegistered = registerSuite<LabTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "lab_test.moc"
