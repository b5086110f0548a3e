#include "explore/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "explore/search.hpp"
#include "model/features.hpp"
#include "model/table.hpp"

namespace hearth::explore {
namespace {

Cell cell_of(const spec::Rule& rule) {
  std::string state = state_name(rule.state, rule.pending);
  // Several requests share the name of a cache's transient state.
  if (is_cache_state(rule.state) && rule.pending)
    state += fmt::format(" ({})", name(*rule.pending));
  return {state, std::string(rule.event.name()), std::string(rule.guard.name)};
}

// Three caches bring about every race on one line; two lines add victims and a home that waits.
std::vector<Verdict> explore_for_cells(Protocol protocol) {
  Config config;
  config.line_bytes = 16;
  config.protocol = protocol;
  std::vector verdicts{search(any_operation_problem(config, 3, 1)),
                       search(any_operation_problem(config, 2, 2))};
  if (!std::ranges::all_of(verdicts, &Verdict::passed)) {
    throw InputError("the reachable cells are unknown, because `hearth explore --options " +
                     spec::options_text(protocol) + "` does not pass");
  }
  return verdicts;
}

}  // namespace

void add_run(Coverage& coverage, Protocol protocol, std::span<const std::uint64_t> fired) {
  const spec::Table table(spec::features(protocol));
  CellCounts& counts = coverage[spec::options_text(protocol)];
  for (std::size_t index = 0; index < fired.size(); ++index) {
    add_count(counts, cell_of(table.rules().at(index)), fired[index]);
  }
}

void add_count(CellCounts& counts, const Cell& cell, std::uint64_t count) {
  if (count == 0) return;
  std::uint64_t& sum = counts[cell];
  sum += std::min(count, std::numeric_limits<std::uint64_t>::max() - sum);
}

CoverageGaps find_gaps(Protocol protocol, const CellCounts& counts) {
  const spec::Table table(spec::features(protocol));
  const std::vector<Verdict> verdicts = explore_for_cells(protocol);
  CoverageGaps gaps{.options = spec::options_text(protocol), .unknown = counts.size()};
  for (const spec::Rule& rule : table.rules()) {
    const Cell cell = cell_of(rule);
    const bool reached = counts.contains(cell);
    const bool reachable = std::ranges::any_of(
        verdicts, [&](const Verdict& verdict) { return verdict.fired[table.index_of(rule)]; });
    gaps.reachable += reachable ? 1 : 0;
    gaps.unknown -= reached ? 1 : 0;
    if (reachable && !reached) gaps.unreached.push_back(cell);
    // In the explorer memory takes no time, so no hint is dropped while the home waits for it.
    const bool does_nothing = rule.actions.empty() && rule.next == spec::State::Same;
    if (reached && !reachable && !does_nothing) gaps.unexplored.push_back(cell);
  }
  return gaps;
}

}  // namespace hearth::explore
