#include <vtkRenderWindow.h>

#include "model/io/fields/field_file.h"
#include "render/plots/rotation_map.h"
#include "tests/support/orientations.h"
#include "tests/support/window_fixture.h"

namespace fourtran {

/// What is drawn in the 3D view is where the mouse finds it. CTest runs this at several display scales.
class PickingTest : public WindowFixture {
  Q_OBJECT

  static Lattice lattice() { return {{0, 0, 0.1}, {8, 10, 6}, 0.03}; }
  static Point centreOf(const Cell& cell) { return lattice().centreOf(cell); }

  /// Each voxel has these coefficients, with this share of the probability. The others have next to none.
  void openField(const std::vector<std::tuple<Cell, Eigen::VectorXf, double>>& voxels) {
    Rows<float> rows = Rows<float>::Zero(lattice().cellCount(), wignerCount(6));
    for (const auto& [cell, coefficients, share] : voxels) {
      const RotationFunction function = RotationFunction::at(voxelOf(coefficients), Level::Fine, Point::Zero());
      rows.row(lattice().indexOf(cell)) = coefficients;
      if (coefficients.allFinite())
        rows(lattice().indexOf(cell), 0) += static_cast<float>(20 + std::log(share) - function.converged().logTotal);
    }
    writeFieldFile(scratch_ / "field.npz", StoredField(RotationGroup::so3(), lattice(), rows), Level::Fine);
    Q_EMIT studio_->intents().open({text(scratch_ / "field.npz")});
    QTRY_VERIFY(picture().saved);
    shortcut("G");
    QVERIFY(settled());
  }

  /// Once it has its finest glyphs, so that every grab is alike.
  QImage viewAtRest() const {
    const bool rested = QTest::qWaitFor([&] { return viewport().renderWindow()->GetMultiSamples() > 0; }, 20'000);
    return rested ? viewport().grabFramebuffer() : QImage();
  }

  /// The middle of the pixels within a cell of `point` that have about this colour.
  QPointF seenAt(const Point& point, const Color& color, float tolerance) const {
    const QImage image = viewAtRest();
    const double scale = viewport().devicePixelRatio();
    const QPoint near = (scale * viewport().pixelOf(point)).toPoint();
    const int reach = qRound(25 * scale);
    QPointF sum;
    int count = 0;
    for (int y = near.y() - reach; y <= near.y() + reach; ++y) {
      for (int x = near.x() - reach; x <= near.x() + reach; ++x) {
        if ((toColor(image.pixelColor(x, y)).normalized() - color.normalized()).norm() < tolerance)
          sum += QPointF(x + 0.5, y + 0.5), ++count;
      }
    }
    return count == 0 ? QPointF(-99, -99) : sum / count / scale;
  }

  QPoint inWindow(const QPointF& pixel) const { return viewport().mapTo(&window(), pixel.toPoint()); }
  Cell selected() const { return lattice().nearestCell(picture().selectedVoxel.value()); }

  /// How far from its cell's centre a glyph reaches along `direction`, in pixels of the display.
  double reachOf(const Point& centre, const Point& direction) const {
    const QImage image = viewAtRest();
    const QLineF line(viewport().pixelOf(centre), viewport().pixelOf(centre + 0.1 * direction));
    double reach = 0;
    for (int step = 0; step < 2000; ++step) {
      const QPoint pixel = (viewport().devicePixelRatio() * line.pointAt(step / 2000.0)).toPoint();
      if (image.rect().contains(pixel) && image.pixelColor(pixel).value() > 100) reach = step / 2000.0 * line.length();
    }
    return reach;
  }

 private Q_SLOTS:
  void init() {
    openWindow();
    QCOMPARE(viewport().devicePixelRatio(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
  }
  void cleanup() { studio_.reset(); }

  void cubesAndTilesAreFoundWhereTheyAreDrawn() {
    const std::array cells{Cell(1, 2, 3), Cell(6, 8, 3), Cell(5, 1, 5)};
    const Eigen::VectorXf flat = Eigen::VectorXf::Zero(455);
    openField({{cells[0], flat, 0.6}, {cells[1], flat, 0.27}, {cells[2], flat, 0.13}});
    shortcut("D");
    for (const auto& [cell, share] : {std::pair{cells[2], 0.13}, {cells[1], 0.27}, {cells[0], 0.6}}) {
      const QPointF seen = seenAt(centreOf(cell), heatColor(picture().heatRange().levelOf(std::log(share))), 0.04F);
      QCOMPARE_LT(QLineF(seen, viewport().pixelOf(centreOf(cell))).length(), 1.5);
      QTest::mouseMove(window().windowHandle(), inWindow(seen));
      QVERIFY(child<QLabel>("readout").isVisible());
      VERIFY_CONTAINS(child<QLabel>("readout").text(),
                      QString("voxel (%1, %2, %3)").arg(cell.x()).arg(cell.y()).arg(cell.z()));
      VERIFY_CONTAINS(child<QLabel>("readout").text(), QString::asprintf("= %.2f: joint", share));
      QTest::mouseClick(window().windowHandle(), Qt::LeftButton, {}, inWindow(seen));
      QVERIFY(selected() == cell);
    }
    for (const auto& [key, way] : {std::pair{Qt::Key_Right, QPointF(1, 0)},
                                   {Qt::Key_Up, {0, -1}},
                                   {Qt::Key_Left, {-1, 0}},
                                   {Qt::Key_Down, {0, 1}}}) {
      const Cell from = selected();
      QTest::keyClick(window().windowHandle(), key);
      QCOMPARE((selected() - from).cwiseAbs().sum(), 1);
      QCOMPARE_GT(
          QPointF::dotProduct(viewport().pixelOf(centreOf(selected())) - viewport().pixelOf(centreOf(from)), way),
          10.0);
    }
    QTest::keyClick(&child<QComboBox>("Slice"), Qt::Key_End);
    QVERIFY(settled());
    for (const Cell& cell : {cells[1], Cell(0, 0, 3), Cell(7, 4, 3)}) {
      click(centreOf(cell));
      QVERIFY(selected() == cell);
    }
    QCOMPARE_LT(
        QLineF(seenAt(centreOf(cells[0]), heatColor(1), 0.12F), viewport().pixelOf(centreOf(cells[0]))).length(), 1.5);
  }

  void glyphsShowTheirShapesAndAreFoundByTheirLobes() {
    const Cell pair(4, 5, 3), ring(1, 1, 4), flat(7, 9, 4);
    const Rotation down = turnY(kPi) * turnZ(2);
    openField(
        {{pair, pairAt(down, 1), 0.34}, {ring, ringAt(turnY(kPi), 1), 0.33}, {flat, Eigen::VectorXf::Zero(455), 0.33}});
    const Point below(0, 0, -0.028);
    const Color lobe = toColor(colorAt(centreOf(pair) + below));
    QCOMPARE_LT((lobe.normalized() - twistColor(2).normalized()).norm(), 0.12F);
    QCOMPARE_LT(colorAt(centreOf(ring) + below).hsvSaturationF(), 0.1F);
    QCOMPARE_GT(colorAt(centreOf(ring) + below).value(), 120);
    QCOMPARE_LT(std::abs(reachOf(centreOf(flat), Point::UnitZ()) - reachOf(centreOf(flat), -Point::UnitZ())), 1.5);
    click(centreOf(ring) + below);
    QVERIFY(selected() == ring);
    click(centreOf(pair) + below);
    QVERIFY(selected() == pair);

    // From the side and close up, at the policy's own temperature, the two lobes' lengths are as their masses.
    QTest::mousePress(window().windowHandle(), Qt::RightButton, {}, inWindow({50, 150}));
    QTest::mouseMove(window().windowHandle(), inWindow({50, 76}));
    QTest::mouseRelease(window().windowHandle(), Qt::RightButton, {}, inWindow({50, 76}));
    shortcut("C");
    shortcut("Esc");
    Q_EMIT studio_->intents().setLens({.glyphs = {.count = 1}, .rotations = {.temperature = 1}});
    shortcut("H");
    QVERIFY(settled());
    const double heavy = reachOf(centreOf(pair), -Point::UnitZ());
    const double light = reachOf(centreOf(pair), Point::UnitZ());
    QCOMPARE_LT(std::abs(light / (light + heavy) - 0.3), 0.005);
  }

  void voxelOfNanIsMarkedAndNamed() {
    const Cell broken(2, 7, 4);
    openField({{{4, 5, 3}, peakAt(turnY(kPi), 9), 1}, {broken, Eigen::VectorXf::Constant(455, NAN), 0}});
    VERIFY_CONTAINS(child<QLabel>("banner").text(), "NaN or infinity at voxel (2, 7, 4)");
    QCOMPARE_LT(
        QLineF(seenAt(centreOf(broken), toColor(picture().theme.notFinite), 0.1F), viewport().pixelOf(centreOf(broken)))
            .length(),
        2.0);
    const PlotView& plots = window().distribution().plotView();
    QTest::mouseMove(
        window().windowHandle(),
        plots.mapTo(&window(), RotationMap::positionOf(Point(1, 0, -1).normalized(), plots.width()).toPoint()));
    QCOMPARE_GT(picture().preview.value().linear().col(2).dot(Point(1, 0, -1).normalized()), std::cos(radians(6)));
    Q_EMIT studio_->intents().selectVoxel(centreOf(broken));
    QVERIFY(settled());
    VERIFY_CONTAINS(dynamic_cast<const Remark&>(*window().distribution().plots()->rows[0][0]).reason(), "NaN");
  }
};

const bool kPickingTestRegistered = registerSuite<PickingTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "picking_test.moc"
