#include <QSemaphore>
#include <atomic>

#include "app/session.h"
#include "model/tasks/catalogue.h"
#include "tests/support/suite.h"

namespace fourtran {

/// Holds each call until it is let through, and then fails, saying how many points it was given.
class GatedPolicy final : public Policy {
 public:
  const RotationGroup& symmetry() const override { return RotationGroup::so3(); }

  std::unique_ptr<const Percept> perceive(const Observation& observation, std::stop_token stop) const override {
    const std::stop_callback onStop(stop, [this] { gate.release(); });
    ++calls;
    gate.acquire();
    throwIfStopped(stop);
    throw InputError(std::to_string(observation.cloud().size()));
  }

  mutable QSemaphore gate;
  mutable std::atomic<int> calls = 0;
};

class WorkerTest : public QObject {
  Q_OBJECT

  static OpenedScene wholeScene() {
    OpenedScene opened = openEpisode(taskNamed("place-cups"), 1);
    opened.scene.sensing = Sensing::Whole;
    return opened;
  }

  static std::string pointsOf(const Session& session) {
    return std::to_string(observe(session.picture().scene).cloud().size());
  }

 private Q_SLOTS:
  void newestRequestWinsAndOlderAnswersLookStale() {
    const auto policy = std::make_shared<GatedPolicy>();
    Session session(wholeScene(), {"gated", policy});
    const std::string first = pointsOf(session);
    QTRY_COMPARE(policy->calls.load(), 1);
    // These return although the policy is stuck.
    session.removeObject(3);
    session.removeObject(2);
    policy->gate.release();
    QTRY_COMPARE(session.picture().problem, first);
    QVERIFY(session.picture().stale);
    policy->gate.release();
    QTRY_VERIFY(!session.picture().stale);
    QCOMPARE(session.picture().problem, pointsOf(session));
    QCOMPARE(policy->calls.load(), 2);
  }

  void changeOfPolicyStopsTheOldOne() {
    const auto stuck = std::make_shared<GatedPolicy>();
    Session session(wholeScene(), {"stuck", stuck});
    QTRY_COMPARE(stuck->calls.load(), 1);
    session.setPolicy(loadPolicy("place-cups"));
    QTRY_VERIFY(session.picture().answer && !session.picture().stale);
    // Closing must stop it too, or this test would never end.
    session.undo();
    QVERIFY(!session.picture().answer);
    QTRY_COMPARE(stuck->calls.load(), 2);
  }

  void withoutLiveOnlyStepRunsThePolicy() {
    const auto policy = std::make_shared<GatedPolicy>();
    policy->gate.release(10);
    Session session(wholeScene(), {"open", policy});
    QTRY_VERIFY(!session.picture().stale);
    session.setLive(false);
    session.removeObject(3);
    QVERIFY(!QTest::qWaitFor([&] { return policy->calls > 1; }, 200));
    session.step();
    QTRY_VERIFY(!session.picture().stale);
    QCOMPARE(policy->calls.load(), 2);
  }
};

const bool kWorkerTestRegistered = registerSuite<WorkerTest>(__FILE__);

}  // namespace fourtran

#include "worker_test.moc"
