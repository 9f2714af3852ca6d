#include "model/io/arrays/pickle.h"

#include <bit>
#include <cmath>
#include <format>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "model/base/error.h"

namespace fourtran {
namespace {

using PickledKind = Pickled::Kind;

InputError damagedPickle() {
  return InputError("the pickle is damaged, or does not hold what it should");
}

/// Python's stack machine, less everything that would import or call.
class Unpickler {
 public:
  Unpickler(std::string_view bytes, std::deque<Pickled>& values) : rest_(bytes), values_(values) {}

  const Pickled* run() {
    if (!rest_.starts_with('\x80')) throw InputError("this is not a pickle of protocol 2 or later");
    for (int count = 0; count < 10'000'000; ++count) {
      const char code = take(1).front();
      if (code == '.') return pop();
      if (!pushLiteral(code) && !buildContainer(code) && !buildObject(code) && !shuffle(code)) {
        throw InputError(std::format("the pickle is damaged: it has the unknown instruction {:#04x}", code & 0xFF));
      }
    }
    throw InputError("the pickle is longer than the limit of 10 million instructions");
  }

 private:
  // clang-format off
  bool pushLiteral(char code) {
    switch (code) {
      case 'N': push({}); break;
      case '\x88': pushNumber(1); break;
      case '\x89': pushNumber(0); break;
      case 'K': pushNumber(static_cast<double>(takeUnsigned(1))); break;
      case 'M': pushNumber(static_cast<double>(takeUnsigned(2))); break;
      case 'J': pushNumber(takeSigned(4)); break;
      case '\x8a': pushNumber(takeSigned(takeUnsigned(1))); break;
      case '\x8b': pushNumber(takeSigned(takeUnsigned(4))); break;
      case 'G': pushNumber(std::bit_cast<double>(__builtin_bswap64(takeUnsigned(8)))); break;
      case '\x8c': pushCounted(PickledKind::Text, 1); break;
      case 'X': pushCounted(PickledKind::Text, 4); break;
      case '\x8d': pushCounted(PickledKind::Text, 8); break;
      case 'C': case 'U': pushCounted(PickledKind::Bytes, 1); break;
      case 'B': case 'T': pushCounted(PickledKind::Bytes, 4); break;
      case '\x8e': case '\x96': pushCounted(PickledKind::Bytes, 8); break;
      default: return false;
    }
    return true;
  }

  bool buildContainer(char code) {
    switch (code) {
      case '}': push({.kind = PickledKind::Dictionary}); break;
      case ')': case ']': case '\x8f': push({.kind = PickledKind::Sequence}); break;
      case '\x85': case '\x86': case '\x87': push({.kind = PickledKind::Sequence, .items = popLast(code - '\x84')}); break;
      case 't': case 'l': case '\x91': push({.kind = PickledKind::Sequence, .items = popToMark()}); break;
      case 'a': extend(&Pickled::items, popLast(1)); break;
      case 'e': case '\x90': extend(&Pickled::items, popToMark()); break;
      case 's': extend(&Pickled::entries, popLast(2)); break;
      case 'u': extend(&Pickled::entries, popToMark()); break;
      default: return false;
    }
    return true;
  }

  bool buildObject(char code) {
    switch (code) {
      case 'c': takeThroughNewline(); push({.kind = PickledKind::Name, .bytes = takeThroughNewline()}); break;
      case '\x93': push({.kind = PickledKind::Name, .bytes = popLast(2).back()->bytes}); break;
      case 'R': case '\x81': pushCall(popLast(2)); break;
      case '\x92': pushCall(popLast(3)); break;
      case 'b': { Pickled* state = pop(); top()->state = state; break; }
      case 'Q': push({.kind = PickledKind::Reference, .items = popLast(1)}); break;
      default: return false;
    }
    return true;
  }

  bool shuffle(char code) {
    switch (code) {
      case '\x80': take(1); break;
      case '\x95': take(8); break;
      case '(': marks_.push_back(stack_.size()); break;
      case '0': pop(); break;
      case '1': popToMark(); break;
      case '2': stack_.push_back(top()); break;
      case 'q': remember(takeUnsigned(1)); break;
      case 'r': remember(takeUnsigned(4)); break;
      case '\x94': remember(memo_.size()); break;
      case 'h': recall(takeUnsigned(1)); break;
      case 'j': recall(takeUnsigned(4)); break;
      default: return false;
    }
    return true;
  }
  // clang-format on

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw InputError("the pickle is truncated");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  std::string_view takeThroughNewline() {
    const std::string_view line = take(rest_.find('\n'));
    take(1);
    return line;
  }

  std::uint64_t takeUnsigned(std::size_t count) {
    std::uint64_t value = 0;
    take(count).copy(reinterpret_cast<char*>(&value), count);
    return value;
  }

  /// Two's complement of any length.
  double takeSigned(std::uint64_t count) {
    const std::string_view bytes = take(count);
    double value = bytes.empty() || (bytes.back() & 0x80) == 0 ? 0 : -1;
    for (const char byte : std::views::reverse(bytes)) value = 256 * value + (byte & 0xFF);
    return value;
  }

  void push(Pickled value) { stack_.push_back(&values_.emplace_back(std::move(value))); }
  void pushNumber(double number) { push({.kind = PickledKind::Number, .number = number}); }
  void pushCounted(PickledKind kind, std::size_t width) { push({.kind = kind, .bytes = take(takeUnsigned(width))}); }

  void pushCall(const std::vector<Pickled*>& parts) {
    // A long tuple that is used again and again would be copied each time.
    if (parts[1]->items.size() > 64) throw damagedPickle();
    push({.kind = PickledKind::Call, .items = parts[1]->items, .callee = parts[0]});
  }

  Pickled* top() const {
    if (stack_.empty()) throw damagedPickle();
    return stack_.back();
  }

  Pickled* pop() { return popLast(1).front(); }

  std::vector<Pickled*> popLast(std::size_t count) {
    if (count > stack_.size()) throw damagedPickle();
    std::vector<Pickled*> last(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return last;
  }

  std::vector<Pickled*> popToMark() {
    if (marks_.empty() || marks_.back() > stack_.size()) throw damagedPickle();
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return popLast(count);
  }

  void extend(std::vector<Pickled*> Pickled::* list, const std::vector<Pickled*>& more) {
    if (list == &Pickled::entries && more.size() % 2 != 0) throw damagedPickle();
    (top()->*list).insert((top()->*list).end(), more.begin(), more.end());
  }

  void remember(std::uint64_t slot) { memo_[slot] = top(); }

  void recall(std::uint64_t slot) {
    const auto found = memo_.find(slot);
    if (found == memo_.end()) throw damagedPickle();
    stack_.push_back(found->second);
  }

  std::string_view rest_;
  std::deque<Pickled>& values_;
  std::vector<Pickled*> stack_;
  std::vector<std::size_t> marks_;
  std::unordered_map<std::uint64_t, Pickled*> memo_;
};

}  // namespace

const Pickled* Pickled::find(std::string_view key) const {
  for (const Pickled* holder : {this, static_cast<const Pickled*>(state)}) {
    for (std::size_t index = 0; holder != nullptr && index < holder->entries.size(); index += 2) {
      if (holder->entries[index]->bytes == key) return holder->entries[index + 1];
    }
  }
  return nullptr;
}

const Pickled& Pickled::at(std::string_view key) const {
  const Pickled* value = find(key);
  if (value == nullptr || value->kind == Kind::None) throw InputError(std::format("the pickle has no \"{}\"", key));
  return *value;
}

const Pickled& Pickled::item(std::size_t index) const {
  if (index >= items.size()) throw damagedPickle();
  return *items[index];
}

std::int64_t Pickled::integer() const {
  if (kind != Kind::Number || !(std::abs(number) <= 0x1p53)) throw damagedPickle();
  return static_cast<std::int64_t>(number);
}

std::vector<std::int64_t> Pickled::integers() const {
  if (items.size() > 64) throw damagedPickle();
  std::vector<std::int64_t> values;
  values.reserve(items.size());
  for (const Pickled* value : items) values.push_back(value->integer());
  return values;
}

Pickle::Pickle(std::string bytes)
    : bytes_(std::make_shared<const std::string>(std::move(bytes))),
      values_(std::make_unique<std::deque<Pickled>>()),
      root_(Unpickler(*bytes_, *values_).run()) {}

}  // namespace fourtran
