#include <ATen/ops/cat.h>

#include "model/base/statistics.h"
#include "model/field/search.h"
#include "model/field/stored_field.h"
#include "model/policy/fourier_transporter.h"
#include "model/policy/tensors.h"
#include "model/policy/trilateration.h"
#include "model/symmetry/part.h"
#include "model/tasks/evaluation.h"
#include "model/train/augment.h"
#include "model/train/lessons.h"
#include "model/train/optimiser.h"
#include "model/train/pose_loss.h"
#include "model/train/slope_loss.h"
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

  void slopeLossIsOfTheFieldsSlopeAndCountsPullsThatCancel() {
    const Architecture architecture;
    const MomentBasis basis = architecture.basis(Level::Fine);
    const Action label{{0.1, 0.2, 0}, turnZ(2)};
    Random random(3);
    const auto featuresAt = [](std::vector<Point> sites, const at::Tensor& values) {
      return Features{std::make_shared<const Sites>(std::move(sites)), values};
    };
    const Point offset(0.03, -0.02, 0.04);
    const at::Tensor value = randomTensor({1, kChannels}, 1, random);
    HeldAttempt held{featuresAt({{0.02, 0.05, -0.01}}, randomTensor({1, kChannels}, 1, random)), Point::Zero()};
    held.mixing = randomTensor({basis.degree + 1, basis.width(), basis.width()}, 0.1, random);
    const at::Tensor kernel =
        mixWithinDegrees(*basis.group, held.features.moments(basis, {&held.centre, 1}).squeeze(1), held.mixing);
    const auto lossOf = [&](const Features& scene) {
      return slopeLoss({{scene}, {kernel, kernel}, label}, held, basis, kWidth, random).item<double>();
    };

    const Features lone = featuresAt({label.position + offset}, value);
    const CorrelationField field(architecture, Lattice::standard(), lone, {kernel, kernel});
    double square = 0;
    for (int axis = 0; axis < 6; ++axis) {
      const auto scoreAt = [&](double way) {
        const Eigen::Vector<double, 6> step = way * Eigen::Vector<double, 6>::Unit(axis);
        const Point position = label.position + kWidth.metres * step.head<3>();
        const Rotation rotation = rotationFromVector(kWidth.radians * step.tail<3>()) * label.rotation;
        return field.scores(Level::Fine, {&position, 1}, {&rotation, 1})(0, 0);
      };
      square += std::pow((scoreAt(1) - scoreAt(-1)) / 2, 2);
    }
    // Each side is then one patch, which counts for a fifth.
    const double cost = 2 * (std::sqrt(square + 1.0 / 9) - 1.0 / 3) / 3;
    QCOMPARE_LT(std::abs(lossOf(lone) / (1.4 * cost) - 1), 1e-3);

    // Two sites that all but coincide, with opposite features, make no field. Each still pulls.
    const Features pair =
        featuresAt({label.position + offset, label.position + 1.0001 * offset}, at::cat({value, value.neg()}));
    QCOMPARE_LT(std::abs(std::max(lossOf(pair), lossOf(pair)) / (0.4 * cost) - 1), 0.01);
  }

  void rangesFindTheCentreOfAHalfSeenCup() {
    const Point centre(0.3, -0.1, 0.07);
    Surroundings half;
    for (int row = -7; row <= 7; ++row) {
      for (int column = 0; column < 14; ++column) {
        half.positions.emplace_back(centre + turnZ(kPi * column / 14) * Point(0.04, 0, 0.01 * row));
      }
    }
    const Eigen::VectorXf distances = Eigen::VectorXf::NullaryExpr(countOf(half.positions), [&](Eigen::Index site) {
      return (half.positions[site] - centre).cast<float>().norm();
    });
    half.areas = toTensor(Eigen::VectorXf::Ones(distances.size()));
    const Ranges ranges{toTensor(distances).squeeze(1), half.areas.squeeze(1).mul(-6)};
    const Point centroid = centroidOf(half.positions);
    QCOMPARE_GT((centroid - centre).norm(), 0.025);
    QCOMPARE_LT((ranges.centreOf(half, centroid) - centre).norm(), 0.001);
    QCOMPARE_LT(std::abs(ranges.lossAt(half, centre).item<double>() + 6), 1e-4);
    QCOMPARE_GT(ranges.lossAt(half, centroid).item<double>(), -3);
  }

  void simulatedCamerasDoNotSeeThroughAWall() {
    Random random(6);
    const auto shell = [&](double radius) {
      Cloud cloud;
      for (int point = 0; point < 4 * kPi * radius * radius / 4e-6; ++point) {
        cloud.add(radius * random.normalVector().normalized(), Color::Zero());
      }
      return cloud;
    };
    Cloud nested = shell(0.06);
    nested.append(shell(0.03));
    std::vector<double> hidden;
    for (int draw = 0; draw < 21; ++draw) {
      const Cloud seen = resensed(nested, 0.002, {}, random);
      hidden.push_back(inside(seen, std::array{Ball{Point::Zero(), 0.04}}).size());
    }
    // Some draws keep the whole surface on purpose.
    QCOMPARE_LE(median(hidden), 1);
  }

  void aSlenderTargetDoesNotStretchTheKernelToItsFoot() {
    Cloud cloud;
    for (int step = 0; step <= 100; ++step) {
      cloud.add({0, 0, 0.003 * step}, Color::Zero());
      cloud.add({0.0005 * step, 0, 0.3}, Color::Zero());
      cloud.add({0.2, 0.0004 * step, 0}, Color::Ones());
    }
    const Observation view(cloud, Lattice::around(cloud.points, 0.01));
    const Example example = Example::of({{view}, poseOf({0.2, 0.02, 0}), poseOf({0.06, 0, 0.3})}, {.voxelSize = 0.01});
    // Past the corner, and well short of the foot.
    QCOMPARE_GT(example.extentOfTarget, 0.06);
    QCOMPARE_LT(example.extentOfTarget, 0.15);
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
    const Example example = Example::of(second, {});
    const DividedView& view = example.views.front();
    QCOMPARE(view.others.size(), 6);
    QCOMPARE_LT((centroidOf(view.held.outline) - second.pick.translation()).norm(), 0.012);
    QCOMPARE_LT((centroidOf(view.target.outline) - second.place.translation()).head<2>().norm(), 0.012);
    QCOMPARE_LT((example.contact - second.pick.translation()).z(), -0.01);
  }

  void noLessonJoinsAnythingToTheHeldPiece() {
    const double voxelSize = Architecture().voxelSize;
    for (const char* name : {"stack-blocks", "put-plate"}) {
      const std::array examples{Example::of(demonstrate(taskNamed(name), 1, 3, std::array{Sensing::Whole})[0][0], {})};
      const Lessons lessons(examples, {.reach = 0.15}, false);
      Random random(5);
      for (int draw = 0; draw < 40; ++draw) {
        const Lesson lesson = lessons.draw(0, kPhases[draw % 2], Random(draw), random);
        const std::vector<Point> sites = binAtRandom(lesson.cloud, {}, random).centroids;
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

    const Checkpoint earlier = whole.checkpoint();
    const Trainer carriedOn(cameraDemonstrations(3), {.steps = 10, .seed = 7, .architecture = earlier.architecture},
                            &earlier.weights);
    const Weights taken = toWeights(carriedOn.checkpoint().weights);
    for (const auto& [name, tensor] : toWeights(earlier.weights)) {
      QCOMPARE_LT(taken.at(name).sub(tensor).norm().item<double>(), 1e-4 * tensor.norm().item<double>());
    }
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
