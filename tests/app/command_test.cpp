#include <QImage>
#include <QProcess>

#include "app/sources.h"
#include "model/io/arrays/array_file.h"
#include "model/io/data/cloud_file.h"
#include "model/io/json_fields.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/episode.h"
#include "tests/support/suite.h"

namespace fourtran {

/// Runs the built executable, with no display.
class CommandTest : public QObject {
  Q_OBJECT

  struct Outcome {
    int status;
    Json json;
    QString messages;
  };

  static Outcome run(QStringList arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(FOURTRAN_EXECUTABLE, arguments << "--json");
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            parseJson(process.readAllStandardOutput().toStdString()), process.readAllStandardError()};
  }

  static int countPixels(const QImage& image, const std::function<bool(const QColor&)>& matches) {
    int count = 0;
    // Above the legend and the key, which have these colours too.
    for (int y = 0; y < image.height() * 3 / 4; ++y) {
      for (int x = 0; x < image.width(); ++x) count += static_cast<int>(matches(image.pixelColor(x, y)));
    }
    return count;
  }

  Scratch scratch_;

 private Q_SLOTS:
  void infoGivesTheFactsOfEachKind() {
    const Json mesh = run({"info", text(testData("tile.obj"))}).json;
    QVERIFY(mesh["kind"] == "mesh" && mesh["points"] == 4 && mesh["triangles"] == 2);
    const Json demonstration = run({"info", text(testData("demonstration.npz"))}).json;
    QVERIFY(demonstration["kind"] == "demonstration" && demonstration["points"] == 3);
    QVERIFY(demonstration["bounds"] == parseJson("[[-0.1, 0.0, 0.0], [0.1, 0.2, 0.3]]"));
    QVERIFY(demonstration["steps"][0]["pick"][0] == parseJson("[0.0, -1.0, 0.0, 0.1]"));
    QVERIFY(run({"info", text(testData("scene_v1.json"))}).json["objects"][1]["name"] == "Tile");
    QVERIFY(run({"info", "gear-insertion"}).json["kind"] == "checkpoint");
  }

  void inferPrintsTheRightPosesAndSavesTheField() {
    const Outcome outcome = run({"infer", "gear-insertion:305", "-c", "gear-insertion", "--level", "coarse",
                                 "--save-field", text(scratch_ / "f.npz")});
    QCOMPARE(outcome.status, 0);
    const Task& task = taskNamed("gear-insertion");
    const Verdict verdict = Episode(task, episodeScene(task, 305))
                                .judge({poseField(outcome.json, "pick"), poseField(outcome.json, "place")});
    QVERIFY(verdict.picked && verdict.place.within({0.002, radians(2)}));
    QVERIFY(outcome.json["milliseconds"].is_number());
    QCOMPARE(shapeText(openArrayFile(scratch_ / "f.npz").at("field").shape), "(84, 36, 48, 28)");
  }

  void evalTellsTheExpertFromUntrainedWeights() {
    const QString untrained = text(scratch_ / "untrained.safetensors");
    QVERIFY(run({"train", "--task", "place-cups", "--demos", "1", "--steps", "0", "-o", untrained})
                .json["seconds"]
                .is_number());
    const auto rateOf = [](const QStringList& who) {
      return run(QStringList{"eval", "--task", "place-cups", "--episodes", "3", "--seed", "300"} + who)
          .json["success_rate"]
          .get<double>();
    };
    QCOMPARE(rateOf({"--expert"}), 1.0);
    QCOMPARE(rateOf({"-c", "place-cups"}), 1.0);
    QCOMPARE(rateOf({"-c", untrained}), 0.0);
  }

  void aKilledTrainingResumesAndLeavesTheOldFileWhole() {
    const auto trainTo = [&](const char* name) {
      return QStringList{"train", "--task", "stack-blocks",       "--demos", "1", "--steps",
                         "200",   "-o",     text(scratch_ / name)};
    };
    const auto snapshots = [&] { return QDir(text(scratch_ / "")).entryList({"*.resume"}).size(); };
    writeFile(scratch_ / "killed.safetensors", "the old file");
    QProcess process;
    process.start(FOURTRAN_EXECUTABLE, trainTo("killed.safetensors"));
    QTRY_COMPARE_WITH_TIMEOUT(snapshots(), 1, 60'000);
    process.kill();
    process.waitForFinished();
    QCOMPARE(readFile(scratch_ / "killed.safetensors"), "the old file");

    QVERIFY(run(trainTo("killed.safetensors")).json["resumed_at_step"] == 100);
    QVERIFY(!run(trainTo("straight.safetensors")).json.contains("resumed_at_step"));
    QVERIFY(readFile(scratch_ / "killed.safetensors") == readFile(scratch_ / "straight.safetensors"));
    QCOMPARE(snapshots(), 0);
  }

  void evalGivesAnIntervalAndTheCauseOfEachFailure() {
    const Json result =
        run({"eval", "--task", "stack-cups", "-c", "place-cups", "--episodes", "2", "--seed", "5"}).json;
    QVERIFY(result["failures"] == parseJson("[5, 6]") && result["causes"][1]["episode"] == 6);
    QVERIFY(result["causes"][1]["step"] == 1 && !result["causes"][1]["cause"].get<std::string>().empty());
    QCOMPARE_LT(std::abs(result["interval_95"][1].get<double>() - 0.6576), 1e-4);
    const auto errorWith = [](const QStringList& flags) {
      return run(QStringList{"eval", "--task", "place-cups", "-c", "place-cups", "--episodes", "3"} + flags)
          .json["median_place_error"]["millimetres"]
          .get<double>();
    };
    QCOMPARE_GT(errorWith({"--no-refinement"}), 2 * errorWith({}));
  }

  void folderOfCloudsTrainsAPolicy() {
    std::filesystem::create_directory(scratch_ / "data");
    const DemonstratedStep step = demonstrate(taskNamed("place-cups"), 1, 2, std::array{Sensing::Cameras})[0][0];
    // As a robot would record it: in its own frame, with the table among the points.
    const Pose frame = poseOf({0.6, 0, 0.75}, turnZ(0.3));
    writeCloudFile(scratch_ / "data/one.npz",
                   {step.views[0].moved(frame).cloud(), {frame * step.pick, frame * step.place}});
    const QString checkpoint = text(scratch_ / "mine.safetensors");
    QCOMPARE(
        run({"train", "--data", text(scratch_ / "data"), "--steps", "500", "--same-object", "-o", checkpoint}).status,
        0);
    const Json result = run({"eval", "--data", text(scratch_ / "data"), "-c", checkpoint}).json;
    QVERIFY2(result["episodes"] == 1 && result["success_rate"] == 1.0, result.dump().c_str());
  }

  void renderDrawsTheSceneAndTheMap() {
    QCOMPARE(
        run({"render", "place-cups:1", "-c", "place-cups", "--glyphs", "0", "-o", text(scratch_ / "scene.png")}).status,
        0);
    const QImage scene(text(scratch_ / "scene.png"));
    QCOMPARE(scene.size(), QSize(1280, 800));
    const auto hueNear = [](int hue) {
      return [hue](const QColor& color) { return std::abs(color.hsvHue() - hue) < 8 && color.hsvSaturation() > 170; };
    };
    constexpr int kGripper = 3;
    constexpr int kMug = 178;
    constexpr int kHottest = 61;
    QCOMPARE_GT(countPixels(scene, hueNear(kGripper)), 500);
    QCOMPARE_GT(countPixels(scene, hueNear(kMug)), 500);
    QCOMPARE_GT(countPixels(scene, hueNear(kHottest)), 20);

    QCOMPARE(
        run({"render", "place-cups:1", "--view", "map", "--theme", "dark", "-o", text(scratch_ / "map.png")}).status,
        0);
    const QImage map(text(scratch_ / "map.png"));
    const auto isDot = [](const QColor& color) { return color.hsvSaturation() > 90 && color.value() > 150; };
    // A top-down grasp is in the middle of the map.
    const int inMiddle = countPixels(map.copy(map.width() * 2 / 5, 0, map.width() / 5, map.height()), isDot);
    QCOMPARE_GT(inMiddle, 2000);
    QCOMPARE_GT(inMiddle, countPixels(map, isDot) / 3);
  }

  void benchPrintsTheJobsAskedFor() {
    const Json result = run({"bench", "wigner_table", "mollweide"}).json;
    QVERIFY(result.size() == 2 && result["wigner_table"].is_number() && result["mollweide"].is_number());
  }

  void badInputExitsWithTwoAndNamesTheCause() {
    const std::vector<std::pair<QStringList, const char*>> cases{
        {{"info", "absent.obj"}, "absent.obj: there is no such file"},
        {{"infer", "place-cup:1", "-c", "place-cups"}, "the tasks are place-cups, gear-insertion"},
        {{"infer", "place-cups:x"}, "whole number"},
        {{"infer", "place-cups:1", "-c", text(testData("tile.obj"))}, "not a checkpoint"},
        {{"infer", text(testData("tile.obj"))}, "give one with -c"},
        {{"train", "--task", "place-cups", "-o", "absent/a.safetensors"}, "no such folder"},
        {{"eval", "-c", "place-cups"}, "--task"},
        {{"render", "place-cups:1", "-o", "a.bmp"}, ".png"},
        {{"render", "place-cups:1", "--voxel", "1,2,300", "-o", text(scratch_ / "a.png")}, "outside the lattice"},
        {{"bench", "everything"}, "pick_place"}};
    for (const auto& [arguments, cause] : cases) {
      const Outcome outcome = run(arguments);
      QCOMPARE(outcome.status, 2);
      VERIFY_CONTAINS(outcome.messages, cause);
    }
  }
};

const bool kCommandTestRegistered = registerSuite<CommandTest>(__FILE__);

}  // namespace fourtran

#include "command_test.moc"
