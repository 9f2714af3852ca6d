#include <QApplication>
#include <QClipboard>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include "model/io/json_fields.h"
#include "model/io/scene_file.h"
#include "render/plots/rotation_map.h"
#include "tests/support/window_fixture.h"

namespace fourtran {

/// Drives the real window with mouse and key events.
class WindowTest : public WindowFixture {
  Q_OBJECT

 private Q_SLOTS:
  void init() { openWindow(); }
  void cleanup() { studio_.reset(); }

  void opensWithTheAnswerDrawn() {
    QVERIFY(showsGripperAt(picture().answer->decision.pick.gripper()));
    const Point ghost = picture().answer->decision.motion() * object(0).centre();
    const QColor withGhost = colorAt(ghost);
    shortcut("O");
    QCOMPARE_GT(withGhost.red(), colorAt(ghost).red() + 30);
    const QImage map = window().findChild<QWidget*>("plots")->grab().toImage();
    const QPointF peak = RotationMap::positionOf(drawnPick().linear().col(2), map.width());
    int inked = 0;
    for (int offset = -10; offset <= 10; ++offset) {
      inked += static_cast<int>(map.pixelColor(peak.toPoint() + QPoint(offset, offset / 2)).hsvSaturation() > 90);
    }
    QCOMPARE_GT(inked, 5);
  }

  void draggingTheGizmoTurnsTheDrawnPickWithTheObject() {
    const Pose objectBefore = object(0).pose;
    const Pose pickBefore = drawnPick();
    const auto onRing = [&](double angle) {
      return viewport().view().gizmo().pointOn({Handle::Kind::Ring, 2}, radians(angle));
    };
    press(onRing(45));
    for (int angle = 60; angle <= 165; angle += 15) {
      moveTo(onRing(angle));
      // The button is still down.
      QVERIFY(settled());
      VERIFY_POSE_NEAR(object(0).pose, turnAbout(object(0).centre(), turnZ(radians(angle - 45))) * objectBefore, 1.0,
                       3.0);
      VERIFY_POSE_NEAR(drawnPick(), object(0).pose * objectBefore.inverse() * pickBefore, 6.0, 10.0);
    }
    release(onRing(165));
    QVERIFY(showsGripperAt(drawnPick()));
    QVERIFY(!showsGripperAt(pickBefore));

    const Pose objectAfter = object(0).pose;
    shortcut("Ctrl+Z");
    QVERIFY(settled());
    QVERIFY(object(0).pose.matrix() == objectBefore.matrix());
    VERIFY_POSE_NEAR(drawnPick(), pickBefore, 1e-6, 1e-6);
    shortcut("Ctrl+Shift+Z");
    QVERIFY(object(0).pose.matrix() == objectAfter.matrix());
  }

  void draggingTheTargetMovesThePlace() {
    const Pose before = picture().answer->decision.motion() * object(0).pose;
    const Point pole = object(1).pose * Point(0, 0, 0.06);
    const Point slide = 0.06 * (object(1).centre() - object(0).centre()).cwiseProduct(Point(1, 1, 0)).normalized();
    press(pole);
    moveTo(pole + slide);
    release(pole + slide);
    QVERIFY(settled());
    QCOMPARE(picture().selectedObject, 1);
    VERIFY_POSE_NEAR(picture().answer->decision.motion() * object(0).pose, poseOf(slide) * before, 8.0, 6.0);
  }

  void typingAPoseTurnsTheObjectAboutItsCentre() {
    const Point centre = object(0).centre();
    auto* yaw = window().findChild<QDoubleSpinBox*>("yaw");
    yaw->setFocus();
    yaw->selectAll();
    QTest::keyClicks(yaw, "120");
    QTest::keyClick(yaw, Qt::Key_Return);
    VERIFY_POSE_NEAR(poseOf(object(0).centre(), object(0).pose.linear()), poseOf(centre, turnZ(radians(120))), 1e-6,
                     1e-6);
    QVERIFY(settled());
    shortcut("Ctrl+Shift+1");
    const Json copied{{"pose", parseJson(QApplication::clipboard()->text().toStdString())}};
    VERIFY_POSE_NEAR(poseField(copied, "pose"), drawnPick(), 0.01, 0.01);

    // The keyboard is the window's again, and Undo is the scene's even from inside a box.
    shortcut("2");
    QVERIFY(picture().phase == Phase::Place);
    yaw->setFocus();
    shortcut("Ctrl+Z");
    QVERIFY(!window().isWindowModified());
  }

  void clickInFreeSpaceShowsThatVoxel() {
    QWidget& map = *window().findChild<QWidget*>("plots");
    const QImage before = map.grab().toImage();
    const Point inTheAir = object(0).centre() + Point(0, 0, 0.17);
    click(inTheAir);
    QVERIFY(picture().selectedVoxel);
    QCOMPARE_LT(QLineF(pixelOf(*picture().selectedVoxel), pixelOf(inTheAir)).length(), 20.0);
    QCOMPARE(window().findChild<QSpinBox*>("voxel2")->value(),
             picture().scene.lattice.nearestCell(*picture().selectedVoxel).z());
    QVERIFY(settled());
    QVERIFY(map.grab().toImage() != before);
    shortcut("Esc");
    QVERIFY(settled());
    QVERIFY(map.grab().toImage() == before);
  }

  void layersAndPhaseChangeWhatIsDrawn() {
    for (const char* key : {"V", "H", "D", "G", "Z"}) {
      const QImage before = viewport().grabFramebuffer();
      shortcut(key);
      QVERIFY(settled());
      const QImage toggled = viewport().grabFramebuffer();
      shortcut(key);
      QVERIFY(settled());
      QVERIFY2(toggled != viewport().grabFramebuffer() && toggled != before, key);
    }
    const Point hottest = picture().answer->decision.place->heat.leaders.front().position;
    shortcut("O");
    shortcut("G");
    shortcut("D");
    const QColor cold = colorAt(hottest);
    shortcut("2");
    QVERIFY(settled());
    QCOMPARE_GT(colorAt(hottest).red(), cold.red() + 30);
  }

  void sceneIsSavedAndOpensAgain() {
    shortcut("Del");
    QVERIFY(window().isWindowModified());
    whenAsked<QFileDialog>([&](QFileDialog& dialog) {
      dialog.findChild<QLineEdit*>("fileNameEdit")->setText(text(scratch_ / "mine"));
      static_cast<QDialog&>(dialog).accept();
    });
    shortcut("Ctrl+S");
    QVERIFY(!window().isWindowModified());
    QCOMPARE(readSceneFile(scratch_ / "mine.json").scene.objects.size(), 3U);

    Q_EMIT studio_->intents().openTask("gear-insertion");
    QCOMPARE(studio_->session().policy().name, "gear-insertion");
    drop({scratch_ / "mine.json"});
    QTRY_COMPARE(picture().scene.objects.size(), 3U);
    QCOMPARE(studio_->session().policy().name, "place-cups");
    QCOMPARE(settings_->value("recentFiles").toStringList(), QStringList{text(scratch_ / "mine.json")});
  }

  void closingAsksAboutUnsavedChanges() {
    shortcut("Del");
    whenAsked<QMessageBox>([](QMessageBox& box) { box.button(QMessageBox::Cancel)->click(); });
    QVERIFY(!window().close());
    whenAsked<QMessageBox>([](QMessageBox& box) { box.button(QMessageBox::Discard)->click(); });
    QVERIFY(window().close());
  }

  void badFileGetsAMessageAndTheSceneStays() {
    const auto answer = picture().answer;
    writeFile(scratch_ / "<b>cut.npz", readFile(testData("cloud_plain.npz")).substr(0, 200));
    for (const auto& [path, cause] : {std::pair{scratch_ / "absent.json", "no such file"},
                                      {scratch_ / "<b>cut.npz", "truncated"},
                                      {testData("quadrants.png"), "depth image"}}) {
      // With a good file beside it, which must not be half added.
      drop({testData("tile.obj"), path});
      QTRY_VERIFY(qobject_cast<QMessageBox*>(QApplication::activeModalWidget()));
      auto& box = *qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
      VERIFY_CONTAINS(box.text(), text(path));
      VERIFY_CONTAINS(box.text(), cause);
      QCOMPARE(box.textFormat(), Qt::PlainText);
      box.accept();
      QVERIFY(picture().scene.objects.size() == 4 && picture().answer == answer && !picture().stale);
    }
  }

  void meshInMillimetresGetsAQuestion() {
    writeFile(scratch_ / "wedge.obj", "v 0 0 0\nv 60 0 0\nv 0 60 40\nf 1 2 3\n");
    answerQuestion("mm");
    drop({scratch_ / "wedge.obj"});
    QTRY_COMPARE(picture().scene.objects.size(), 5U);
    QCOMPARE_LT(largestGap(object(4).geometry->bounds().sizes(), Point(0.06, 0.06, 0.04)), 1e-9);
  }

  void outsideMugAndRackCanBeDraggedAndGiveAField() {
    SKIP_WITHOUT_SAMPLES();
    Q_EMIT studio_->intents().open({text(sample("ycb_mug/textured.obj")), text(sample("ndf_rack.stl"))});
    QTRY_COMPARE_WITH_TIMEOUT(picture().scene.objects.size(), 2U, 30'000);
    QVERIFY(settled());
    shortcut("Z");
    for (const int index : {0, 1}) {
      const auto answer = picture().answer;
      const Point from = pointOf(index);
      const Point centre = object(index).centre();
      const Point slide = 0.04 * (centre - object(1 - index).centre()).cwiseProduct(Point(1, 1, 0)).normalized();
      press(from);
      moveTo(from + slide);
      release(from + slide);
      QVERIFY(settled());
      QCOMPARE_LT(largestGap(object(index).centre(), centre + slide), 0.008);
      QVERIFY(picture().answer != answer && picture().answer->decision.place);
      for (const Phase phase : {Phase::Pick, Phase::Place}) {
        const std::vector<float>& heat = picture().answer->decision.choice(phase)->heat.logProbability;
        QCOMPARE_GT(std::ranges::max(heat) - std::ranges::min(heat), 0.5F);
      }
    }
  }
};

const bool kWindowTestRegistered = registerSuite<WindowTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "window_test.moc"
