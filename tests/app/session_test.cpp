#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>

#include "model/io/checkpoint_file.h"
#include "tests/support/window_fixture.h"

namespace fourtran {

/// Sessions, packs, recovery and the Share menu, through the real window.
class SessionTest : public WindowFixture {
  Q_OBJECT

  /// A mesh with a material and a texture, and a checkpoint from a file, which are all in `folder`.
  void makeOwnSession(const Path& folder) {
    std::filesystem::create_directories(folder);
    for (const char* name : {"tile.obj", "tile.mtl", "quadrants.png"})
      std::filesystem::copy_file(testData(name), folder / name, std::filesystem::copy_options::overwrite_existing);
    writeCheckpoint(folder / "mine.safetensors", loadCheckpoint("place-cups"));
    const std::size_t objects = picture().scene.objects.size();
    drop({folder / "tile.obj", folder / "mine.safetensors"});
    QTRY_COMPARE(picture().scene.objects.size(), objects + 1);
    shortcut("Y");
    QTRY_VERIFY_WITH_TIMEOUT(studio_->labState().pinned, 30'000);
    Q_EMIT studio_->intents().addBookmark("Before the turn");
    Q_EMIT studio_->intents().moveObject(0, turnAbout(object(0).centre(), turnZ(1)) * object(0).pose, Edit::Begin);
    QVERIFY(settled());
    for (const char* keys : {"2", "Up", "O", "J", "J", "Shift+Left", "Ctrl+="}) shortcut(keys);
    Q_EMIT studio_->intents().setLens({.heat = {HeatMeasure::Entropy, 0.5, Slice{1, 0.1}}, .actions = 3});
    QVERIFY(settled());
  }

  struct Seen {
    Picture picture;
    Pose camera;
    Scene reference;
    Pose pick;
  };

  Seen seen() const { return {picture(), viewport().camera().camera(), *studio_->session().reference(), drawnPick()}; }

  void verifyRestored(const Seen& before) const {
    QTRY_COMPARE_WITH_TIMEOUT(picture().policyName, "mine", 30'000);
    QVERIFY(settled() && studio_->picture().lab.open);
    const Seen now = seen();
    QVERIFY(now.camera.isApprox(before.camera) && now.picture.phase == Phase::Place);
    QVERIFY(now.picture.layers == before.picture.layers && now.picture.lens == before.picture.lens);
    QCOMPARE(now.picture.selectedObject, before.picture.selectedObject);
    QVERIFY(now.picture.selectedVoxel->isApprox(*before.picture.selectedVoxel));
    QVERIFY(now.reference.objects[0].pose.isApprox(before.reference.objects[0].pose));
    QVERIFY(!now.reference.objects[0].pose.isApprox(object(0).pose));
    VERIFY_POSE_NEAR(now.pick, before.pick, 0.01, 0.01);
    QVERIFY(now.picture.scene.objects.back().geometry->meshes().front().texture != nullptr);
    QCOMPARE(studio_->document().show.bookmarks, QStringList{"Before the turn"});
  }

  bool written() const {
    return QTest::qWaitFor([&] { return !studio_->document().show.sharing; }, 120'000);
  }

  void answerRecovery(const QString& text) {
    whenAsked<QMessageBox>([text](QMessageBox& box) {
      for (QAbstractButton* button : box.buttons()) {
        if (button->text().contains(text)) button->click();
      }
    });
    studio_->start({}, {});
  }

 private Q_SLOTS:
  void init() { openWindow(); }
  void cleanup() { studio_.reset(); }

  void aSessionAndItsPackRestoreAllThatWasSeen() {
    const Path folder = scratch_ / "work";
    makeOwnSession(folder);
    const Seen before = seen();
    chooseInDialog(folder / "talk.json");
    shortcut("Ctrl+S");
    QVERIFY(!window().isWindowModified());
    Q_EMIT studio_->intents().share(Shared::Pack, text(scratch_ / "talk.fourtran"), {});
    QVERIFY(written());

    openWindow();
    Q_EMIT studio_->intents().open({text(folder / "talk.json")});
    verifyRestored(before);
    QVERIFY(!window().isWindowModified());

    std::filesystem::remove_all(folder);
    openWindow();
    drop({scratch_ / "talk.fourtran"});
    verifyRestored(before);
    shortcut("Ctrl+1");
    QVERIFY(settled() && object(0).pose.isApprox(before.reference.objects[0].pose));
  }

  void unsavedWorkSurvivesACrash() {
    Q_EMIT studio_->intents().correctAnswer();
    QTRY_VERIFY_WITH_TIMEOUT(studio_->teacher().isCurrent(), 30'000);
    Q_EMIT studio_->intents().addDemonstration();
    QTRY_COMPARE_WITH_TIMEOUT(studio_->session().taught().size(), 1, 30'000);
    Q_EMIT studio_->intents().showPanel(LearnPanel::None);
    makeOwnSession(scratch_ / "crash");
    const Seen before = seen();
    const QDir root(text(scratch_ / "unsaved"));
    const auto folders = [&] { return root.entryList(QDir::Dirs | QDir::NoDotAndDotDot); };
    QTRY_VERIFY_WITH_TIMEOUT(folders().size() == 1, 30'000);
    const Path kept = root.filePath(folders().front()).toStdString();
    QTRY_VERIFY_WITH_TIMEOUT(isFile(kept / "origin.json") && readFile(kept / "session.json").contains("entropy"),
                             30'000);
    // What is on the disk now is what a crash would leave.
    std::filesystem::copy(kept, kept.parent_path() / "crashed", std::filesystem::copy_options::recursive);

    openWindow();
    QCOMPARE(folders(), QStringList{"crashed"});
    answerRecovery("Not now");
    QVERIFY(folders().contains("crashed") && !window().isWindowModified());
    answerRecovery("Restore");
    verifyRestored(before);
    QVERIFY(window().isWindowModified());
    QCOMPARE(studio_->session().taught().size(), 1);
    studio_.reset();
    QCOMPARE(folders(), QStringList());
  }

  void theFirstFormatStillOpens() {
    Q_EMIT studio_->intents().open({text(testData("session_v1.json"))});
    QTRY_COMPARE(picture().policyName, "checkpoint_v1, with fault axes");
    QVERIFY(settled() && studio_->picture().lab.open && !picture().layers.ghost);
    QCOMPARE(viewport().camera().azimuth, radians(30));
    QCOMPARE(picture().selectedObject, 1);
    QCOMPARE(picture().lens.rotations.temperature, 4);
    shortcut("Ctrl+1");
    QVERIFY(settled() && picture().policyName == "stack-blocks");
    std::filesystem::copy_file(testData("session_v1.fourtran"), scratch_ / "old.fourtran");
    QCOMPARE(openScene({scratch_ / "old.fourtran"}).scene.objects.size(), 3);
  }

  void aPictureIsAskedForAndShowsWhatTheWindowDoes() {
    shortcut("Shift+Right");
    whenAsked<QFileDialog>([this](QFileDialog& dialog) {
      whenAsked<QDialog>([](QDialog& size) {
        size.findChild<QSpinBox*>("Width")->setValue(2200);
        size.findChild<QSpinBox*>("Height")->setValue(1000);
        size.accept();
      });
      typeName(dialog, scratch_ / "shot");
      static_cast<QDialog&>(dialog).accept();
    });
    shortcut("Ctrl+Shift+P");
    QVERIFY(written());
    const QImage image(text(scratch_ / "shot.png"));
    QCOMPARE(image.size(), QSize(2200, 1000));
    // It is drawn in two tiles, above a legend of twice the usual height.
    const QPointF wrist = viewport().camera().pixelOf(drawnPick() * Point(0, 0, -0.085), {2200, 1000 - 2 * 74});
    const QColor color = image.pixelColor(wrist.toPoint());
    QVERIFY(color.red() > 2 * color.green() && color.red() > 100);
  }

  void aCancelledMovieAndAStaleAnswerWriteNothing() {
    const Path movie = scratch_ / "old.mp4";
    writeFile(movie, "old");
    Q_EMIT studio_->intents().share(Shared::Orbit, text(movie), {640, 400});
    whenAsked<QMessageBox>([](QMessageBox& box) { box.button(QMessageBox::Cancel)->click(); });
    QVERIFY(!window().close());
    window().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window()));
    QTRY_VERIFY_WITH_TIMEOUT(window().sharing().findChild<QLabel*>()->text().contains('%'), 30'000);
    QTest::mouseClick(window().sharing().findChild<QToolButton*>(), Qt::LeftButton);
    shortcut("L");
    Q_EMIT studio_->intents().moveObject(0, poseOf({0.05, 0, 0}) * object(0).pose, Edit::Begin);
    Q_EMIT studio_->intents().share(Shared::Poses, text(scratch_ / "stale.csv"), {});
    VERIFY_CONTAINS(window().findChild<QMessageBox*>()->text(), "out of date");
    studio_.reset();
    QCOMPARE(readFile(movie), "old");
    QVERIFY(!isOnDisk(scratch_ / "stale.csv"));
  }
};

const bool kSessionTestRegistered = registerSuite<SessionTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "session_test.moc"
