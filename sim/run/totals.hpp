// A run's counts, summed over caches and kinds of message.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "check/statistics.hpp"

namespace hearth {

struct Total {
  std::string_view name;  // a key in JSON: "stashes_taken"
  std::uint64_t count = 0;

  [[nodiscard]] std::string label() const;  // "stashes taken"
};

std::uint64_t total_messages(const Statistics& statistics);
// Operations, cycles, steps, messages, and everything that the RTL's event outputs count.
std::vector<Total> totals_of(const Statistics& statistics);

}  // namespace hearth
