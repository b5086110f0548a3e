// Lets straight-line code make choices, and be run again until it has made every sequence of them.
#pragma once

#include <cstddef>
#include <vector>

namespace hearth::explore {

class Choices {
 public:
  // A number below `options`.
  unsigned pick(std::size_t options) {
    if (options <= 1) return 0;
    if (next_ == made_.size()) made_.push_back({0, options});
    return made_[next_++].picked;
  }
  bool maybe() { return pick(2) == 1; }

  // Prepares the next run, if one is left.
  bool advance() {
    next_ = 0;
    while (!made_.empty() && ++made_.back().picked == made_.back().options) made_.pop_back();
    return !made_.empty();
  }

  void forget() {
    made_.clear();
    next_ = 0;
  }

 private:
  struct Choice {
    unsigned picked;
    std::size_t options;
  };

  std::vector<Choice> made_;
  std::size_t next_ = 0;
};

}  // namespace hearth::explore
