#include "model/field/search.h"
#include "model/field/stored_field.h"
#include "model/policy/fourier_transporter.h"
#include "model/policy/tensors.h"
#include "model/symmetry/part.h"
#include "model/tasks/evaluation.h"
#include "model/train/augment.h"
#include "model/train/lessons.h"
#include "model/train/optimiser.h"
#include "model/train/pose_loss.h"
#include "model/train/trainer.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"

namespace fourtran {

class TrainTest : public QObject {
  Q_OBJECT

  static constexpr PoseGap kWidth{0.006, radians(10)};

  static std::vector<Demonstration> cameraDemonstrations(int count) {
    return demonstrate(taskNamed("place-cups"), count, 1, std::array{Sensing::Cameras});
  }

 private Q_SLOTS:
  void lossIsTheDivergenceOfTwoNormalsInEitherGroup() {
    for (const RotationGroup* group : {&RotationGroup::so2(), &RotationGroup::so3()}) {
      Random random(10);
      const Action label{{0.1, 0.2, 0}, turnZ(2)};
      const auto meanLoss = [&](double widening) {
        double sum = 0;
        for (int draw = 0; draw < 200; ++draw) {
          const PoseSamples samples = drawPoseSamples(*group, label, {}, {}, random);
          const Eigen::VectorXf across =
              (samples.positions.distances / static_cast<float>(widening * kWidth.metres)).square();
          const Eigen::RowVectorXf around =
              (samples.rotations.distances / static_cast<float>(widening * kWidth.radians)).square();
          const Rows<float> scores = 50 - (across.replicate(1, around.size()).rowwise() + around).array() / 2;
          sum += poseLoss(toTensor(scores), samples, kWidth, 0).item<double>();
        }
        return sum / 200;
      };
      const auto dimensions = static_cast<double>(group->shiftAxes().size() + group->turnAxes().size());
      QCOMPARE_LT(std::abs(meanLoss(1)), 1e-3);
      const double expected = dimensions * (std::log(1.5) + (1 / (1.5 * 1.5) - 1) / 2);
      QCOMPARE_LT(std::abs(meanLoss(1.5) / expected - 1), 0.1);
    }
  }

  void descendingTheLossPlantsAPeakThatSearchFindsInThePlane() {
    const RotationGroup& group = RotationGroup::so2();
    const Action label{{0.013, -0.027, 0}, turnZ(2.2)};
    const Lattice lattice{Point::Zero(), {16, 20, 1}, 0.01};
    const int count = group.coefficientCount(4);
    Rows<float> coefficients = Rows<float>::Zero(lattice.cellCount(), count);
    Random random(11);
    std::vector<Action> rivals;
    for (int step = 0; step < 400; ++step) {
      const PoseSamples samples = drawPoseSamples(group, label, rivals, {}, random);
      // Each position reads the cells around it, through a normal kernel.
      const Rows<float> reading = Rows<float>::NullaryExpr(
          countOf(samples.positions.values), lattice.cellCount(), [&](Eigen::Index row, Eigen::Index cell) {
            const Point offset =
                samples.positions.values[row] - lattice.centreOf(lattice.cellOf(static_cast<int>(cell)));
            return static_cast<float>(std::exp(-std::min(offset.squaredNorm() / 4e-4, 20.0)) / 4);
          });
      const at::Tensor parameters = toTensor(coefficients).requires_grad_();
      const at::Tensor scores =
          toTensor(reading).mm(parameters).mm(toTensor(group.basis(samples.rotations.values, 4)).t());
      poseLoss(scores, samples, kWidth, 0).backward();
      coefficients -= (1 - static_cast<float>(step) / 400) * toRows(parameters.grad());
      rivals = findRivals(samples, toRows(scores.detach()));
    }
    const StoredField field(group, lattice, coefficients);
    VERIFY_POSE_NEAR(search(field, computeHeat(field)).front().pose(), label.pose(), 5.0, 2.0);
  }

  void rivalsFindASharpFalsePeak() {
    const Action label{{0, 0.06, 0}, turnZ(1), 30};
    const Action impostor{{0.01, -0.05, 0.02}, turnX(2), 30};
    const PlantedField field(RotationGroup::so3(), {label, impostor});
    Random random(12);
    std::vector<Action> rivals;
    for (int visit = 0; visit < 30; ++visit) {
      const PoseSamples samples =
          drawPoseSamples(field.group(), label, rivals, std::vector<Point>(32, Point::Zero()), random);
      rivals = findRivals(samples, field.scores(Level::Fine, samples.positions.values, samples.rotations.values));
    }
    VERIFY_POSE_NEAR(std::ranges::max(rivals, {}, &Action::score).pose(), impostor.pose(), 10.0, 12.0);
  }

  void slopeLossIsTheOffsetOfANormalPeak() {
    const Action label{{0.1, 0.2, 0}, turnZ(2)};
    const Stencil stencil = Stencil::around(RotationGroup::so3(), label, kWidth);
    const auto lossWithPeakAt = [&](const Point& position, const Rotation& rotation) {
      const Rows<float> scores = Rows<float>::NullaryExpr(7, 7, [&](Eigen::Index row, Eigen::Index column) {
        return static_cast<float>(-std::pow((stencil.positions[row] - position).norm() / kWidth.metres, 2) / 2 -
                                  std::pow(radiansBetween(stencil.rotations[column], rotation) / kWidth.radians, 2) /
                                      2);
      });
      return slopeLoss(toTensor(scores)).item<double>();
    };
    QCOMPARE_LT(lossWithPeakAt(label.position, label.rotation), 1e-6);
    QCOMPARE_LT(std::abs(lossWithPeakAt(label.position + Point(0.0003, 0, 0), label.rotation) / 0.0025 - 1), 0.02);
    QCOMPARE_LT(std::abs(lossWithPeakAt(label.position, turnX(radians(0.5)) * label.rotation) / 0.0025 - 1), 0.02);
  }

  void optimiserSolvesAnIllConditionedProblem() {
    Random random(4);
    // Its curvatures span nearly three powers of ten, along no axis.
    const at::Tensor mixing = toTensor((Eigen::Vector3d(1, 0.2, 0.04).asDiagonal() * random.rotation()).cast<float>());
    const at::Tensor wanted = randomTensor({3, 2}, 1, random);
    const at::Tensor value = randomTensor({3, 2}, 1, random).requires_grad_();
    Optimiser optimiser({{"value", value}});
    for (int step = 0; step < 3000; ++step) {
      optimiser.descend(mixing.mm(value.sub(wanted)).square().sum(), 0.05 * (1 - step / 3000.0));
    }
    QCOMPARE_LT(value.sub(wanted).norm().item<double>(), 0.02);
  }

  void pointsAndPosesAloneTellTheObjectFromItsTarget() {
    const Task& task = taskNamed("stack-blocks");
    const DemonstratedStep second = demonstrate(task, 1, 3, std::array{Sensing::Cameras})[0][1];
    const Example example = Example::of(second, Architecture().voxelSize);
    const DividedView& view = example.views.front();
    QCOMPARE(view.others.size(), 6);
    QCOMPARE_LT((centroidOf(view.held.outline) - second.pick.translation()).norm(), 0.012);
    QCOMPARE_LT((centroidOf(view.target.outline) - second.place.translation()).head<2>().norm(), 0.012);
    QCOMPARE_LT((example.contact - second.pick.translation()).z(), -0.01);
  }

  void noLessonJoinsAnythingToTheHeldPiece() {
    const double voxelSize = Architecture().voxelSize;
    for (const char* name : {"stack-blocks", "put-plate"}) {
      const std::array examples{
          Example::of(demonstrate(taskNamed(name), 1, 3, std::array{Sensing::Whole})[0][0], voxelSize)};
      const Lessons lessons(examples, voxelSize, 0.15, false);
      Random random(5);
      for (int draw = 0; draw < 40; ++draw) {
        const Lesson lesson = lessons.draw(0, kPhases[draw % 2], Random(draw), random);
        const std::vector<Point> sites = binAtRandom(lesson.cloud, voxelSize, random).centroids;
        const Part own(examples[0].views[0].held.cloud.points);
        for (const int site : connectedPiece(sites, lesson.pick.translation(), 2 * voxelSize, 1)) {
          QCOMPARE_LT(own.distanceTo(sites[site]), 0.025);
        }
      }
    }
  }

  void sameSeedGivesSameWeightsHoweverItIsPausedOrResumed() {
    const auto demonstrations = cameraDemonstrations(2);
    const Recipe recipe{.steps = 32, .seed = 5};
    Trainer whole(demonstrations, recipe);
    Trainer paused(demonstrations, recipe);
    Trainer resumed(demonstrations, recipe);
    Trainer other(demonstrations, {.steps = 32, .seed = 6});
    whole.advance(100);
    other.advance(100);
    paused.advance(13);
    resumed.resume(paused.snapshot());
    QCOMPARE(resumed.stepsTaken(), 13);
    resumed.advance(100);
    while (!paused.finished()) paused.advance(5);
    QVERIFY(whole.checkpoint().weights == paused.checkpoint().weights);
    QVERIFY(whole.checkpoint().weights == resumed.checkpoint().weights);
    QVERIFY(whole.checkpoint().weights != other.checkpoint().weights);
    VERIFY_CONTAINS(refusalOf([&] { other.resume(whole.checkpoint()); }), "is missing");

    const Trainer carriedOn(cameraDemonstrations(3), {.steps = 10, .seed = 7}, &whole);
    QVERIFY(carriedOn.checkpoint().weights == whole.checkpoint().weights);
  }

  void briefTrainingSolvesUnseenScenes() {
    const Task& task = taskNamed("place-cups");
    Trainer trainer(cameraDemonstrations(10), {.steps = 1000, .seed = 1});
    trainer.advance(1000);
    const auto policy = makeFourierTransporter(trainer.checkpoint());
    int successes = 0;
    for (int seed = 400; seed < 410; ++seed) {
      successes += static_cast<int>(rollOut(task, episodeScene(task, seed), seed, *policy).success());
    }
    QCOMPARE_GE(successes, 8);
  }

  void demonstrationsThatShowNothingAreRefused() {
    auto demonstrations = cameraDemonstrations(2);
    demonstrations[1][0].pick.translation() *= 1000;
    VERIFY_CONTAINS(refusalOf([&] { const Trainer trainer(demonstrations, {}); }), "demonstration 2 has no point");
    demonstrations = cameraDemonstrations(2);
    demonstrations[1][0].place.translation() *= 1000;
    demonstrations[1][0].origin = "b.npz";
    VERIFY_CONTAINS(refusalOf([&] { const Trainer trainer(demonstrations, {}); }), "b.npz places its object more than");
    Scene lone = episodeScene(taskNamed("place-cups"), 1);
    lone.objects.resize(1);
    demonstrations[1][0] = recordStep(lone, {lone.objects[0].pose, Pose::Identity()}, std::array{Sensing::Whole});
    VERIFY_CONTAINS(refusalOf([&] { const Trainer trainer(demonstrations, {}); }), "nothing to place on");
  }
};

const bool kTrainTestRegistered = registerSuite<TrainTest>(__FILE__);

}  // namespace fourtran

#include "train_test.moc"
