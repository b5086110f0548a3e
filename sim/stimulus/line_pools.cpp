#include "stimulus/line_pools.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace hearth {
namespace {

Line lines_in_memory(const Config& config) {
  return (std::numeric_limits<Address>::max() / config.line_bytes) + 1;
}

// Each tag differs from the one before in a single bit, which a faulty comparator would overlook.
std::vector<Line> similar_tags(Random& random, Line tag_limit, unsigned count) {
  const auto bits = static_cast<unsigned>(std::bit_width(tag_limit) - 1);
  std::vector<Line> tags;
  for (Line tag = random.below(Line{1} << bits); tags.size() < count;
       tag ^= Line{1} << random.below(bits)) {
    if (std::ranges::find(tags, tag) == tags.end()) {
      tags.push_back(tag);
    }
  }
  return tags;
}

unsigned overflow_of(unsigned ways) { return (2 * ways) + 1; }

}  // namespace

LinePool consecutive_lines(const Config& config, Random& random, unsigned count) {
  LinePool lines(count);
  std::iota(lines.begin(), lines.end(), random.below(lines_in_memory(config) - count));
  return lines;
}

LinePool cache_set_conflicts(const Config& config, Random& random) {
  const unsigned sets = config.cache_sets();
  const unsigned depth = overflow_of(config.cache.ways);
  const LinePool block = consecutive_lines(config, random, sets * depth);
  LinePool lines;
  for (unsigned set = 0; set < std::min(sets, 2U); ++set) {
    for (unsigned row = 0; row < depth; ++row) {
      lines.push_back(block[(row * sets) + set]);
    }
  }
  return lines;
}

LinePool home_set_conflicts(const Config& config, Random& random) {
  const unsigned period = std::lcm(config.cache_sets(), config.home_sets());
  const unsigned first_set = random.below(period);
  const unsigned depth = overflow_of(config.home.ways);
  LinePool lines;
  for (unsigned set = 0; set < std::min(period, std::max(config.home.banks, 2U)); ++set) {
    for (const Line tag : similar_tags(random, lines_in_memory(config) / period, depth)) {
      lines.push_back((tag * period) + ((first_set + set) % period));
    }
  }
  return lines;
}

}  // namespace hearth
