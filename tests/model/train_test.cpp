#include "model/field/search.h"
#include "model/field/stored_field.h"
#include "model/policy/fourier_transporter.h"
#include "model/policy/tensors.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/evaluation.h"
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

  void sameSeedGivesSameWeightsHoweverItIsPaused() {
    const auto demonstrations = cameraDemonstrations(2);
    Trainer whole(demonstrations, 12, 5);
    Trainer paused(demonstrations, 12, 5);
    Trainer other(demonstrations, 12, 6);
    whole.advance(100);
    other.advance(100);
    while (!paused.finished()) paused.advance(5);
    QVERIFY(whole.checkpoint().weights == paused.checkpoint().weights);
    QVERIFY(whole.checkpoint().weights != other.checkpoint().weights);
  }

  void briefTrainingSolvesUnseenScenes() {
    const Task& task = taskNamed("place-cups");
    Trainer trainer(cameraDemonstrations(10), 1000, 1);
    trainer.advance(1000);
    const auto policy = makeFourierTransporter(trainer.checkpoint());
    int successes = 0;
    for (int seed = 400; seed < 410; ++seed) {
      const Scene scene = episodeScene(task, seed);
      successes += static_cast<int>(judge(task, scene, posesOf(decide(*policy, observe(scene)))).success());
    }
    QCOMPARE_GE(successes, 8);
  }

  void posesInAnotherFrameAreRefused() {
    auto demonstrations = cameraDemonstrations(2);
    demonstrations[1][0].pick.translation() *= 1000;
    VERIFY_CONTAINS(refusalOf([&] { const Trainer trainer(demonstrations, 1, 0); }), "demonstration 2 has no point");
  }
};

const bool kTrainTestRegistered = registerSuite<TrainTest>(__FILE__);

}  // namespace fourtran

#include "train_test.moc"
