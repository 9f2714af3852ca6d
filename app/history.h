#pragma once

#include <span>
#include <vector>

namespace fourtran {

/// States in the order that they were reached, and the one that undo and redo have led to.
template <class State>
class History {
 public:
  bool empty() const { return states_.empty(); }
  const State& current() const { return states_[position_]; }
  State& current() { return states_[position_]; }
  std::span<State> all() { return states_; }
  bool canUndo() const { return position_ > 0; }
  /// The one that redo leads to; null if there is none.
  const State* next() const { return position_ + 1 < states_.size() ? &states_[position_ + 1] : nullptr; }

  /// It follows the current one, in the place of any that could be redone.
  void add(State state) {
    if (!empty()) states_.resize(position_ + 1);
    if (states_.size() == kLimit) states_.erase(states_.begin());
    position_ = states_.size();
    states_.push_back(std::move(state));
  }

  /// Each says whether there was a step to take.
  bool undo() {
    if (!canUndo()) return false;
    --position_;
    return true;
  }

  bool redo() {
    if (next() == nullptr) return false;
    ++position_;
    return true;
  }

 private:
  static constexpr std::size_t kLimit = 500;

  std::vector<State> states_;
  std::size_t position_ = 0;
};

}  // namespace fourtran
