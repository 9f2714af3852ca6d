#include <malloc.h>

#include <QMessageBox>
#include <QPushButton>
#include <QThreadPool>

#include "model/symmetry/posing.h"
#include "tests/support/window_fixture.h"

// The sanitizers', and null without them.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl37-c,cert-dcl51-cpp)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();
extern "C" [[gnu::weak]] void __lsan_do_leak_check();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl37-c,cert-dcl51-cpp)

namespace fourtran {

/// A user who never waits. FOURTRAN_STORM says how many actions, and tests/storm/run makes 5,000 under sanitizers.
class StormTest : public WindowFixture {
  Q_OBJECT

  struct Act {
    const char* name;
    int weight;
    std::function<void()> run;
  };

  static double heapMegabytes() {
    const struct mallinfo2 heap = mallinfo2();
    const bool sanitized = __sanitizer_get_current_allocated_bytes != nullptr;
    return static_cast<double>(sanitized ? __sanitizer_get_current_allocated_bytes() : heap.uordblks + heap.hblkhd) /
           1e6;
  }

  Intents& ask() const { return studio_->intents(); }
  template <class Choices>
  auto anyOf(const Choices& choices) {
    return choices[random_.below(countOf(choices))];
  }
  QString anyTask() { return QString::fromStdString(bundledTasks()[random_.below(countOf(bundledTasks()))].name); }
  QPoint anyPixel() {
    return viewport().mapTo(&window(), QPoint(random_.below(viewport().width()), random_.below(viewport().height())));
  }

  void drag() {
    const int objects = countOf(picture().scene.objects);
    QPoint at = objects > 0 && random_.below(4) > 0 ? pixelOf(object(random_.below(objects)).centre()) : anyPixel();
    if (!viewport().rect().contains(viewport().mapFrom(&window(), at))) at = anyPixel();
    QTest::mousePress(window().windowHandle(), Qt::LeftButton, {}, at);
    for (int move = random_.below(3); move > 0; --move) {
      QTest::mouseMove(window().windowHandle(), at += QPoint(random_.below(31) - 15, random_.below(31) - 15));
      if (random_.below(10) == 0) Q_EMIT ask().undo();
    }
    QTest::mouseRelease(window().windowHandle(), Qt::LeftButton, {}, at);
  }

  void train() {
    const Task& task = taskNamed("place-cups");
    auto& session = const_cast<Session&>(studio_->session());
    const Scene scene = episodeScene(task, 0);
    const auto step =
        std::make_shared<const TaughtStep>("shown", scene, Draft{0, task.preferredGrasp(), 1, task.goals.front()});
    if (session.taught().empty()) session.teach({}, {step}, "add");
    Q_EMIT ask().train(random_.below(2) == 0, false);
  }

  /// In the middle of an inference, and of whatever else is under way.
  void closeAndOpen() {
    Q_EMIT ask().setLive(true);
    Q_EMIT ask().useBundledCheckpoint(anyTask());
    QTest::qWait(random_.below(30));
    if (!window().close()) return;
    studio_.reset();
    QThreadPool::globalInstance()->waitForDone();
    QTest::qWait(1);
    closedHeap_.push_back(heapMegabytes());
    openSmallWindow();
  }

  std::vector<Act> acts() {
    const std::array files{testData("session_v1.json"),           testData("scene_v1.json"),   testData("tile.obj"),
                           testData("checkpoint_v1.safetensors"), testData("not_a_cloud.npz"), scratch_ / "kept.json"};
    const std::array keys{"1", "2", "V",       "H", "D", "F", "C", "Esc", "Up",
                          "J", "P", "Shift+P", "A", "L", "L", "S", "Del", "Ctrl+N"};
    const std::array labKeys{"Y", "Y", "X", "Shift+X", "B",       "N",          "Shift+Y",
                             "K", "T", "E", "Ctrl+E",  "Shift+C", "Ctrl+Return"};
    const std::array showKeys{"F5",   "F5",   "F6",    "Shift+F6", "PgDown", "PgDown",
                              "PgUp", "Home", "Space", "Space",    "Ctrl+1", "Ctrl+2"};
    return {{"drag", 50, [this] { drag(); }},
            {"undo", 16, [this] { shortcut("Ctrl+Z"); }},
            {"redo", 8, [this] { shortcut("Ctrl+Y"); }},
            {"load", 8, [=, this] { Q_EMIT ask().open({text(anyOf(files))}); }},
            {"drop", 4, [=, this] { drop({anyOf(files)}); }},
            {"task", 6, [this] { Q_EMIT ask().openTask(anyTask()); }},
            {"checkpoint", 10, [this] { Q_EMIT ask().useBundledCheckpoint(anyTask()); }},
            {"compare", 2, [this] { Q_EMIT ask().compareWith(anyTask()); }},
            {"key", 30, [=, this] { shortcut(anyOf(keys)); }},
            {"lab key", 16, [=, this] { shortcut(anyOf(labKeys)); }},
            {"show key", 14, [=, this] { shortcut(anyOf(showKeys)); }},
            {"bookmark", 2,
             [this] { random_.below(3) > 0 ? Q_EMIT ask().addBookmark("mark") : Q_EMIT ask().removeBookmark(0); }},
            {"save", 2, [this] { const_cast<Session&>(studio_->session()).saveAs(scratch_ / "kept.json"); }},
            {"share", 2, [this] { Q_EMIT ask().share(Shared::Poses, text(scratch_ / "poses.csv"), {}); }},
            {"train", 2, [this] { train(); }},
            {"cancel", 14,
             [this] {
               Q_EMIT ask().cancelTraining();
               Q_EMIT ask().cancelEvaluation();
               Q_EMIT ask().cancelLabWork();
             }},
            {"wait", 12, [this] { QTest::qWait(random_.below(400)); }},
            {"close", 2, [this] { closeAndOpen(); }}};
  }

  /// Whatever is drawn as current must be the present policy's answer to the scene that is drawn.
  void verifyNothingStale(bool runAgain) {
    const Picture& shown = studio_->picture();
    if (!shown.answer || shown.stale || shown.teaching != Teaching::No) return;
    const Scene& answered = shown.answer->scene;
    QVERIFY(hasSameObjects(answered, shown.scene) && answered.sensing == shown.scene.sensing);
    for (const Pose& motion : motionsBetween(answered, shown.scene)) QVERIFY(motion.isApprox(Pose::Identity()));
    ++current_;
    if (!runAgain || shown.answer->decision.pick.chosen || shown.answer == verified_.lock()) return;
    verified_ = shown.answer;
    const Policy& policy = *studio_->session().policy().policy;
    VERIFY_POSE_NEAR(shown.answer->decision.pick.gripper(),
                     decide(policy, observeFor(policy, shown.scene)).pick.gripper(), 0.1, 0.1);
    ++runAgain_;
  }

  void openSmallWindow() {
    settings_ = std::make_unique<QSettings>(text(scratch_ / "settings.ini"), QSettings::IniFormat);
    studio_ = std::make_unique<Studio>(*settings_);
    window().resize(1000, 600);
    window().show();
  }

  void answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    const auto* box = qobject_cast<QMessageBox*>(dialog);
    QAbstractButton* discard = box != nullptr ? box->button(QMessageBox::Discard) : nullptr;
    if (dialog != nullptr) discard != nullptr ? discard->click() : dialog->reject();
  }

  Random random_{8};
  std::vector<double> closedHeap_;
  std::weak_ptr<const Answer> verified_;
  int current_ = 0;
  int runAgain_ = 0;

 private Q_SLOTS:
  void nothingCrashesGrowsOrPassesForCurrent() {
    const auto count = qEnvironmentVariableIntegerValue("FOURTRAN_STORM").value_or(200);
    openWindow();
    window().resize(1000, 600);
    QTimer dialogs;
    connect(&dialogs, &QTimer::timeout, this, &StormTest::answerDialog);
    dialogs.start(5);
    std::vector<Act> urn;
    for (const Act& act : acts()) urn.insert(urn.end(), act.weight, act);
    std::map<std::string, int> done;
    std::vector<double> peaks(10);
    for (int action = 0; action < count && !QTest::currentTestFailed(); ++action) {
      answerDialog();
      if (!window().isActiveWindow()) {
        window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window(), 60'000));
      }
      const Act act = anyOf(urn);
      ++done[act.name];
      act.run();
      verifyNothingStale(false);
      QTest::qWait(1);
      verifyNothingStale(action % 4 == 0);
      double& peak = peaks[10L * action / count];
      peak = std::max(peak, heapMegabytes());
    }
    closeAndOpen();
    studio_.reset();
    QStringList tally;
    for (const auto& [name, times] : done) tally << QString("%1 %2").arg(times).arg(name.c_str());
    qInfo("%s. %d pictures were current, and %d were run again.", qPrintable(tally.join(", ")), current_, runAgain_);
    qInfo() << "MB of heap at most, by tenths:" << peaks << "and after each close:" << closedHeap_;
    QCOMPARE_GT(runAgain_, 0);
    // Now, since at exit the OpenGL driver has been unloaded, and what it kept would look lost.
    if (__lsan_do_leak_check != nullptr) __lsan_do_leak_check();
    // The first closes fill the libraries' caches.
    QCOMPARE_LT(closedHeap_.back(), closedHeap_[closedHeap_.size() / 3] + 60);
  }
};

const bool kStormTestRegistered = registerSuite<StormTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "storm_test.moc"
