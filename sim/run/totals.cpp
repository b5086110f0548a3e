#include "run/totals.hpp"

#include <algorithm>
#include <numeric>

namespace hearth {

std::string Total::label() const {
  std::string text(name);
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::uint64_t total_messages(const Statistics& statistics) {
  return std::accumulate(statistics.messages.begin(), statistics.messages.end(), std::uint64_t{0});
}

std::vector<Total> totals_of(const Statistics& statistics) {
  const auto sum = [&](std::uint64_t CacheCounts::* event) {
    std::uint64_t count = 0;
    for (const CacheCounts& cache : statistics.caches) {
      count += cache.*event;
    }
    return count;
  };
  return {{"ops", statistics.operations},
          {"cycles", statistics.cycles},
          {"events", statistics.steps},
          {"messages", total_messages(statistics)},
          {"hits", sum(&CacheCounts::hits)},
          {"misses", sum(&CacheCounts::misses)},
          {"upgrades", sum(&CacheCounts::upgrades)},
          {"evictions", sum(&CacheCounts::evictions)},
          {"writebacks", sum(&CacheCounts::writebacks)},
          {"invalidations", sum(&CacheCounts::invalidations)},
          {"stashes_taken", sum(&CacheCounts::stashes_taken)},
          {"stashes_refused", sum(&CacheCounts::stashes_refused)},
          {"recalls", statistics.recalls},
          {"memory_reads", statistics.memory_reads},
          {"memory_writes", statistics.memory_writes}};
}

}  // namespace hearth
