#include "model/tasks/catalogue.h"
#include "render/picking.h"
#include "render/scene_view.h"
#include "tests/support/suite.h"

namespace fourtran {

class GizmoTest : public QObject {
  Q_OBJECT

  /// Grips a handle where it is drawn, and moves the mouse to where `to` is drawn.
  Pose dragged(const Viewpoint& viewpoint, const Handle& handle, const Point& from, const Point& to,
               bool snap = false) const {
    const auto rayTo = [&](const Point& point) { return viewpoint.rayThrough(viewpoint.pixelOf(point, kView), kView); };
    return Drag({handle, from}, rayTo(from), object(), Point::UnitZ()).follow(rayTo(to), snap);
  }

  const SceneObject& object() const { return picture_.scene.objects.front(); }

  static constexpr QSizeF kView{900, 600};
  Picture picture_{.scene = episodeScene(taskNamed("place-cups"), 1), .selectedObject = 0};
  Viewpoint viewpoint_{.target = object().centre()};
  SceneView view_;

 private Q_SLOTS:
  void initTestCase() { view_.show(picture_); }

  void grippedPointStaysUnderTheMouse() {
    const Gizmo& gizmo = view_.gizmo();
    for (int axis = 0; axis < 3; ++axis) {
      const Handle ring{Handle::Kind::Ring, axis};
      const Handle arrow{Handle::Kind::Arrow, axis};
      const auto turned = [&](double angle) {
        return turnAbout(object().centre(), rotationFromVector(angle * Point::Unit(axis))) * object().pose;
      };
      VERIFY_POSE_NEAR(dragged(viewpoint_, ring, gizmo.pointOn(ring, 0.4), gizmo.pointOn(ring, 2.4)), turned(2), 1e-6,
                       1e-6);
      VERIFY_POSE_NEAR(dragged(viewpoint_, ring, gizmo.pointOn(ring, 0.4), gizmo.pointOn(ring, 1.1), true),
                       turned(kPi / 4), 1e-6, 1e-6);
      const Point step = 0.07 * Point::Unit(axis);
      VERIFY_POSE_NEAR(dragged(viewpoint_, arrow, gizmo.pointOn(arrow, 3), gizmo.pointOn(arrow, 3) + step),
                       poseOf(step) * object().pose, 1e-6, 1e-6);
    }
    const Point slide(0.1, -0.05, 0);
    VERIFY_POSE_NEAR(dragged(viewpoint_, {}, object().centre(), object().centre() + slide),
                     poseOf(slide) * object().pose, 1e-6, 1e-6);
  }

  void ringSeenEdgeOnStillTurnsWithTheMouse() {
    const Viewpoint level{.target = object().centre(), .azimuth = 0, .elevation = 0};
    const Handle ring{Handle::Kind::Ring, 2};
    const Pose pose = dragged(level, ring, view_.gizmo().pointOn(ring, 0), view_.gizmo().pointOn(ring, 0.2));
    VERIFY_POSE_NEAR(pose, turnAbout(object().centre(), turnZ(0.2)) * object().pose, 1.0, 1.0);
  }

  void raysHitWhatIsDrawnThere() {
    const auto rayTo = [&](const Point& point) {
      return viewpoint_.rayThrough(viewpoint_.pixelOf(point, kView), kView);
    };
    const Handle arrow{Handle::Kind::Arrow, 2};
    QVERIFY(view_.gizmo().gripAt(rayTo(view_.gizmo().pointOn(arrow, 5)), 0.003)->handle == arrow);
    QVERIFY(!view_.gizmo().gripAt(rayTo(object().centre() + Point(0, 0, 0.3)), 0.003));
    const Ray down(object().pose * Point(0, 0, 1), -Point::UnitZ());
    // The inside of the mug's bottom is 5 mm up.
    QCOMPARE_LT(
        std::abs(objectAt(picture_.scene, Ray(down.origin() + Point(0.001, 0.002, 0), down.direction()), 0)->range -
                 0.995),
        1e-9);
    QVERIFY(!objectAt(picture_.scene, Ray(down.origin(), Point::UnitZ()), 0));
  }
};

const bool kGizmoTestRegistered = registerSuite<GizmoTest>(__FILE__);

}  // namespace fourtran

#include "gizmo_test.moc"
