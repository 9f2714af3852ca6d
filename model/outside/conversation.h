#pragma once

#include <condition_variable>
#include <map>
#include <set>

#include "model/io/arrays/npz_writer.h"
#include "model/io/json_fields.h"
#include "model/outside/child_process.h"
#include "model/outside/frames.h"

namespace fourtran {

/// One message of the helper: an `.npz` whose "header" is JSON.
struct Reply {
  Json header;
  NamedArrays arrays;

  /// Throws InputError.
  static Reply parse(std::string bytes);
};

/// Requests to a command that calls `fourtran.serve`, and its replies. Any thread may ask.
///
/// A wait throws Cancelled when stopped. It throws InputError if the model raised an exception, and then the next
/// request may well succeed; or if the command has ended, broken the protocol or not answered in time, which is final.
class Conversation {
 public:
  /// `onOutput` gets all that the command prints, on another thread.
  Conversation(const std::string& command, double timeoutSeconds, std::function<void(std::string_view)> onOutput);

  /// What the helper says on starting.
  Json greeting(const std::stop_token& stop);

  /// A number for a new request. The helper keeps what that request made for as long as anyone holds this.
  std::shared_ptr<const int> newRequest();

  Reply ask(int request, Json header, std::vector<NpzMember> arrays, const std::stop_token& stop);

  /// Ends the command, and every wait with `reason`.
  void end(const std::string& reason);

 private:
  Reply await(int request, const std::stop_token& stop);
  void hear(std::string message);
  void print(std::string_view text);
  void onEnded(const std::string& how);

  double timeoutSeconds_;
  std::function<void(std::string_view)> onOutput_;
  FrameReader frames_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  /// By request, for as long as someone waits. The greeting is number 0, and stays.
  std::map<int, std::optional<Reply>> replies_{{0, std::nullopt}};
  std::map<int, std::weak_ptr<const int>> held_;
  int lastRequest_ = 0;
  std::string printed_;
  std::string ending_;
  /// Last, so that its thread is joined before the rest goes.
  ChildProcess process_;
};

}  // namespace fourtran
