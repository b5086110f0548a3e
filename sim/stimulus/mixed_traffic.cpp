#include "stimulus/mixed_traffic.hpp"

#include <algorithm>

namespace hearth {
namespace {

constexpr unsigned kPrivateLines = 8;
constexpr unsigned kSharedLines = 8;

}  // namespace

MixedTraffic::MixedTraffic(const WorkloadOptions& options)
    : Workload(options, {}),
      private_(consecutive_lines(config(), random(), kPrivateLines * caches())),
      read_mostly_(consecutive_lines(config(), random(), kSharedLines)),
      contended_(consecutive_lines(config(), random(), kSharedLines)),
      cache_conflicts_(cache_set_conflicts(config(), random())),
      home_conflicts_(home_set_conflicts(config(), random())),
      every_set_(consecutive_lines(config(), random(),
                                   std::max(config().cache_sets(), config().home_sets()))) {}

void MixedTraffic::plan(Node node, Burst& burst) {
  const auto add = [&](Line line, unsigned store_percent) {
    burst.operations.push_back(any_access(load_or_store(store_percent), line));
  };
  const unsigned roll = random().below(100);
  if (roll < 50) {
    add(private_[(node * kPrivateLines) + random().below(kPrivateLines)], 40);
  } else if (roll < 68) {
    add(any_of(read_mostly_), 4);
  } else if (roll < 83) {
    add(any_of(contended_), 40);
  } else if (roll < 90) {
    add(any_of(cache_conflicts_), 40);
  } else if (roll < 97) {
    add(any_of(home_conflicts_), 40);
  } else {
    add(any_of(every_set_), 40);
  }
}

}  // namespace hearth
