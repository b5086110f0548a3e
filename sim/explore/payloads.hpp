// Short numbers for the data in caches, memories and messages.
#pragma once

#include <cstring>
#include <vector>

#include "explore/problem.hpp"
#include "explore/tuple_set.hpp"

namespace hearth::explore {

inline constexpr unsigned kPayloadBits = 12;

// When any operation may come, accesses use a line's first word and partial writes its second,
// and every write brings this value, which no word of a decoded state has.
inline constexpr unsigned kPartialWriteOffset = 4;
inline constexpr std::uint64_t kNewValue = 2;

// Programs keep their values. Otherwise only this is kept of each of the two words: whether it is
// the last write's. The protocol moves data without looking at it, so nothing is lost.
class Payloads {
 public:
  Payloads(const Problem& problem, MemoryBudget& budget);

  // No bytes at all are number 0.
  Word number(const LineData& data, ByteMask mask, const LineData& last_write) {
    if (mask == 0) return 0;
    if (exact_) return exact_number({data, mask});
    const Word second = stale(data, last_write, kPartialWriteOffset);
    if (mask != whole_line_) return kFirstPartial + second;
    return kFirstWhole + stale(data, last_write, 0) + (2 * second);
  }

  Word number(const LineData& data, const LineData& last_write) {
    return number(data, whole_line_, last_write);
  }

  // For a copy that nothing is ever merged into, it does not matter which of its words is stale.
  Word rough_number(const LineData& data, const LineData& last_write) {
    const Word precise = number(data, last_write);
    return exact_ || precise == kFirstWhole ? precise : kFirstPartial - 1;
  }

  const LineWrite& operator[](Word number) const { return by_number_[number]; }

 private:
  static constexpr Word kFirstWhole = 1;
  static constexpr Word kFirstPartial = 5;

  static Word stale(const LineData& data, const LineData& last_write, unsigned offset) {
    return std::memcmp(&data[offset], &last_write[offset], 4) != 0 ? 1 : 0;
  }

  Word exact_number(const LineWrite& payload);

  bool exact_;
  ByteMask whole_line_;
  TupleSet seen_;
  std::vector<LineWrite> by_number_;
};

}  // namespace hearth::explore
