#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace fourtran {

/// A value of a pickle. A call is only noted, as what was to be called and with what: nothing is imported or run.
struct Pickled {
  enum class Kind : std::uint8_t { None, Number, Text, Bytes, Sequence, Dictionary, Name, Call, Reference };

  Kind kind = Kind::None;
  double number = 0;
  /// Text, bytes, or a name without its module.
  std::string_view bytes;
  /// A sequence's items, a call's arguments, or what a reference to outside data holds.
  std::vector<Pickled*> items;
  /// A dictionary's keys and values in turn. A call may have them too, as an OrderedDict has.
  std::vector<Pickled*> entries;
  Pickled* callee = nullptr;
  /// An object's attributes.
  Pickled* state = nullptr;

  bool calls(std::string_view name) const { return callee != nullptr && callee->bytes == name; }

  /// A dictionary's entry or an object's attribute; null if there is none.
  const Pickled* find(std::string_view key) const;

  /// These throw InputError if it is not there, or is of another kind.
  const Pickled& at(std::string_view key) const;
  const Pickled& item(std::size_t index) const;
  std::int64_t integer() const;
  std::vector<std::int64_t> integers() const;
};

/// A pickle of protocol 2 to 5, read as data. Its values may share parts and form cycles.
class Pickle {
 public:
  /// Throws InputError.
  explicit Pickle(std::string bytes);

  const Pickled& root() const { return *root_; }

  /// What the values' `bytes` point into.
  const std::shared_ptr<const std::string>& bytes() const { return bytes_; }

 private:
  std::shared_ptr<const std::string> bytes_;
  std::unique_ptr<std::deque<Pickled>> values_;
  const Pickled* root_;
};

}  // namespace fourtran
