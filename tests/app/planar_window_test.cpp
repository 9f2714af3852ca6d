#include <QComboBox>
#include <QSpinBox>
#include <QTabBar>

#include "model/inspect/rose.h"
#include "render/plots/polar_plot.h"
#include "tests/support/window_fixture.h"
#include "widgets/lab/lab_panel.h"

namespace fourtran {

/// The window on planar tasks, through its real mouse, keys and pixels.
class PlanarWindowTest : public WindowFixture {
  Q_OBJECT

  const DocumentState& document() const { return studio_->document(); }

  void openTask(const char* name) const {
    Q_EMIT studio_->intents().openTask(name);
    QVERIFY(settled());
  }

  void drag(const Point& from, const Point& to) const {
    press(from);
    moveTo((from + to) / 2);
    moveTo(to);
    release(to);
  }

  Point onGizmo(Handle::Kind kind, int axis, double along) const {
    return viewport().view().gizmo().pointOn({kind, axis}, along);
  }

 private Q_SLOTS:
  void init() {
    qputenv("XDG_DATA_HOME", (scratch_ / "data home").c_str());
    openWindow();
    openTask("block-insertion");
  }
  void cleanup() { studio_.reset(); }

  void theGizmoKeepsToThePlaneAndTheAnswerFollows() {
    const Pose start = object(0).pose;
    const Pose pick = drawnPick();
    const auto isHandle = [&](const Point& point) {
      const Point eye = point + Point(0.3, 0.2, 0.5);
      return viewport().view().gizmo().gripAt(Ray::Through(eye, point), 1e-3).has_value();
    };
    QVERIFY(isHandle(onGizmo(Handle::Kind::Ring, 2, 1)) && isHandle(onGizmo(Handle::Kind::Arrow, 0, 5)));
    QVERIFY(!isHandle(onGizmo(Handle::Kind::Ring, 0, 1)) && !isHandle(onGizmo(Handle::Kind::Arrow, 2, 5)));
    drag(onGizmo(Handle::Kind::Ring, 2, 0.3), onGizmo(Handle::Kind::Ring, 2, 1.3));
    QVERIFY(settled());
    const Pose turn = object(0).pose * start.inverse();
    QCOMPARE_LT(radiansBetween(turn.linear(), turnZ(1)), 0.05);
    VERIFY_POSE_NEAR(drawnPick(), turn * pick, 2.0, 3.0);
    shoot("planar-insertion");
  }

  void theHeatLiesOnWhatIsThereAndAClickGivesItsPixelsPolarPlot() {
    openTask("assembling-kits");
    Q_EMIT studio_->intents().setPhase(Phase::Place);
    QVERIFY(settled());
    shoot("planar-kits");
    Layers bare;
    bare.glyphs = false;
    Q_EMIT studio_->intents().setLayers(bare);
    QVERIFY(settled());
    const CellValue top = picture().findings.heat->cells.front();
    const Point tile = top.centre + top.height * Point::UnitZ();
    QCOMPARE_LT(std::abs(tile.z() - 0.009), 0.0015);
    const QColor yellow = colorAt(tile);
    QVERIFY(yellow.red() > 200 && yellow.green() > 190 && yellow.blue() < 90);
    click(tile);
    QVERIFY(settled());
    QCOMPARE(picture().spots().front().centre(Level::Coarse), top.centre);
    QVERIFY(child<QTabBar>("plot kinds").tabText(0) == "Polar" && !child<QTabBar>("plot kinds").isTabEnabled(1));

    Q_EMIT studio_->intents().selectVoxel({});
    const auto plot = VoxelPlots::of(picture().spots(), {}, std::array{PlotKind::Map}).rows[0][0];
    QImage image(380, 300, QImage::Format_RGB32);
    QPainter painter(&image);
    plot->paint(painter, 380, {});
    const double yaw = yawOf(picture().choice()->gripper().linear());
    const QPoint onPetal = (QPointF(190, 124) + 70 * QPointF(std::cos(yaw), -std::sin(yaw))).toPoint();
    QCOMPARE_LT((toColor(image.pixelColor(onPetal)) - twistColor(yaw)).norm(), 0.06);
    QCOMPARE_LT(radiansBetween(plot->rotationAt(onPetal, 380, {}).value(), picture().choice()->gripper().linear()),
                0.03);
  }

  void theLabComparesInThePlane() {
    shortcut("Y");
    const auto compared = [&] {
      return settled() && QTest::qWaitFor(
                              [&] {
                                return studio_->picture().lab.trial && studio_->lab().isCurrent() &&
                                       window().lab().hand().isCurrent();
                              },
                              60'000);
    };
    QVERIFY(compared());
    Q_EMIT studio_->intents().turnAtRandom();
    QVERIFY(compared());
    const Outcome& outcome = studio_->picture().lab.trial->outcome;
    QVERIFY(outcome.g1.linear()(2, 2) > 1 - 1e-9 && outcome.g1.linear()(0, 0) < 0.999 && outcome.counts());
    QVERIFY(outcome.gap(&ActionGap::raw).within({0.001, radians(1.5)}) && outcome.fieldError() < 0.05);
    QVERIFY(dynamic_cast<const PolarDifference*>(window().lab().hand().maps()->back().get()) != nullptr);
    shoot("planar-lab");
  }

  void evaluateCountsPieces() {
    openTask("assembling-kits");
    child<QSpinBox>("Episodes").setValue(2);
    shortcut("Ctrl+E");
    QTRY_VERIFY_WITH_TIMEOUT(!document().evaluation.running, 60'000);
    VERIFY_CONTAINS(child<QLabel>("rate").text(), "of 10 pieces");
    QVERIFY(!child<QComboBox>("Attitude").isEnabled());
    shoot("planar-evaluate");
  }

  void aTopDownMapOfAnySceneIsTaughtInThePlane() {
    openTask("stack-blocks");
    for (int last = countOf(picture().scene.objects) - 1; last > 1; --last)
      Q_EMIT studio_->intents().removeObject(last);
    Q_EMIT studio_->intents().setSensing(Sensing::TopDown);
    QVERIFY(settled());
    shortcut("T");
    const Point top = object(0).pose * Point(0, 0, 0.05);
    click(top);
    QTRY_VERIFY(studio_->teacher().isCurrent());
    shortcut("Shift+O");
    const Point side = object(0).pose * Point(0.02, 0.02, 0.05);
    drag(side, side + object(1).pose.translation() - object(0).pose.translation());
    // On the pad, which is 12 mm high.
    QCOMPARE_LT(std::abs(studio_->session().draft()->placed(picture().scene).translation().z() - 0.012), 1e-3);
    shoot("planar-teach");
    pressButton("3  Add");
    pressButton("Train");
    QTRY_VERIFY_WITH_TIMEOUT(document().training.done >= 300, 120'000);
    Q_EMIT studio_->intents().cancelTraining();
    QVERIFY(settled() && picture().hasPlanarField());
    child<QSpinBox>("Episodes").setValue(5);
    shortcut("Ctrl+E");
    QTRY_VERIFY_WITH_TIMEOUT(!document().evaluation.running, 60'000);
    QVERIFY(document().evaluation.planar);
    QCOMPARE_GE(document().evaluation.score.successes, 4);
  }
};

const bool kPlanarWindowTestRegistered = registerSuite<PlanarWindowTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "planar_window_test.moc"
