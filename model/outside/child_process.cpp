#include "model/outside/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <format>
#include <optional>
#include <utility>

#include "model/base/error.h"
#include "model/base/statistics.h"

namespace fourtran {
namespace {

void requireStarted(int error) {
  if (error != 0) throw InputError("the command could not be started: " + std::generic_category().message(error));
}

std::string endingOf(int status) {
  // The shell reports a command that a signal killed as 128 plus its number.
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
  if (signal == SIGKILL) return "was killed, perhaps for lack of memory";
  if (signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS || signal == SIGILL) {
    return std::format("crashed with signal {}", signal);
  }
  return WIFSIGNALED(status) ? std::format("was ended by signal {}", signal)
                             : std::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace

void ChildProcess::Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

ChildProcess::ChildProcess(const std::string& command, Listeners listeners) : listeners_(std::move(listeners)) {
  // The input is a socket, so that writing to a dead process is an error rather than SIGPIPE.
  std::array<Descriptor, 3> theirs;
  const std::array ours{&input_, &output_, &errors_};
  for (int stream = 0; stream < 3; ++stream) {
    std::array<int, 2> ends{};
    const int made = stream == STDIN_FILENO ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                                            : pipe2(ends.data(), O_CLOEXEC);
    requireStarted(made == 0 ? 0 : errno);
    ours[stream]->reset(ends[0]);
    theirs[stream].reset(ends[1]);
  }
  wakeUp_.reset(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_adddup2(&actions, theirs[stream].get(), stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  std::array<std::string, 3> words{"sh", "-c", command};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data()};
  const int error = posix_spawn(&id_, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  requireStarted(error);
  thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

void ChildProcess::wake() const {
  eventfd_write(wakeUp_.get(), 1);
}

void ChildProcess::send(std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  unsent_.erase(0, std::exchange(sent_, 0)).append(bytes);
  wake();
}

bool ChildProcess::exchange(int waitMilliseconds) {
  std::unique_lock lock(mutex_);
  std::array<pollfd, 4> watched{{{output_.get(), POLLIN},
                                 {errors_.get(), POLLIN},
                                 {sent_ < unsent_.size() ? input_.get() : -1, POLLOUT},
                                 {wakeUp_.get(), POLLIN}}};
  lock.unlock();
  poll(watched.data(), watched.size(), waitMilliseconds);
  eventfd_t ignored = 0;
  eventfd_read(wakeUp_.get(), &ignored);

  if (watched[2].revents != 0) {
    lock.lock();
    const ssize_t count = ::send(input_.get(), &unsent_[sent_], unsent_.size() - sent_, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0) sent_ += count;
    if (count < 0 && errno != EAGAIN && errno != EINTR) input_.reset();
    lock.unlock();
  }
  const auto readFrom = [](const pollfd& state, Descriptor& stream, const auto& listener) {
    if (state.revents == 0) return false;
    std::array<char, 1 << 16> block;
    const ssize_t count = read(stream.get(), block.data(), block.size());
    if (count > 0) listener({block.data(), static_cast<std::size_t>(count)});
    if (count == 0) stream.reset();
    return count > 0;
  };
  // Errors first, so that a traceback is shown before the message that reports it is acted on.
  const bool hadErrors = readFrom(watched[1], errors_, listeners_.errors);
  return readFrom(watched[0], output_, listeners_.output) || hadErrors;
}

void ChildProcess::serve(const std::stop_token& stop) {
  constexpr double kGraceMilliseconds = 1000;
  const std::stop_callback onStop(stop, [this] { wake(); });
  std::optional<Stopwatch> stopping;
  // The streams alone do not tell: a process that it forked may keep them open. It is left unreaped, so that its
  // group's number is not reused before the kill.
  const auto hasExited = [&] {
    siginfo_t state{};
    return waitid(P_PID, id_, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
  };
  while (!hasExited() && !(stopping && stopping->milliseconds() > kGraceMilliseconds)) {
    if (stop.stop_requested() && !stopping) {
      stopping.emplace();
      input_.reset();
    }
    exchange(stopping || output_.get() < 0 ? 10 : 200);
  }
  // Its last words, which may still be passing through a pipeline of its own.
  for (const Stopwatch draining; draining.milliseconds() < kGraceMilliseconds && exchange(0);) {
  }
  kill(-id_, SIGKILL);
  int status = 0;
  waitpid(id_, &status, 0);
  listeners_.ended(endingOf(status));
}

}  // namespace fourtran
