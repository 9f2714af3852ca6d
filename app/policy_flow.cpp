#include "app/policy_flow.h"

#include "widgets/dialogs.h"
#include "widgets/main_window.h"
#include "widgets/output_panel.h"

namespace fourtran {
namespace {

constexpr const char* kCommandKey = "lastCommand";
constexpr std::size_t kMostBetweenTicks = 32 << 10;

}  // namespace

PolicyFlow::PolicyFlow(Session& session, MainWindow& window, QSettings& settings, const RunOptions& options)
    : session_(session), window_(window), settings_(settings), timeoutSeconds_(options.timeoutSeconds) {
  connect(&timer_, &QTimer::timeout, this, &PolicyFlow::tick);
  timer_.start(200);
  connect(&session_, &Session::changed, this, [this] {
    // It may hold a GPU's memory, so it does not wait in the undo history.
    if (session_.policy().policy != served_ && session_.ownPolicy().policy != served_) stopCommand();
    const bool failing = served_ && !session_.picture().problem.empty();
    if (failing && !failing_) window_.showOutput(true);
    failing_ = failing;
  });
}

void PolicyFlow::askAndServe() {
  const QString command = askForCommand(&window_, settings_.value(kCommandKey).toString());
  if (!command.isEmpty()) serve(command);
}

void PolicyFlow::serve(const QString& command) {
  stopCommand();
  const auto keep = [printed = printed_](std::string_view text) {
    const std::scoped_lock lock(printed->mutex);
    printed->text.append(text);
    printed->text.erase(0, printed->text.size() - std::min(printed->text.size(), kMostBetweenTicks));
  };
  window_.output().add(std::format("$ {}\n", command.toStdString()));
  window_.output().moveCursor(QTextCursor::End);
  hasPrinted_ = false;
  try {
    served_ = std::make_shared<const ServedPolicy>(command.toStdString(), timeoutSeconds_, keep);
  } catch (const InputError& error) {
    showFailure(&window_, "Could not connect to Python.", error.what());
    return;
  }
  settings_.setValue(kCommandKey, command);
  session_.setPolicy({.policy = served_, .command = command.toStdString()});
}

void PolicyFlow::restart() {
  if (!session_.policy().command.empty()) serve(QString::fromStdString(session_.policy().command));
}

void PolicyFlow::stopCommand() {
  if (served_) std::exchange(served_, nullptr)->stop();
}

void PolicyFlow::tick() {
  std::unique_lock lock(printed_->mutex);
  const std::string text = std::exchange(printed_->text, {});
  lock.unlock();
  if (!text.empty()) {
    window_.output().add(text);
    // Once for each command, so that the user can close it again.
    if (!std::exchange(hasPrinted_, true)) window_.showOutput(true);
  }

  const double seconds = session_.busyMilliseconds().value_or(0) / 1000;
  const QString what = session_.picture().saved ? "Summing the field"
                       : served_                ? "Waiting for Python"
                                                : "Running the policy";
  window_.waiting().display(seconds < 1.5 ? QString() : QString("%1: %2 s").arg(what).arg(static_cast<int>(seconds)),
                            [this] {
                              // A command that hangs would keep every later request waiting too.
                              if (!session_.picture().saved) stopCommand();
                              session_.cancel();
                            });
}

}  // namespace fourtran
