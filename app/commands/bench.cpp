#include <QImage>
#include <QPainter>

#include "app/commands/commands.h"
#include "app/qt_application.h"
#include "model/base/statistics.h"
#include "model/field/stored_field.h"
#include "model/group/wigner.h"
#include "model/symmetry/check.h"
#include "model/tasks/catalogue.h"
#include "render/plots/rotation_map.h"
#include "render/plots/voxel_plots.h"

namespace fourtran {
namespace {

/// Times `run` on each of `count` fresh inputs, after one more that warms it up.
template <class Make, class Run>
double medianMilliseconds(int count, Make makeInput, Run run) {
  std::vector<double> times;
  for (int index = 0; index <= count; ++index) {
    const auto input = makeInput();
    const Stopwatch stopwatch;
    run(input);
    if (index > 0) times.push_back(stopwatch.milliseconds());
  }
  return median(times);
}

StoredField randomField(const Lattice& lattice, double scale, Random& random) {
  Rows<float> coefficients(lattice.cellCount(), wignerCount(4));
  for (float& value : coefficients.reshaped<Eigen::RowMajor>()) value = static_cast<float>(random.normal(scale));
  return {RotationGroup::so3(), lattice, std::move(coefficients)};
}

/// The median over `count` unseen scenes, on the slowest bundled task of one kind. `prepare` is not timed.
template <class Prepare, class Run>
double onSlowestTask(bool planar, int count, Prepare prepare, Run run) {
  double slowest = 0;
  for (const Task& task : bundledTasks()) {
    if (task.planar != planar) continue;
    const auto policy = loadPolicy(task.name).policy;
    std::uint64_t seed = 900'000;
    slowest = std::max(slowest, medianMilliseconds(
                                    count, [&] { return prepare(episodeScene(task, seed++)); },
                                    [&](const auto& input) { run(*policy, input); }));
  }
  return slowest;
}

/// From four cameras' points, or a height map's, to both refined poses and their heat.
template <bool Planar>
double timePickPlace() {
  return onSlowestTask(Planar, 20, observe,
                       [](const Policy& policy, const Observation& seen) { decide(policy, seen); });
}

double timeCheck() {
  return onSlowestTask(
      false, 3, [](Scene scene) { return scene; },
      [](const Policy& policy, const Scene& scene) { Check::of(policy, scene, {}); });
}

/// Every voxel's marginal over 4,608 rotations, for a dense field of band limit 4.
double timeFieldScan() {
  Random random(0);
  const StoredField field = randomField(Lattice::standard(), 1, random);
  const std::vector<Point> centres = Lattice::standard().centresOf(field.support(Level::Fine));
  return medianMilliseconds(3, [] { return 4; }, [&](int side) { field.summarise(Level::Fine, centres, side); });
}

/// Wigner-D matrices of degrees 0 to 6, for 4,608 fresh rotations.
double timeWignerTable() {
  Random random(0);
  const auto fresh = [&] {
    std::vector<Rotation> rotations(4608);
    for (Rotation& rotation : rotations) rotation = random.rotation();
    return rotations;
  };
  return medianMilliseconds(20, fresh,
                            [](const std::vector<Rotation>& rotations) { wignerTable<float>(rotations, 6); });
}

/// From fresh coefficients of band limit 4 to the pixels of a map 600 wide.
double timeMollweide() {
  const auto application = headlessApplication();
  Random random(0);
  QImage image(600, 420, QImage::Format_RGB32);
  return medianMilliseconds(
      20, [&] { return randomField({}, 0.25, random); },
      [&](const StoredField& field) {
        image.fill(Theme::dark().panel);
        QPainter painter(&image);
        RotationMap({RotationFunction::at(field, Level::Fine, Point::Zero())}).paint(painter, image.width(), {});
      });
}

/// As the window does it: from a voxel near a trained policy's place to the pixels of its map.
double timeVoxelChange() {
  const auto application = headlessApplication();
  const Task& task = bundledTasks().front();
  const Scene scene = episodeScene(task, 900'000);
  const auto answer = std::make_shared<const Answer>(scene, decide(*loadPolicy(task.name).policy, observe(scene)));
  Random random(0);
  QImage image(600, 420, QImage::Format_RGB32);
  return medianMilliseconds(
      40,
      [&] {
        return Spot{answer, Phase::Place,
                    answer->decision.choice(Phase::Place)->position() + random.normalVector(0.01)};
      },
      [&](const Spot& spot) {
        image.fill(Theme::dark().panel);
        QPainter painter(&image);
        VoxelPlots::of({spot}, {}, std::array{PlotKind::Map}).rows[0][0]->paint(painter, image.width(), {});
      });
}

}  // namespace

Command addBench(CLI::App& app) {
  static const std::map<std::string, double (*)()> jobs{
      {"pick_place", timePickPlace<false>}, {"planar_pick_place", timePickPlace<true>}, {"check", timeCheck},
      {"field_scan", timeFieldScan},        {"wigner_table", timeWignerTable},          {"mollweide", timeMollweide},
      {"voxel_change", timeVoxelChange}};
  const auto chosen = std::make_shared<std::vector<std::string>>();
  app.add_subcommand("bench", "Print the median milliseconds of each job")
      ->add_option("JOB", *chosen, "By default, all")
      ->check(CLI::IsMember(jobs));
  return [chosen] {
    Json medians;
    for (const auto& [name, time] : jobs) {
      if (chosen->empty() || std::ranges::count(*chosen, name) > 0) medians[name] = time();
    }
    return medians;
  };
}

}  // namespace fourtran
