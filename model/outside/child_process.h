#pragma once

#include <sys/types.h>

#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace fourtran {

/// A shell command in a session of its own, whose streams one thread serves, so that no caller ever blocks on it.
class ChildProcess {
 public:
  /// These are called on that thread.
  struct Listeners {
    std::function<void(std::string_view)> output;
    std::function<void(std::string_view)> errors;
    /// Once, last of all, with words such as "exited with status 1".
    std::function<void(const std::string&)> ended;
  };

  /// Throws InputError if no process can be started.
  ChildProcess(const std::string& command, Listeners listeners);

  /// Queues bytes for its standard input.
  void send(std::string_view bytes);

  /// Closes its input, and a second later kills all that it started. It returns at once; the destructor waits.
  void stop() { thread_.request_stop(); }

 private:
  class Descriptor {
   public:
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(); }

    void reset(int number = -1);
    int get() const { return number_; }

   private:
    int number_ = -1;
  };

  void serve(const std::stop_token& stop);
  /// Says whether there was anything to read.
  bool exchange(int waitMilliseconds);
  void wake() const;

  Listeners listeners_;
  pid_t id_ = 0;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  Descriptor wakeUp_;
  std::mutex mutex_;
  std::string unsent_;
  std::size_t sent_ = 0;
  /// Last, so that it is joined before the rest goes.
  std::jthread thread_;
};

}  // namespace fourtran
