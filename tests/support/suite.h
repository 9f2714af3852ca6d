#pragma once

#include <QTemporaryDir>
#include <QTest>
#include <filesystem>
#include <map>
#include <ranges>

#include "model/base/error.h"
#include "model/group/pose.h"
#include "model/tasks/catalogue.h"

namespace fourtran {

enum class Needs : std::uint8_t { Nothing, Display };

struct Suite {
  std::function<std::unique_ptr<QObject>()> make;
  Needs needs;
};

/// By the name of the file that holds each.
inline std::map<std::string, Suite>& suites() {
  static std::map<std::string, Suite> registered;
  return registered;
}

template <class Test>
bool registerSuite(const char* file, Needs needs = Needs::Nothing) noexcept {
  return suites()
      .try_emplace(
          std::filesystem::path(file).stem().string(), [] { return std::make_unique<Test>(); }, needs)
      .second;
}

inline std::filesystem::path testData(const char* name) {
  return std::filesystem::path(FOURTRAN_SOURCE_DIR) / "tests" / "data" / name;
}

/// Other people's files, which are kept beside the checkout and may be absent.
inline std::filesystem::path sample(const char* name) {
  return std::filesystem::path(FOURTRAN_SOURCE_DIR).parent_path() / "shared" / "samples" / name;
}

/// A folder that is removed afterwards. Its name has a space and a letter outside ASCII, as users' do.
class Scratch {
 public:
  std::filesystem::path operator/(const char* name) const {
    return std::filesystem::path(folder_.path().toStdString()) / name;
  }

 private:
  QTemporaryDir folder_{QDir::temp().filePath("four trän-XXXXXX")};
};

inline QString text(const std::filesystem::path& path) {
  return QString::fromStdString(path.string());
}

/// The message of the InputError that `work` throws.
template <class Work>
QString refusalOf(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

template <class Actual, class Expected>
double largestGap(const Actual& actual, const Expected& expected) {
  return (actual - expected).cwiseAbs().template maxCoeff<Eigen::PropagateNaN>();
}

template <class Actual, class Expected>
double relativeGap(const Actual& actual, const Expected& expected) {
  return (actual - expected).norm() / expected.norm();
}

/// The bundled tasks in space whose object has no symmetry, so that its best grasp is one pose.
inline auto tasksWithOneAnswer() {
  return bundledTasks() |
         std::views::filter([](const Task& task) { return !task.planar && task.symmetry == ShapeSymmetry::None; });
}

}  // namespace fourtran

#define VERIFY_CONTAINS(message, part)                               \
  do {                                                               \
    const QString& wholeMessage = (message);                         \
    QVERIFY2(wholeMessage.contains(part), qPrintable(wholeMessage)); \
  } while (false)

#define VERIFY_POSE_NEAR(actual, expected, millimetres, angle)          \
  do {                                                                  \
    const fourtran::PoseGap poseGap = gapBetween((actual), (expected)); \
    QCOMPARE_LE(1000 * poseGap.metres, (millimetres));                  \
    QCOMPARE_LE(fourtran::degrees(poseGap.radians), (angle));           \
  } while (false)

#define SKIP_WITHOUT_SAMPLES() \
  if (!std::filesystem::exists(fourtran::sample(""))) QSKIP("the folder of outside samples is absent")

#define SKIP_UNLESS_LONG() \
  if (qEnvironmentVariableIsEmpty("FOURTRAN_LONG")) QSKIP("it trains for minutes; set FOURTRAN_LONG=1")
