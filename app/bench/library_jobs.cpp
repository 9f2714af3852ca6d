#include <QImage>
#include <QPainter>

#include "app/bench/benchmarks.h"
#include "app/policies.h"
#include "app/qt_application.h"
#include "model/base/parallel.h"
#include "model/base/peak.h"
#include "model/field/grid_synthesis.h"
#include "model/field/stored_field.h"
#include "model/group/wigner.h"
#include "model/policy/correlation.h"
#include "model/policy/tensors.h"
#include "model/symmetry/check.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/layout.h"
#include "render/plots/rotation_map.h"
#include "render/plots/voxel_plots.h"

namespace fourtran {
namespace {

StoredField randomField(const Lattice& lattice, double scale, Random& random, int degree = 4) {
  Rows<float> coefficients(lattice.cellCount(), wignerCount(degree));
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
    std::uint64_t seed = kFirstBenchSeed;
    slowest = std::max(slowest, medianMilliseconds(
                                    count, [&] { return prepare(episodeScene(task, seed++)); },
                                    [&](const auto& input) { run(*policy, input); }));
  }
  return slowest;
}

/// From four cameras' points, or a height map's, to both refined poses and their heat.
double pickPlaceMilliseconds(bool planar) {
  return onSlowestTask(planar, 20, observe,
                       [](const Policy& policy, const Observation& seen) { decide(policy, seen); });
}

double scanMilliseconds(const Lattice& lattice, int degree) {
  Random random(0);
  const StoredField field = randomField(lattice, 1, random, degree);
  const std::vector<Point> centres = lattice.centresOf(field.support(Level::Fine));
  return medianMilliseconds(3, [] { return 4; }, [&](int side) { field.summarise(Level::Fine, centres, side); });
}

/// How often a site is within reach of a query.
double pairsWithin(const Sites& sites, Points queries, double reach) {
  double pairs = 0;
  for (const Point& query : queries) {
    pairs += static_cast<double>(std::ranges::count_if(
        sites.points, [&](const Point& site) { return (site - query).squaredNorm() < reach * reach; }));
  }
  return pairs;
}

}  // namespace

Json benchPickPlace() {
  return pickPlaceMilliseconds(false);
}

Json benchPlanarPickPlace() {
  return pickPlaceMilliseconds(true);
}

Json benchCheck() {
  return onSlowestTask(
      false, 3, [](Scene scene) { return scene; },
      [](const Policy& policy, const Scene& scene) { Check::of(policy, scene, {}); });
}

/// Every voxel's marginal over 4,608 rotations, for a dense field of band limit 4.
Json benchFieldScan() {
  return scanMilliseconds(Lattice::standard(), 4);
}

/// Wigner-D matrices of degrees 0 to 6, for 4,608 fresh rotations.
Json benchWignerTable() {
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
Json benchMollweide() {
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
Json benchVoxelChange() {
  const auto application = headlessApplication();
  const Task& task = bundledTasks().front();
  const Scene scene = episodeScene(task, kFirstBenchSeed);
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

/// The scan of a field of 32³ voxels.
Json benchBandLimits() {
  Json times;
  for (int degree = 2; degree <= 12; degree += 2)
    times[std::format("degree_{}_ms", degree)] = scanMilliseconds({.size = Cell::Constant(32)}, degree);
  return times;
}

/// The two operators are timed on the pick field of a scene. Only the products that a pair within reach needs are
/// counted: no search, harmonic or idle lane. Bytes are what must be read and written once.
Json benchRoofline() {
  const double peak = peakGigaflops();
  Json figures{{"peak_gflops", peak}, {"peak_gb_per_s", peakGigabytesPerSecond()}};
  const auto add = [&](const char* name, double operations, double floats, double milliseconds) {
    figures[name] = {{"gflop", operations / 1e9},
                     {"megabytes", 4 * floats / 1e6},
                     {"ms", milliseconds},
                     {"share_of_peak", operations / 1e6 / milliseconds / peak}};
  };
  const auto timed = [](const auto& run) { return medianMilliseconds(5, [] { return 0; }, [&](int) { run(); }); };
  const auto percept =
      loadPolicy("stack-wine").policy->perceive(observe(episodeScene(taskNamed("stack-wine"), kFirstBenchSeed)), {});
  const auto field = std::dynamic_pointer_cast<const CorrelationField>(percept->pickField());
  const Sites& sites = *field->features().sites;
  const Rows<float> features = toRows(field->features().values);
  const auto inputs = static_cast<double>(features.size() + sites.coordinates.size());
  constexpr int kShellsTouched = 3;

  const MomentBasis fine = field->basis(Level::Fine);
  Rows<float> moments(fine.harmonics() * std::ssize(sites.points), fine.width());
  add("moment_operator",
      2 * pairsWithin(sites, sites.points, fine.radius) * fine.harmonics() * kShellsTouched * kChannels,
      inputs + static_cast<double>(moments.size()),
      timed([&] { applyMoments(fine, sites, sites.points, features.data(), moments.data()); }));

  const MomentBasis coarse = field->basis(Level::Coarse);
  const std::vector<Point> cells = field->lattice(Level::Coarse).centresOf(field->support(Level::Coarse));
  const int coefficients = wignerCount(coarse.degree);
  add("fused_correlation",
      2 * pairsWithin(sites, cells, coarse.radius) * (coefficients + kShellsTouched * coarse.harmonics()),
      inputs + 1.0 * coefficients * countOf(cells), timed([&] {
        parallelChunks(countOf(cells), 288, [&](int begin, int end) {
          field->coefficients(Level::Coarse, Points(cells).subspan(begin, end - begin));
        });
      }));

  const double voxels = Lattice::standard().cellCount();
  add("field_scan", voxels * GridSynthesis::shared(RotationGroup::so3(), 4, 4).operations(),
      voxels * (wignerCount(4) + 4), scanMilliseconds(Lattice::standard(), 4));
  return figures;
}

}  // namespace fourtran
