#include "model/outside/conversation.h"

#include "model/io/arrays/array_file.h"
#include "model/io/text.h"

namespace fourtran {
namespace {

constexpr int kProtocolVersion = 1;

}  // namespace

Reply Reply::parse(std::string bytes) {
  NamedArrays arrays = openArrays(ByteSource::of(std::move(bytes)));
  Json header = parseJson(arrays.text("header").value_or("{}"));
  integerField(header, "id", 0, std::numeric_limits<int>::max());
  return {std::move(header), std::move(arrays)};
}

Conversation::Conversation(const std::string& command, double timeoutSeconds,
                           std::function<void(std::string_view)> onOutput)
    : timeoutSeconds_(timeoutSeconds),
      onOutput_(std::move(onOutput)),
      frames_(std::bind_front(&Conversation::hear, this), std::bind_front(&Conversation::print, this)),
      process_(command, {.output =
                             [this](std::string_view bytes) {
                               try {
                                 // After a broken message, nothing that follows can be trusted.
                                 if (const std::scoped_lock lock(mutex_); !ending_.empty()) return;
                                 frames_.feed(bytes);
                               } catch (const std::exception& error) {
                                 end(std::format("the command's reply cannot be read: {}", error.what()));
                               }
                             },
                         .errors = std::bind_front(&Conversation::print, this),
                         .ended = std::bind_front(&Conversation::onEnded, this)}) {}

void Conversation::hear(std::string message) {
  Reply reply = Reply::parse(std::move(message));
  const std::scoped_lock lock(mutex_);
  if (const auto awaited = replies_.find(reply.header["id"]); awaited != replies_.end())
    awaited->second = std::move(reply);
  changed_.notify_all();
}

void Conversation::print(std::string_view text) {
  constexpr std::size_t kKept = 8192;
  if (onOutput_) onOutput_(text);
  const std::scoped_lock lock(mutex_);
  printed_.append(text);
  printed_.erase(0, printed_.size() - std::min(printed_.size(), kKept));
}

void Conversation::onEnded(const std::string& how) {
  const std::scoped_lock lock(mutex_);
  if (ending_.empty()) {
    const std::string_view all = trimmed(printed_);
    const std::string_view lastLine = all.substr(all.find_last_of("\r\n") + 1);
    // A crash ends with a list of modules, which says nothing.
    const bool quote = !lastLine.empty() && how.starts_with("exited");
    ending_ = std::format("the command {}{}{}{:.300}", how, replies_[0] ? "" : " before it called fourtran.serve",
                          quote ? ". Its last line: " : "", quote ? lastLine : "");
  }
  changed_.notify_all();
}

void Conversation::end(const std::string& reason) {
  const std::scoped_lock lock(mutex_);
  if (ending_.empty()) ending_ = reason;
  process_.stop();
  changed_.notify_all();
}

Reply Conversation::await(int request, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, stop, std::chrono::duration<double>(timeoutSeconds_),
                    [&] { return replies_[request] || !ending_.empty(); });
  std::optional<Reply> reply = request == 0 ? replies_[0] : std::move(replies_.extract(request).mapped());
  const std::string ending = ending_;
  lock.unlock();
  throwIfStopped(stop);
  if (!reply && !ending.empty()) throw InputError(ending);
  if (!reply) {
    const std::string reason =
        std::format("the command {} within {} s, and was stopped; --timeout gives it longer",
                    request == 0 ? "did not call fourtran.serve" : "gave no answer", timeoutSeconds_);
    end(reason);
    throw InputError(reason);
  }
  if (reply->header.contains("error")) throw InputError(std::format("{:.600}", textField(reply->header, "error")));
  return std::move(*reply);
}

Json Conversation::greeting(const std::stop_token& stop) {
  Json header = await(0, stop).header;
  if (const int version = integerField(header, "protocol", 0, 1'000'000); version != kProtocolVersion) {
    throw InputError(
        std::format("the Python helper speaks protocol {}, and this release {}; install this release's helper", version,
                    kProtocolVersion));
  }
  return header;
}

std::shared_ptr<const int> Conversation::newRequest() {
  const std::scoped_lock lock(mutex_);
  auto request = std::make_shared<const int>(++lastRequest_);
  held_[*request] = request;
  return request;
}

Reply Conversation::ask(int request, Json header, std::vector<NpzMember> arrays, const std::stop_token& stop) {
  header["id"] = request;
  {
    const std::scoped_lock lock(mutex_);
    if (!ending_.empty()) throw InputError(ending_);
    replies_[request];
    // Naming what has been let go, not what is kept, stays right when two threads' requests overtake each other.
    header["forget"] = Json::array();
    std::erase_if(held_, [&](const auto& entry) {
      if (entry.second.expired()) header["forget"].push_back(entry.first);
      return entry.second.expired();
    });
  }
  arrays.push_back(NpzMember::text("header", header.dump(-1, ' ', true, Json::error_handler_t::replace)));
  process_.send(frameOf(formatNpz(arrays)));
  return await(request, stop);
}

}  // namespace fourtran
