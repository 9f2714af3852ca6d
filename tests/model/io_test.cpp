#include "model/io/arrays/array_file.h"
#include "model/io/arrays/npz_writer.h"
#include "model/io/checkpoint_file.h"
#include "model/io/data/cloud_file.h"
#include "model/io/data/steps.h"
#include "model/io/fields/field_file.h"
#include "model/io/file_kind.h"
#include "model/io/geometry_file.h"
#include "model/io/scene_file.h"
#include "model/policy/fourier_transporter.h"
#include "model/tasks/catalogue.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"

namespace fourtran {

class IoTest : public QObject {
  Q_OBJECT

  static std::string plyHeader(const char* format) {
    return std::format(
        "ply\nformat {} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n",
        format);
  }

  static std::string textPly() {
    return plyHeader("ascii") + "0 0 0 255 0 0\n0.1 0.2 0.3 0 255 0\n-0.1 0.05 0.2 0 51 255\n";
  }

  static std::string binaryPly() {
    std::string bytes = plyHeader("binary_little_endian");
    for (int index = 0; index < 3; ++index) {
      bytes.append(reinterpret_cast<const char*>(Eigen::Vector3f(threePoints().points[index].cast<float>()).data()),
                   12);
      for (const float channel : threePoints().colors[index].eval()) {
        bytes += static_cast<char>(std::lround(255 * channel));
      }
    }
    return bytes;
  }

  static const Cloud& threePoints() {
    static const Cloud cloud{{{0, 0, 0}, {0.1, 0.2, 0.3}, {-0.1, 0.05, 0.2}}, {{1, 0, 0}, {0, 1, 0}, {0, 0.2F, 1}}};
    return cloud;
  }

  Path written(const char* name, std::string_view bytes) const {
    writeFile(scratch_ / name, bytes);
    return scratch_ / name;
  }

  QString sceneRefusal(const QString& from, const QString& to) const {
    const QString edited = QString::fromStdString(readFile(testData("scene_v1.json")))
                               .replace(from, to)
                               .replace("tile.obj", text(testData("tile.obj")));
    return refusalOf([&] { readSceneFile(written("edited.json", edited.toStdString())); });
  }

  Scratch scratch_;

 private Q_SLOTS:
  void cloudIsTheSameHoweverItWasSaved() {
    const auto edited = [](const char* from, const char* to) {
      return QString::fromStdString(textPly()).replace(from, to).toStdString();
    };
    for (const Path& path :
         {testData("cloud_plain.npz"), testData("cloud_bytes.npz"), testData("cloud_fortran_big_endian.npz"),
          written("text.ply", textPly()), written("WINDOWS.PLY", "\xEF\xBB\xBF" + edited("\n", "\r\n")),
          written("floats.ply", edited("uchar", "float")), written("diffuse.ply", edited("uchar ", "uchar diffuse_")),
          written("binary.ply", binaryPly())}) {
      const Cloud cloud = readObject({path}).geometry->surface();
      QCOMPARE(cloud.size(), 3);
      for (int index = 0; index < 3; ++index) {
        QCOMPARE_LT(largestGap(cloud.points[index], threePoints().points[index]), 1e-7);
        QCOMPARE_LT(largestGap(cloud.colors[index], threePoints().colors[index]), 1e-6);
      }
    }
  }

  void stlIsTheSameHoweverItWasSaved() {
    const QString lower =
        "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1e-1 0 0\nvertex 0 0.2 "
        "0\nendloop\nendfacet\nendsolid a\n";
    const std::array<float, 12> facet{0, 0, 1, 0, 0, 0, 0.1F, 0, 0, 0, 0.2F, 0};
    const std::string binary = "solid" + std::string(75, ' ') + std::string("\1\0\0\0", 4) +
                               std::string(reinterpret_cast<const char*>(facet.data()), sizeof facet) + "  ";
    for (const std::string& bytes : {lower.toStdString(), lower.toUpper().toStdString(), binary, binary + "\r\n"}) {
      const auto geometry = readObject({written("triangle.stl", bytes)}).geometry;
      QCOMPARE(geometry->triangleCount(), 1);
      QCOMPARE_LT(largestGap(geometry->bounds().sizes(), Point(0.1, 0.2, 0)), 1e-7);
    }
  }

  void demonstrationKeepsItsPoses() {
    const Pose pick = poseOf({0.1, 0.2, 0.3}, turnZ(kPi / 2));
    writeCloudFile(scratch_ / "again.npz", readStep({testData("demonstration.npz")}, {}));
    const Step file = readStep({scratch_ / "again.npz"}, {});
    VERIFY_POSE_NEAR(*file.record.pick, pick, 1e-9, 1e-9);
    VERIFY_POSE_NEAR(*file.record.place, pick * pick, 1e-9, 1e-9);
  }

  void textureColoursTheSurfaceTheRightWayUp() {
    const Cloud surface = readObject({testData("tile.obj")}).geometry->surface();
    QCOMPARE(surface.size(), 2500);
    for (int index = 0; index < surface.size(); ++index) {
      const Point fromMiddle = surface.points[index] - Point(0.05, 0.05, 0);
      if (fromMiddle.head<2>().cwiseAbs().minCoeff() < 0.002) continue;
      const Color far = fromMiddle.x() < 0 ? Color(1, 0, 0) : Color(0, 1, 0);
      const Color near = fromMiddle.x() < 0 ? Color(0, 0, 1) : Color(1, 1, 0);
      QCOMPARE_LT(largestGap(surface.colors[index], fromMiddle.y() > 0 ? far : near), 1e-5);
    }
  }

  void outsideSamplesHaveTheirTrueSize() {
    SKIP_WITHOUT_SAMPLES();
    for (const char* name : {"ycb_mug/textured.obj", "ycb_mug/nontextured.stl"}) {
      const auto mug = readObject({sample(name)}).geometry;
      QCOMPARE(mug->triangleCount(), 16384);
      QCOMPARE_LT(largestGap(mug->bounds().sizes(), Point(0.117, 0.093, 0.082)), 0.001);
    }
    QCOMPARE_LT(std::abs(readObject({sample("ndf_rack.stl")}).geometry->bounds().sizes().z() - 0.387), 0.001);
    QCOMPARE(readObject({sample("riemann_table.npz")}).geometry->vertexCount(), 8192);
    // The hand is 0.2 m wide along y. Turned to Y-up, that would lie along z.
    QCOMPARE_GT(readObject({sample("panda_hand_z_up.dae")}).geometry->bounds().sizes().y(), 0.19);
    Scene scene;
    VERIFY_CONTAINS(refusalOf([&] { addGeometryFile(scene, {sample("ravens_disk_mm.obj")}); }), "millimetres");
  }

  void everyTruncationIsNamed() {
    writeCheckpoint(scratch_ / "whole.safetensors", untrainedCheckpoint({}, 0));
    const std::string stl = std::string(80, ' ') + std::string("\2\0\0\0", 4) + std::string(100, '\0');
    const std::vector<std::pair<const char*, std::string>> files{
        {"cut.ply", textPly()},
        {"cut.ply", binaryPly()},
        {"cut.stl", stl},
        {"cut.npz", readFile(testData("cloud_bytes.npz"))},
        {"cut.json", readFile(testData("scene_v1.json"))},
        {"cut.safetensors", readFile(scratch_ / "whole.safetensors")}};
    for (const auto& [name, bytes] : files) {
      for (const double share : {0.5, 0.7, 0.9, 0.97}) {
        const Path path =
            written(name, bytes.substr(0, static_cast<std::size_t>(share * static_cast<double>(bytes.size()))));
        const QString message = refusalOf([&] {
          if (kindOf(path) == FileKind::Scene) readSceneFile(path);
          if (kindOf(path) == FileKind::Checkpoint) readCheckpoint(path);
          readObject({path});
        });
        VERIFY_CONTAINS(message, text(path));
        VERIFY_CONTAINS(message, "truncated");
      }
    }
  }

  void oddlySavedTextMeshesAreNamed() {
    const auto refusal = [&](const char* name, const std::string& bytes) {
      return refusalOf([&] { readObject({written(name, bytes)}); });
    };
    std::string oldMac = textPly();
    std::ranges::replace(oldMac, '\n', '\r');
    VERIFY_CONTAINS(refusal("a.ply", oldMac), "CR alone");
    VERIFY_CONTAINS(refusal("a.obj", "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r"), "CR alone");
    for (const char* name : {"a.ply", "a.obj", "a.stl", "a.off"}) {
      VERIFY_CONTAINS(refusal(name, std::string("\xFF\xFEv\0 \0", 6)), "UTF-16");
    }
    for (const std::string row : {"0.5;0;0", "0.5,0,0", "0.5, 0, 0"}) {
      VERIFY_CONTAINS(refusal("a.obj", "# 1;2\nv " + row + "\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
                      "line 2 parts its numbers");
    }
    const SceneObject commas =
        readObject({written("a.obj", "\xEF\xBB\xBFv -0,5 0 0\r\nv 1 0 0\r\nv 0 0,25 0\r\nf 1 2 3\r\n")});
    QCOMPARE(commas.geometry->bounds().sizes(), Point(1.5, 0.25, 0));
  }

  void missingAndWrongFilesAreNamed() {
    const auto geometryRefusal = [](const Path& path) { return refusalOf([&] { readObject({path}); }); };
    const std::string picture = readFile(testData("quadrants.png"));
    VERIFY_CONTAINS(geometryRefusal(scratch_ / "absent.obj"), "no such file");
    VERIFY_CONTAINS(geometryRefusal(testData("")), "folder");
    VERIFY_CONTAINS(geometryRefusal(written("empty.stl", "")), "empty");
    VERIFY_CONTAINS(geometryRefusal(written("picture.bmp", picture)), "kind of file");
    VERIFY_CONTAINS(geometryRefusal(testData("quadrants.png")), "has no depths");
    VERIFY_CONTAINS(geometryRefusal(written("picture.ply", picture)), "not a PLY");
    VERIFY_CONTAINS(geometryRefusal(written("picture.npz", picture)), "not an .npz");
    VERIFY_CONTAINS(geometryRefusal(written("picture.obj", picture)), "no OBJ");
    VERIFY_CONTAINS(geometryRefusal(testData("not_a_cloud.npz")), "it has: weights");
    VERIFY_CONTAINS(geometryRefusal(written("large.stl", "version https://git-lfs.github.com/spec/v1\n")), "Git LFS");
    written("tile.mtl", readFile(testData("tile.mtl")));
    VERIFY_CONTAINS(geometryRefusal(written("tile.obj", readFile(testData("tile.obj")))), "quadrants.png");
    written("quadrants.png", picture.substr(0, picture.size() - 20));
    VERIFY_CONTAINS(geometryRefusal(scratch_ / "tile.obj"), "image is truncated");
    VERIFY_CONTAINS(refusalOf([&] { parseCheckpoint(picture); }), "not a checkpoint");
    VERIFY_CONTAINS(refusalOf([] { parseCheckpoint(std::string("\2\0\0\0\0\0\0\0{}", 10)); }),
                    "not a FourTran checkpoint");
    VERIFY_CONTAINS(refusalOf([] { openArrays(ByteSource::of(npyHeader("<f8", {1LL << 40, 1LL << 40}))); }),
                    "truncated");
    VERIFY_CONTAINS(geometryRefusal(written("dates.npy", npyHeader("<M8", {1}))), "not plain numbers");
  }

  void checkpointSurvivesAndIsValidated() {
    Checkpoint checkpoint = untrainedCheckpoint({.reach = 0.123, .fineDegree = 4}, 77);
    checkpoint.command = "fourtran train \"x\"";
    writeCheckpoint(scratch_ / "a.safetensors", checkpoint);
    Checkpoint read = readCheckpoint(scratch_ / "a.safetensors");
    QVERIFY(read.weights == checkpoint.weights);
    QCOMPARE(std::tuple(read.architecture.reach, read.architecture.fineDegree, read.seed, read.command),
             std::tuple(0.123, 4, 77U, checkpoint.command));
    read.weights.begin()->second.values[0] = NAN;
    VERIFY_CONTAINS(refusalOf([&] { makeFourierTransporter(read); }), "NaN");
    read.weights.erase(read.weights.begin());
    VERIFY_CONTAINS(refusalOf([&] { makeFourierTransporter(read); }), "missing");
  }

  void sceneOfVersionOneOpens() {
    const SceneFile old = readSceneFile(testData("scene_v1.json"));
    const Scene& scene = old.scene;
    QCOMPARE(old.checkpoint, "place-cups");
    QVERIFY(scene.sensing == Sensing::Whole && scene.noiseSeed == 7 && scene.objects.size() == 2);
    VERIFY_POSE_NEAR(scene.objects[0].pose, poseOf({0.1, 0.2, 0}, turnZ(kPi / 2)), 1e-9, 1e-9);
    QCOMPARE_LT(largestGap(scene.objects[1].geometry->bounds().sizes(), Point(0.2, 0.2, 0)), 1e-7);
  }

  void savedSceneGivesTheSameObservationAfterItsFolderMoves() {
    std::filesystem::create_directories(scratch_ / "before" / "parts");
    Scene scene = episodeScene(taskNamed("gear-insertion"), 4);
    addGeometryFile(scene, {written("before/parts/cloud.ply", textPly())});
    scene.objects[0].name = "<b>\"ü\"</b>";
    scene.support = SupportPlane(Point::UnitZ(), -0.002);
    writeSceneFile(scratch_ / "before/scene.json", {scene, (scratch_ / "before/mine.safetensors").string()});
    std::filesystem::rename(scratch_ / "before", scratch_ / "after");
    const SceneFile read = readSceneFile(scratch_ / "after/scene.json");
    QCOMPARE(read.checkpoint, (scratch_ / "after/mine.safetensors").string());
    QCOMPARE(read.scene.objects[0].name, scene.objects[0].name);
    QVERIFY(observe(read.scene).cloud().points == observe(scene).cloud().points);
    QVERIFY(observe(read.scene).cloud().colors == observe(scene).cloud().colors);
  }

  void mistakesInASceneAreNamed() {
    VERIFY_CONTAINS(sceneRefusal("\"version\": 1", "\"version\": 2"), "format version 2");
    VERIFY_CONTAINS(sceneRefusal("fourtran-scene", "other"), "not a scene");
    VERIFY_CONTAINS(sceneRefusal("\"scale\"", "\"scael\""), "object 2: \"scael\" is not a known key");
    VERIFY_CONTAINS(sceneRefusal("[0, -1, 0, 0.1]", "[0, -2, 0, 0.1]"), "object 1: the pose scales");
    VERIFY_CONTAINS(sceneRefusal("\"mug\"", "\"jug\""), "jug");
    VERIFY_CONTAINS(sceneRefusal("tile.obj", "gone.obj"), "gone.obj: there is no such file");
    VERIFY_CONTAINS(sceneRefusal("[72, 96, 56]", "[72, 96, 5600]"), "from 1 to 256");
  }

  void savedFieldHasCoefficientsFirst() {
    const PlantedField field(RotationGroup::so3(), {{{0.02, -0.03, 0.05}, turnX(1), 30}}, 2);
    writeFieldFile(scratch_ / "field.npz", field, Level::Fine);
    const NamedArrays archive = openArrayFile(scratch_ / "field.npz");
    const NumericArray array = archive.at("field").numbers();
    QCOMPARE(shapeText(array.shape), "(35, 16, 20, 24)");
    const Cell cell(9, 7, 16);
    const Point position = Point(archive.at("origin").numbers().values.data()) +
                           archive.at("voxel_size").numbers().values[0] * cell.cast<double>();
    const Rows<float> expected = field.coefficients(Level::Fine, {&position, 1});
    QCOMPARE_GT(expected.norm(), 1.0F);
    const auto saved =
        Rows<double>::Map(array.values.data(), 35, 16L * 20 * 24).col(field.lattice(Level::Fine).indexOf(cell));
    QCOMPARE_LT(largestGap(saved, expected.transpose().cast<double>()), 1e-5);
  }

  void failedWriteLeavesTheOldFile() {
    const Path path = written("kept.npz", "old");
    QVERIFY_THROWS_EXCEPTION(Cancelled, writeNpz(path, {{"a", 10, []() -> std::string { throw Cancelled(); }}}));
    QCOMPARE(readFile(path), "old");
    VERIFY_CONTAINS(refusalOf([&] { writeFile(scratch_ / "absent/a.json", "x"); }), "no such folder");
  }
};

const bool kIoTestRegistered = registerSuite<IoTest>(__FILE__);

}  // namespace fourtran

#include "io_test.moc"
