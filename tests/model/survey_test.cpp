#include "model/base/random.h"
#include "model/field/binned_field.h"
#include "model/field/rotation_function.h"
#include "model/inspect/alternatives.h"
#include "model/inspect/glyph_survey.h"
#include "model/inspect/heat_survey.h"
#include "model/inspect/label_check.h"
#include "tests/support/fixed_percept.h"
#include "tests/support/orientations.h"
#include "tests/support/suite.h"

namespace fourtran {

/// A whole field: its heat, its glyphs, its other actions, and how it treats a demonstration.
class SurveyTest : public QObject {
  Q_OBJECT

  static Lattice small() { return {Point::Zero(), {8, 10, 12}, 0.01}; }
  static Rows<float> zeros() { return Rows<float>::Zero(small().cellCount(), wignerCount(6)); }
  static std::shared_ptr<const ActionField> fieldOf(Rows<float> rows) {
    return std::make_shared<StoredField>(RotationGroup::so3(), small(), std::move(rows));
  }
  static Decision decisionOf(Rows<float> rows) { return decideOn(fieldOf(std::move(rows))); }

 private Q_SLOTS:
  void sharpPeaksInTwoVoxelsHaveTheirMass() {
    Random random(31);
    Rows<float> rows = zeros();
    rows.row(100) = peakAt(random.rotation(), 1);
    rows.row(700) = peakAt(random.rotation(), 1.5);
    rows(700, 0) += static_cast<float>(plainSums(rows.row(100), {}).logTotal - plainSums(rows.row(700), {}).logTotal +
                                       std::log(3.0 / 7));
    const Decision decision = decisionOf(rows);
    const HeatSurvey heat = HeatSurvey::of(decision.pick, {});
    QVERIFY(heat.cells.size() == 2 && heat.cells[0].centre == small().centreOf(small().cellOf(100)) &&
            !decision.pick.heat.estimated);
    QCOMPARE_LT(std::abs(std::exp(heat.cells[1].value) / 0.3 - 1), 0.01);
    QCOMPARE(HeatSurvey::of(decision.pick, {.mass = 0.5}).cells.size(), 1U);

    // A normal distribution's entropy and top, against the group's volume.
    const double top = 8 * kPi * kPi / std::pow(std::sqrt(2 * kPi) * radians(1), 3);
    QCOMPARE_LT(std::abs(HeatSurvey::of(decision.pick, {HeatMeasure::Entropy}).cells[0].value - (1.5 - std::log(top))),
                0.02);
    QCOMPARE_LT(std::abs(HeatSurvey::of(decision.pick, {HeatMeasure::Maximum}).cells[0].value - std::log(0.7 * top)),
                0.02);
  }

  void peaksOfEveryWidthHaveTheirMass() {
    Random random(32);
    Rows<float> rows = zeros();
    // In degrees: on either side of where each finer grid, and then the splitting of cells, takes over.
    const std::array widths{1.9, 2.05, 2.9, 3.05, 4.5};
    for (const auto& [index, width] : std::views::enumerate(widths)) {
      rows.row(100 * index) = peakAt(random.rotation(), width);
      rows(100 * index, 0) += static_cast<float>(30 - plainSums(rows.row(100 * index), {}).logTotal);
    }
    const Heat heat = decisionOf(rows).pick.heat;
    for (std::size_t index = 0; index < widths.size(); ++index)
      QCOMPARE_LT(std::abs(heat.logProbability[100 * index] + heat.logTotal - 30), 0.01);
  }

  void sharpPeakIsFoundBesideABroadVoxelThatScoresHigherOnTheGrid() {
    Rows<float> rows = zeros();
    rows.row(100) = peakAt(turnY(kPi), 1);
    const auto logTotal = static_cast<float>(plainSums(rows.row(100), {}).logTotal);
    rows.col(0).tail(300).setConstant(logTotal - std::log(300.0F));
    const Decision decision = decisionOf(rows);
    QCOMPARE_LT(std::abs(std::exp(decision.pick.heat.logProbability[100]) - 0.5), 0.005);
    VERIFY_POSE_NEAR(decision.pick.gripper(), poseOf(small().centreOf(small().cellOf(100)), turnY(kPi)), 1e-6, 0.1);
  }

  void maximumFindsANarrowPeakThatHoldsLittle() {
    Rows<float> rows = zeros();
    rows.row(100) = peakAt(turnX(1), 2);
    rows(700, 0) = static_cast<float>(plainSums(rows.row(100), {}).logTotal + 6);
    const Decision decision = decisionOf(rows);
    QCOMPARE(decision.pick.heat.cellAt(HeatSurvey::of(decision.pick, {}).cells.at(0).centre), 700);
    QCOMPARE(decision.pick.heat.cellAt(HeatSurvey::of(decision.pick, {HeatMeasure::Maximum}).cells.at(0).centre), 100);
  }

  void flatFieldHasNoHotCellsAndRoundGlyphs() {
    const Decision decision = decisionOf(zeros());
    for (const HeatMeasure measure : {HeatMeasure::Marginal, HeatMeasure::Maximum, HeatMeasure::Entropy}) {
      const HeatSurvey heat = HeatSurvey::of(decision.pick, {measure, 0.99, Slice{1, 0.02}});
      QVERIFY(heat.cells.empty() && heat.slice.size() == 96);
      for (const CellValue& cell : heat.slice) {
        QCOMPARE_LT(std::abs(cell.value - (measure == HeatMeasure::Entropy ? 0 : -std::log(960))), 1e-3);
        QCOMPARE_LT(std::abs(cell.centre.y() - 0.02), 0.0051);
      }
    }
    const GlyphSurvey glyphs = GlyphSurvey::of(decision.pick, {}, {});
    QCOMPARE(glyphs.glyphs.size(), 27U);
    for (const Glyph& glyph : glyphs.glyphs) QCOMPARE_LT((glyph.lobes.density - 1).abs().maxCoeff(), 1e-3F);
  }

  void voxelsOfNanAreNamedAndTheRestIsKept() {
    Rows<float> rows = zeros();
    rows.row(100) = bumpAt(turnX(1), 9);
    const Decision clean = decisionOf(rows);
    rows(small().indexOf({2, 3, 4}), 17) = NAN;
    rows(small().indexOf({5, 3, 9}), 0) = INFINITY;
    const Decision decision = decisionOf(rows);
    VERIFY_CONTAINS(QString::fromStdString(decision.notFiniteNote()), "2 voxels, from (2, 3, 4) to (5, 3, 9)");
    VERIFY_POSE_NEAR(decision.pick.gripper(), clean.pick.gripper(), 1e-6, 1e-3);
    const double lost = 2 * std::exp(clean.pick.heat.logProbability[0]);
    QCOMPARE_LT(
        std::abs(decision.pick.heat.logProbability[100] - clean.pick.heat.logProbability[100] + std::log(1 - lost)),
        1e-5);
    for (const HeatMeasure measure : {HeatMeasure::Marginal, HeatMeasure::Maximum, HeatMeasure::Entropy}) {
      const HeatSurvey heat = HeatSurvey::of(decision.pick, {measure, 0.99, Slice{1, small().centreOf({0, 3, 0}).y()}});
      QVERIFY(heat.notFinite.size() == 2 && std::isfinite(heat.range.low + heat.range.high));
      QCOMPARE(std::ranges::count(heat.slice, Heat::Status::NotFinite, &CellValue::status), 2);
    }

    Rows<float> logits = Rows<float>::Zero(small().cellCount(), 24);
    logits(5, 3) = NAN, logits(6, 3) = -INFINITY, logits(7, 3) = 4;
    const Decision binned = decideOn(std::make_shared<BinnedField>(VoxelArray::of(small(), logits), cubeRotations()));
    QVERIFY(binned.pick.heat.notFinite == std::vector{5} && binned.pick.heat.cellAt(binned.pick.position()) == 7);
    VERIFY_CONTAINS(refusalOf([&] { decisionOf(Rows<float>::Constant(960, 10, NAN)); }), "at every voxel");
  }

  void divergedFieldStillGivesEveryView() {
    Rows<float> rows = zeros();
    rows.row(100) = 1e11F * peakAt(turnX(1), 4);
    rows.row(200) = peakAt(turnX(1), 0.3);
    rows(200, 0) = 1e12F;
    rows(300, 40) = 1e37F;
    const Decision decision = decisionOf(rows);
    QVERIFY(decision.pick.heat.notFinite == std::vector{300} &&
            decision.pick.heat.cellAt(decision.pick.position()) == 100);
    QCOMPARE(GlyphSurvey::of(decision.pick, {}, {}).glyphs.size(), 1U);
    for (const int cell : {100, 200}) {
      const auto function =
          RotationFunction::at(*decision.pick.field, Level::Fine, small().centreOf(small().cellOf(cell)));
      QCOMPARE_LT(std::abs(function.converged().probabilities.cast<double>().sum() - 1), 1e-3);
    }
  }

  void alternativesAreOtherPeaksInOrder() {
    const Rotation centre = Random(32).rotation();
    Rows<float> rows = zeros();
    rows.row(100) = pairAt(centre, 8);
    rows.row(700) = pairAt(turnY(1), 8) + bumpAt(turnY(1), 1, 1);
    rows(700, 0) -= 1.4F;
    const std::vector<Alternative> actions = alternativesOf(decisionOf(rows).pick, 3);
    VERIFY_POSE_NEAR(actions.at(0).gripper, poseOf(small().centreOf(small().cellOf(100)), centre), 1e-6, 0.1);
    VERIFY_POSE_NEAR(actions.at(1).gripper, poseOf(small().centreOf(small().cellOf(700)), turnY(1)), 1e-6, 0.1);
    VERIFY_POSE_NEAR(actions.at(2).gripper, actions[0].gripper * poseOf(Point::Zero(), turnX(kPi)), 1e-6, 0.1);
    QCOMPARE_LT(std::abs(actions[2].nats + std::log(7.0 / 3)), 0.03);
  }

  void demonstrationSaysWhatMissed() {
    const Rotation centre = Random(33).rotation();
    Rows<float> rows = zeros();
    rows.row(100) = pairAt(centre, 3);
    const auto field = fieldOf(rows);
    Decision decision = decideOn(field, field);
    const Pose best = decision.pick.gripper();
    const Pose second = best * poseOf(Point::Zero(), turnX(kPi));
    const auto check = [&](Phase phase, const Pose& pick, const Pose& place) {
      return LabelCheck::of(decision, phase, {pick, place}).value();
    };
    using enum LabelCheck::Verdict;
    const LabelCheck near = check(Phase::Pick, best * poseOf({0.002, 0, 0}, turnZ(radians(3))), best);
    QVERIFY(near.verdict == Agrees && near.cellRank == 1 && near.cellProbability > 0.99);
    QCOMPARE_LT(std::abs(near.natsBelowBest - 0.5) + std::abs(degrees(near.error.radians) - 3), 0.05);
    const LabelCheck other = check(Phase::Pick, second, best);
    // In three dimensions, 36% of a normal distribution is within ln(7/3) nats of its top.
    QVERIFY(other.verdict == NetworkMissed && !other.fingersSwapped &&
            std::abs(other.likelierMass - 0.7 * 0.362) < 0.04);
    QVERIFY(check(Phase::Pick, best * poseOf(Point::Zero(), turnZ(kPi)), best).fingersSwapped);
    QVERIFY(check(Phase::Place, best, second).verdict == NetworkMissed);
    QVERIFY(check(Phase::Place, second, best).verdict == FollowsMissedPick);
    // Another grasp that moves the object in the same way.
    QVERIFY(check(Phase::Place, second, second).verdict == Agrees);
    QVERIFY(!check(Phase::Pick, poseOf({1, 0, 0}), best).scored);
    decision.pick.peaks = {{second.translation(), second.linear(), decision.pick.best().score - 0.85}};
    QVERIFY(check(Phase::Pick, best, best).verdict == SearchMissed);
  }
};

const bool kSurveyTestRegistered = registerSuite<SurveyTest>(__FILE__);

}  // namespace fourtran

#include "survey_test.moc"
