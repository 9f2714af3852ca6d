#include <QProcess>
#include <QTemporaryDir>

#include "app/bench/benchmarks.h"
#include "app/qt_application.h"
#include "model/base/random.h"
#include "model/group/wigner.h"
#include "model/io/arrays/npy.h"
#include "model/io/data/cloud_file.h"
#include "model/scene/loft.h"

namespace fourtran {
namespace {

struct Cost {
  double seconds = 0;
  double megabytes = 0;

  Json json() const { return {{"seconds", seconds}, {"megabytes", megabytes}}; }
};

/// A folder for inputs, and for the settings of the program that is run on them.
class Bench {
 public:
  Path operator/(const char* name) const { return folder_.filePath(name).toStdString(); }

  /// From its start to its exit. Its memory is the peak that was resident when it was last looked at.
  Cost run(const QStringList& words) const {
    QProcess child;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_CONFIG_HOME", folder_.path());
    child.setProcessEnvironment(environment);
    child.setWorkingDirectory(folder_.path());
    Cost cost;
    const Stopwatch stopwatch;
    child.start(QCoreApplication::applicationFilePath(), words);
    while (!child.waitForFinished(10) && child.state() != QProcess::NotRunning) {
      QFile status(QString("/proc/%1/status").arg(child.processId()));
      const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
      cost.megabytes = std::max(cost.megabytes, text.section("VmHWM:", 1).section("kB", 0, 0).toDouble() * 1024 / 1e6);
    }
    cost.seconds = stopwatch.milliseconds() / 1000;
    if (child.error() == QProcess::FailedToStart) throw InputError(child.errorString().toStdString());
    if (child.exitStatus() != QProcess::NormalExit || child.exitCode() != 0)
      throw InputError(child.readAllStandardError().trimmed().toStdString());
    return cost;
  }

  Cost median(int runs, const QStringList& words) const {
    std::vector<Cost> costs(runs);
    for (Cost& cost : costs) cost = run(words);
    std::ranges::sort(costs, {}, &Cost::seconds);
    return costs[runs / 2];
  }

 private:
  QtApplication<QCoreApplication> application_;
  QTemporaryDir folder_;
};

/// A noisy scan of a table that is crowded with so many balls.
void writeClutteredScan(const Path& path, int points, int balls) {
  Random random(kFirstBenchSeed);
  Cloud cloud;
  for (int index = 0; index < points; ++index) {
    const int ball = index / 2 % balls;
    const Point centre(0.1 * (ball % 5) - 0.2, 0.1 * (ball / 5 % 8) - 0.35, 0.05);  // NOLINT(bugprone-integer-division)
    const Point onBall = centre + 0.035 * random.normalVector(1).normalized();
    const Point onTable(random.uniform(-0.3, 0.3), random.uniform(-0.42, 0.42), 0);
    cloud.add((index % 2 == 0 ? onBall : onTable) + random.normalVector(0.0005),
              index % 2 == 0 ? Color(Eigen::Vector3d(0.5 + 0.45 * (40 * centre.array() + 1).sin()).cast<float>())
                             : Color::Constant(0.5F));
  }
  writeCloudFile(path, {std::move(cloud)});
}

/// A vase, as a binary STL.
void writeVase(const Path& path, int triangles) {
  const int side = qRound(std::sqrt(triangles / 2.0));
  std::vector<Loop> loops;
  for (int ring = 0; ring <= side; ++ring)
    loops.push_back(circle(side, 0.04 + 0.01 * std::sin(9.0 * ring / side), 0.12 * ring / side));
  const Mesh mesh = Loft().skin(loops, Color::Ones()).mesh();
  std::string bytes(80, ' ');
  const auto append = [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof(value)); };
  append(static_cast<std::uint32_t>(mesh.triangles.size()));
  for (const Eigen::Vector3i& corners : mesh.triangles) {
    append(std::array<float, 3>{});
    for (const int corner : corners) append(Eigen::Vector3f(mesh.vertices.points[corner].cast<float>()));
    append(std::uint16_t{0});
  }
  writeFile(path, bytes);
}

/// Noise at band limit 2, as an `.npy`.
void writeDenseField(const Path& path, int side) {
  Random random(kFirstBenchSeed);
  std::vector<float> values(std::size_t{wignerCount(2)} * side * side * side);
  for (float& value : values) value = static_cast<float>(random.uniform(-1, 1));
  writeFile(path, npyHeader("<f4", {wignerCount(2), side, side, side})
                      .append(reinterpret_cast<const char*>(values.data()), sizeof(float) * values.size()));
}

}  // namespace

Json benchLaunch() {
  return Bench().median(5, {"--quit-when-drawn"}).json();
}

Json benchTraining() {
  return Bench().run({"train", "--task", "place-cups", "--demos", "10", "-o", "trained.safetensors"}).json();
}

Json benchLargeInputs() {
  const Bench bench;
  Json figures;
  const auto add = [&](const char* name, const char* file, const char* options, const auto& writeSmall,
                       const auto& writeLarge) {
    const QStringList words = QProcess::splitCommand(QString("infer %1 %2").arg(file, options));
    writeSmall(bench / file);
    const Cost small = bench.median(3, words);
    writeLarge(bench / file);
    const Cost large = bench.median(3, words);
    figures[name] = {{"tenth", small.json()},
                     {"whole", large.json()},
                     {"time_ratio", large.seconds / small.seconds},
                     {"memory_ratio", large.megabytes / small.megabytes}};
  };
  const auto scan = [](int points, int balls) { return std::bind_back(writeClutteredScan, points, balls); };
  add("five_million_points", "scan.npz", "-c place-cups", scan(500'000, 20), scan(5'000'000, 20));
  add("forty_objects", "scan.npz", "-c place-cups", scan(400'000, 4), scan(400'000, 40));
  add("million_triangles", "vase.stl", "place-cups", std::bind_back(writeVase, 100'000),
      std::bind_back(writeVase, 1'000'000));
  add("grid_of_128", "field.npy",
      "--convention e3nn --coefficients first --axes=x,y,z --voxel-size 0.01 --origin 0,0,0",
      std::bind_back(writeDenseField, 59), std::bind_back(writeDenseField, 128));
  return figures;
}

}  // namespace fourtran
