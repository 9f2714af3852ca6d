#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>

#include "model/io/data/cloud_file.h"
#include "model/io/json_fields.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/episode.h"
#include "render/plots/orientation_plot.h"
#include "tests/support/window_fixture.h"
#include "widgets/pipeline_panel.h"

namespace fourtran {

/// The panels around the 3D view, with the mouse and the keys.
class InspectorTest : public WindowFixture {
  Q_OBJECT

  PlotView& plotView() const { return window().distribution().plotView(); }
  const VoxelPlots& plots() const { return *window().distribution().plots(); }

  void clickOn(QWidget& widget, const QPoint& at) const {
    QTest::mouseClick(window().windowHandle(), Qt::LeftButton, {}, widget.mapTo(&window(), at));
  }
  void clickOn(const char* name) const { clickOn(child<QWidget>(name), {8, child<QWidget>(name).height() / 2}); }

  void showTab(int tab) const {
    clickOn(child<QTabBar>("plot kinds"), child<QTabBar>("plot kinds").tabRect(tab).center());
    QVERIFY(settled());
  }

  /// In the window's pixels.
  QPoint placeOf(const Rotation& gripper) const {
    const QRectF frame = plotView().frameOf(0, 0);
    const auto& plot = dynamic_cast<const OrientationPlot&>(*plots().rows[0][0]);
    return plotView().mapTo(&window(), frame.topLeft() + plot.placesOf(gripper, frame.width(), {}).back()).toPoint();
  }

 private Q_SLOTS:
  void init() { openWindow(); }
  void cleanup() { studio_.reset(); }

  void pointingAtAPlotTurnsTheGripperAndAClickPlacesFromIt() {
    const Pose best = drawnPick();
    const Pose bestPlace = viewport().view().action().drawnPlace().value();
    const Rotation tilted = best.linear() * turnX(radians(15));
    for (const int tab : {2, 1, 0}) {
      showTab(tab);
      QTest::mouseMove(window().windowHandle(), placeOf(tilted));
      QVERIFY(picture().preview && !picture().answer->decision.pick.chosen);
      // A pixel of the ball stands for a line of orientations.
      QCOMPARE_LT(QLineF(placeOf(drawnPick().linear()), placeOf(tilted)).length(), 6.0);
      QCOMPARE_GT(degrees(radiansBetween(drawnPick().linear(), best.linear())), 5.0);
      QVERIFY(showsGripperAt(drawnPick()));
      moveTo(object(1).centre());
      VERIFY_POSE_NEAR(drawnPick(), best, 1e-6, 1e-4);
    }
    const auto placeField = picture().answer->decision.place->field;
    QTest::mouseClick(window().windowHandle(), Qt::LeftButton, {}, placeOf(tilted));
    QVERIFY(settled());
    const Decision& decision = picture().answer->decision;
    QVERIFY(decision.pick.chosen && decision.place->field != placeField);
    // The mug still hangs in the same way, so the gripper that holds it is tilted too.
    VERIFY_POSE_NEAR(decision.place->gripper(), bestPlace * best.inverse() * decision.pick.gripper(), 5.0, 5.0);
    shortcut("Esc");
    QVERIFY(picture().answer->decision.place->field == placeField);
  }

  void stepperGoesThroughDistinctActions() {
    shortcut("2");
    child<QSlider>("Actions").setValue(4);
    QVERIFY(settled());
    const std::vector<Alternative> actions = *picture().findings.actions;
    QCOMPARE(actions.size(), 4U);
    for (const int index : {1, 2, 3, 0}) {
      clickOn("Next action");
      QVERIFY(settled());
      VERIFY_POSE_NEAR(viewport().view().action().drawnPlace().value(), actions[index].gripper, 1e-6, 1e-4);
      QVERIFY(index > 0 || child<QTreeWidget>("modes").currentItem()->text(0).contains("○"));
      QVERIFY(actions[index].nats <= 0.05 &&
              (index == 0 || !gapBetween(actions[index].gripper, actions[0].gripper).within({0.01, radians(20)})));
    }
  }

  void modeIsCopiedWithItsQuaternionsOrder() {
    const QList<QAction*> copies = child<QToolButton>("Copy mode").menu()->actions();
    const auto copied = [&](int form) {
      copies[form]->trigger();
      return parseJson(QApplication::clipboard()->text().toStdString());
    };
    const Pose pose = poseField({{"pose", copied(0)}}, "pose");
    VERIFY_POSE_NEAR(pose, drawnPick(), 0.01, 12.0);
    const std::vector<double> last = copied(1).at("quaternion_xyzw");
    const std::vector<double> first = copied(2).at("quaternion_wxyz");
    QCOMPARE_LT(largestGap(Eigen::Quaterniond(last[3], last[0], last[1], last[2]).toRotationMatrix(), pose.linear()),
                1e-4);
    QCOMPARE_LT(
        largestGap(Eigen::Quaterniond(first[0], first[1], first[2], first[3]).toRotationMatrix(), pose.linear()), 1e-4);
  }

  void controlsChangeThePlotAndItsCaption() {
    const auto caption = [&] { return settled() ? plots().rows[0][0]->caption().join(' ') : ""; };
    QVERIFY(caption().contains("softened") && plots().temperature > 1);
    const std::vector<std::pair<std::function<void()>, const char*>> changes{
        {[&] { QTest::keyClick(&child<QSlider>("Temperature"), Qt::Key_End); }, "exp(f / 300)"},
        {[&] { clickOn("Automatic"); }, "softened"},
        {[&] { child<QSlider>("Band limit").setValue(4); }, "to degree 4"},
        {[&] { QTest::keyClick(&child<QComboBox>("Axis"), Qt::Key_Up); }, "y (closing) axis"},
        {[&] { QTest::keyClick(&child<QComboBox>("Level"), Qt::Key_Up); }, "coarse level"},
        {[&] { clickOn("Safe hues"); }, "Conditional"},
        {[&] { clickOn("Euler heads"); }, "Euler heads"}};
    for (const auto& [change, words] : changes) {
      const QImage before = plotView().grab().toImage();
      change();
      VERIFY_CONTAINS(caption(), words);
      QVERIFY2(plotView().grab().toImage() != before, words);
    }
  }

  void pinnedVoxelAndSecondCheckpointAreLockedToTheFirst() {
    shortcut("P");
    // A click in a panel leaves the arrow keys with the 3D view.
    clickOn("Safe hues");
    QTest::keyClick(window().windowHandle(), Qt::Key_Right);
    QVERIFY(settled());
    QCOMPARE((plots().spots.at(0).index() - plots().spots.at(1).index()).cwiseAbs().sum(), 1);

    Q_EMIT studio_->intents().compareWith("gear-insertion");
    QVERIFY(settled() && !picture().pinned && plots().spots.size() == 2);
    Viewport& second = *window().viewportAt(1);
    const Decision alone = decide(*loadPolicy("gear-insertion").policy, observe(picture().scene));
    VERIFY_POSE_NEAR(second.view().action().drawnPick().value(), alone.pick.gripper(), 1e-3, 1e-3);
    QVERIFY(picture().heatRange() == picture().ofRival().heatRange() &&
            picture().findings.heat->range != picture().rival->findings.heat->range);
    QCOMPARE(picture().findings.glyphs->temperature, picture().rival->findings.glyphs->temperature);
    QTRY_VERIFY(std::abs(second.width() - viewport().width()) <= 1);
    const QPointF before = viewport().pixelOf(Point(0.2, 0, 0));
    QTest::mousePress(window().windowHandle(), Qt::RightButton, {}, second.mapTo(&window(), QPoint(30, 60)));
    QTest::mouseMove(window().windowHandle(), second.mapTo(&window(), QPoint(120, 80)));
    QTest::mouseRelease(window().windowHandle(), Qt::RightButton, {}, second.mapTo(&window(), QPoint(120, 80)));
    QCOMPARE_GT(QLineF(viewport().pixelOf(Point(0.2, 0, 0)), before).length(), 10.0);
    QCOMPARE_LT(QLineF(viewport().pixelOf(Point(0.2, 0, 0)), second.pixelOf(Point(0.2, 0, 0))).length(), 1.0);

    Q_EMIT studio_->intents().compareWith(text(scratch_ / "absent.safetensors"));
    QVERIFY(settled());
    VERIFY_CONTAINS(child<QLabel>("banner").text(), "absent.safetensors");
    shortcut("Shift+P");
    QVERIFY(settled() && !second.isVisible() && plots().spots.size() == 1);
  }

  void placeIsRunAgainFromTheDemonstratedPick() {
    const DemonstratedStep step = demonstrate(taskNamed("place-cups"), 1, 77, std::array{Sensing::Cameras})[0][0];
    // The same motion, from a grasp that the policy would never take.
    const Pose regrasp = poseOf(Point::Zero(), turnZ(kPi / 2));
    writeCloudFile(scratch_ / "demo.npz", {step.views[0].cloud(), {step.pick * regrasp, step.place * regrasp}});
    Q_EMIT studio_->intents().open({text(scratch_ / "demo.npz")});
    QTRY_COMPARE(picture().scene.objects.size(), 1U);
    QVERIFY(settled());
    VERIFY_CONTAINS(child<QLabel>("verdict").text(), "the pick field prefers another pose");
    child<QToolButton>("Place from demonstration").click();
    QVERIFY(settled() && picture().phase == Phase::Place);
    VERIFY_POSE_NEAR(drawnPick(), step.pick * regrasp, 1e-3, 1e-3);
    child<QToolButton>("Go to demonstration").click();
    const Point centre = picture().choice()->field->positionOf(step.place * regrasp);
    QCOMPARE_LT(largestGap(picture().selectedVoxel.value(), centre), 0.005);
  }

  void everyStageOfThePipelineHasATimeAndShowsIn3d() {
    shortcut("A");
    const PipelinePanel& panel = window().pipeline();
    QTRY_VERIFY(panel.plot() != nullptr && panel.canvas().height() > 200 &&
                panel.rect().contains(panel.canvas().geometry()));
    const std::vector<PipelinePlot::Node> nodes = panel.plot()->nodes();
    QCOMPARE(nodes.size(), 9U);
    for (const PipelinePlot::Node& node : nodes) {
      QVERIFY(node.milliseconds > 0);
      const QImage before = viewport().grabFramebuffer();
      clickOn(panel.canvas(), panel.plot()->boxOf(node, panel.canvas().width()).center().toPoint());
      QVERIFY(settled() && picture().voxels && picture().voxels->name == node.name &&
              picture().voxels->voxels.size() > 10);
      const QImage whole = viewport().grabFramebuffer();
      QTest::keyClick(&child<QSlider>("channel"), Qt::Key_End);
      QVERIFY(settled() && picture().voxels->channel == picture().voxels->channels - 1);
      QVERIFY2(whole != before && viewport().grabFramebuffer() != whole, node.name.c_str());
    }
  }

  void plotIsExportedWithItsNumbers() {
    showTab(3);
    whenAsked<QFileDialog>([&](QFileDialog& dialog) {
      dialog.findChild<QLineEdit*>("fileNameEdit")->setText(text(scratch_ / "figure"));
      static_cast<QDialog&>(dialog).accept();
    });
    QMenu& menu = *child<QToolButton>("Export plot").menu();
    Q_EMIT menu.aboutToShow();
    menu.actions().front()->trigger();
    QVERIFY(readFile(scratch_ / "figure.pdf").starts_with("%PDF") &&
            readFile(scratch_ / "figure.pdf.csv").starts_with("degree,power\n0,"));
  }
};

const bool kInspectorTestRegistered = registerSuite<InspectorTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "inspector_test.moc"
