#include "model/base/random.h"
#include "model/group/harmonics.h"
#include "model/group/rotation_group.h"
#include "model/group/wigner.h"
#include "model/io/files.h"
#include "model/io/json_fields.h"
#include "tests/support/suite.h"

namespace fourtran {

class GroupTest : public QObject {
  Q_OBJECT

  static constexpr double kTolerance = 1e-10;

  static Eigen::VectorXd vectorOf(const Json& list) {
    const std::vector<double> values = list;
    return Eigen::VectorXd::Map(values.data(), countOf(values));
  }

  static Eigen::MatrixXd matrixOf(const Json& rows) {
    Eigen::MatrixXd matrix(rows.size(), rows.size());
    for (int row = 0; row < matrix.rows(); ++row) matrix.row(row) = vectorOf(rows[row]);
    return matrix;
  }

  /// Applies `change(block, l)` to each degree's block of a signal of band limit 3.
  template <class Change>
  static Eigen::VectorXd mapBlocks(const Json& list, Change change) {
    Eigen::VectorXd coefficients = vectorOf(list);
    for (int l = 0; l <= 3; ++l) {
      auto block = Rows<double>::Map(&coefficients[wignerOffset(l)], 2 * l + 1, 2 * l + 1);
      block = Rows<double>(change(Rows<double>(block), l));
    }
    return coefficients;
  }

  static Eigen::VectorXd fromEscnn(const Json& list) {
    return mapBlocks(list, [](const Rows<double>& block, int) { return Rows<double>(block.transpose()); });
  }

  static Eigen::VectorXd fromE3nn(const Json& list) {
    const auto q = wignerMatrices(Rotation{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, 3);
    return mapBlocks(list,
                     [&](const Rows<double>& block, int l) { return Rows<double>(q[l] * block * q[l].transpose()); });
  }

  /// With the inputs that Euler angles find hard.
  static std::vector<Rotation> hardRotations() {
    Random random(1);
    return {Rotation::Identity(),         turnY(1e-5),       turnX(kPi),
            turnY(kPi - 1e-9) * turnZ(1), random.rotation(), random.rotation()};
  }

  static Eigen::VectorXd randomCoefficients(int count) {
    Random random(2);
    return Eigen::VectorXd::NullaryExpr(count, [&] { return random.normal(); });
  }

  std::vector<Rotation> signalRotations() const {
    std::vector<Rotation> rotations;
    for (const Json& rows : reference_["signal"]["rotations"]) rotations.emplace_back(matrixOf(rows));
    return rotations;
  }

  const Json reference_ = parseJson(readFile(testData("so3_reference.json")));
  const RotationGroup& so3_ = RotationGroup::so3();

 private Q_SLOTS:
  void wignerMatchesEscnn() {
    QCOMPARE(reference_["wigner"].size(), 8);
    for (const Json& entry : reference_["wigner"]) {
      const auto matrices = wignerMatrices(matrixOf(entry["matrix"]), 6);
      for (int l = 0; l <= 6; ++l) QCOMPARE_LT(largestGap(matrices[l], matrixOf(entry["escnn"][l])), kTolerance);
    }
    const Json& high = reference_["high_degree"];
    QCOMPARE_LT(largestGap(wignerMatrices(matrixOf(high["matrix"]), 12)[12], matrixOf(high["escnn"])), kTolerance);
  }

  void harmonicsMatchE3nn() {
    QCOMPARE(reference_["harmonics"].size(), 6);
    for (const Json& entry : reference_["harmonics"]) {
      const Eigen::VectorXd at = vectorOf(entry["direction"]);
      // e3nn's pole is y.
      const Eigen::VectorXd ours = realHarmonics({at[2], at[0], at[1]}, 6);
      for (int l = 0; l <= 6; ++l) {
        QCOMPARE_LT(largestGap(ours.segment(harmonicCount(l - 1), 2 * l + 1), vectorOf(entry["e3nn"][l])), kTolerance);
      }
    }
  }

  void transformAndLeftTranslationMatchEscnn() {
    const Json& signal = reference_["signal"]["escnn"];
    const Eigen::VectorXd coefficients = fromEscnn(signal["coefficients"]);
    QCOMPARE_LT(largestGap(so3_.synthesise(coefficients, signalRotations()), vectorOf(signal["values"])), kTolerance);
    const Rotation turn = matrixOf(reference_["signal"]["translation"]);
    QCOMPARE_LT(
        largestGap(so3_.translated(coefficients, turn, Rotation::Identity()), fromEscnn(signal["left_translated"])),
        kTolerance);
  }

  void rightTranslationMatchesE3nn() {
    const Json& signal = reference_["signal"]["e3nn"];
    const Eigen::VectorXd coefficients = fromE3nn(signal["coefficients"]);
    QCOMPARE_LT(largestGap(so3_.synthesise(coefficients, signalRotations()), vectorOf(signal["values"])), kTolerance);
    // e3nn's own action moves a peak from R to R g⁻¹.
    const Rotation turn = matrixOf(reference_["signal"]["translation"]);
    const Eigen::VectorXd moved = so3_.translated(coefficients, Rotation::Identity(), turn.transpose());
    QCOMPARE_LT(largestGap(so3_.synthesise(moved, signalRotations()), vectorOf(signal["library_action_values"])),
                kTolerance);
  }

  void wignerIsARepresentationThatTurnsHarmonics() {
    const Point direction = Point(1, -2, 3).normalized();
    for (const Rotation& a : hardRotations()) {
      const auto ofA = wignerMatrices(a, kMaxDegree);
      const Eigen::Index side = ofA.back().rows();
      QCOMPARE_LT(largestGap(ofA.back() * realHarmonics(direction, kMaxDegree).tail(side),
                             realHarmonics(a * direction, kMaxDegree).tail(side)),
                  kTolerance);
      for (const Rotation& b : hardRotations()) {
        QCOMPARE_LT(
            largestGap(ofA.back() * wignerMatrices(b, kMaxDegree).back(), wignerMatrices(a * b, kMaxDegree).back()),
            kTolerance);
      }
    }
  }

  void singlePrecisionTableAgreesWithDouble() {
    const auto rotations = RotationGrid::equalVolume(2).rotations();
    QCOMPARE_LT(largestGap(wignerTable<float>(rotations, 6).cast<double>(), wignerTable<double>(rotations, 6)), 2e-5);
  }

  void analysisUndoesSynthesis() {
    for (const RotationGroup* group : {&so3_, &RotationGroup::so2()}) {
      const Eigen::VectorXd coefficients = randomCoefficients(group->coefficientCount(12));
      const RotationGrid grid = group->exactGrid(24);
      QCOMPARE_LT(largestGap(group->analyse(group->synthesise(coefficients, grid.rotations()), grid, 12), coefficients),
                  kTolerance);
    }
  }

  void planarTranslationMovesValues() {
    const RotationGroup& so2 = RotationGroup::so2();
    const Eigen::VectorXd coefficients = randomCoefficients(9);
    QCOMPARE_LT(largestGap(so2.synthesise(so2.translated(coefficients, turnZ(0.4), turnZ(0.3)), std::array{turnZ(1.7)}),
                           so2.synthesise(coefficients, std::array{turnZ(1.0)})),
                kTolerance);
  }

  void equalVolumeGridFollowsTheHaarMeasure() {
    const RotationGrid grid = RotationGrid::equalVolume(8);
    QCOMPARE(grid.size(), 36864);
    for (const Rotation& centre : hardRotations()) {
      const auto near = std::ranges::count_if(
          grid.rotations(), [&](const Rotation& other) { return radiansBetween(centre, other) < 1.2; });
      QCOMPARE_LT(std::abs(static_cast<double>(near) / grid.size() / ((1.2 - std::sin(1.2)) / kPi) - 1), 0.03);
    }
  }

  void cubeRotationsAreAGroupOf24() {
    const auto cube = cubeRotations();
    QCOMPARE(cube.size(), 24);
    for (const Rotation& a : cube) {
      QCOMPARE(a.determinant(), 1.0);
      for (const Rotation& b : cube) QCOMPARE(std::ranges::count(cube, Rotation(a * b)), 1);
    }
  }

  void anglesSurviveARoundTrip() {
    for (const Rotation& rotation : hardRotations()) {
      QCOMPARE_LT(largestGap(rotationFromRollPitchYaw(rollPitchYaw(rotation)), rotation), kTolerance);
      for (const double angle : {0.0, 1e-9, 1.0, kPi}) {
        QCOMPARE_LT(std::abs(radiansBetween(rotation, rotation * turnX(angle)) - angle), 1e-12);
      }
    }
  }

  void matrixThatIsNoPoseIsRefused() {
    VERIFY_CONTAINS(refusalOf([] { poseFromMatrix(Eigen::Vector4d(2, 1, 1, 1).asDiagonal()); }), "scales");
    VERIFY_CONTAINS(refusalOf([] { poseFromMatrix(Eigen::Vector4d(-1, 1, 1, 1).asDiagonal()); }), "mirrors");
    VERIFY_CONTAINS(refusalOf([] { poseFromMatrix(poseOf({1, 2, 3}).matrix().transpose()); }), "transposed");
  }
};

const bool kGroupTestRegistered = registerSuite<GroupTest>(__FILE__);

}  // namespace fourtran

#include "group_test.moc"
