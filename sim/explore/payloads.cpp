#include "explore/payloads.hpp"

#include <array>
#include <bit>

namespace hearth::explore {
namespace {

using PayloadWords = std::array<Word, sizeof(LineWrite) / sizeof(Word)>;

// A stale word is zero, as are those of a copy that never took its data.
LineWrite example(ByteMask mask, bool first_is_stale, bool second_is_stale) {
  LineData data{};
  write_bytes(data, 0, 4, first_is_stale ? 0 : 1);
  write_bytes(data, kPartialWriteOffset, 4, second_is_stale ? 0 : 1);
  return {data, mask};
}

}  // namespace

Payloads::Payloads(const Problem& problem, MemoryBudget& budget)
    : exact_(problem.has_programs()),
      whole_line_(byte_mask(0, problem.line_bytes())),
      seen_(PayloadWords().size(), 0, budget),
      by_number_(1) {
  if (exact_) return;
  for (const bool second_is_stale : {false, true}) {
    for (const bool first_is_stale : {false, true}) {
      by_number_.push_back(example(whole_line_, first_is_stale, second_is_stale));
    }
  }
  for (const bool is_stale : {false, true}) {
    by_number_.push_back(example(byte_mask(kPartialWriteOffset, 4), true, is_stale));
  }
}

Word Payloads::exact_number(const LineWrite& payload) {
  const Word number = seen_.insert(std::bit_cast<PayloadWords>(payload).data()) + 1;
  if (number >= 1U << kPayloadBits) throw OutOfRoom("the programs write too many different values");
  if (number == by_number_.size()) by_number_.push_back(payload);
  return number;
}

}  // namespace hearth::explore
