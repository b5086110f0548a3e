#include "explore/paths.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace hearth::explore {
namespace {

constexpr StateId kInDoubt = kDrains - 1;

// Leaves every way out at kDrains or, if following them goes round in a circle, at kInDoubt.
void follow_ways_out(StateGraph& graph) {
  std::vector<StateId> walked;
  for (StateId start = 0; start < graph.size(); ++start) {
    StateId state = start;
    while (graph.way_out(state) < kInDoubt) {
      walked.push_back(state);
      state = std::exchange(graph.way_out(state), kInDoubt);
    }
    if (graph.way_out(state) == kDrains) {
      for (const StateId passed : walked) graph.way_out(passed) = kDrains;
    }
    walked.clear();
  }
}

// Tries the other moves of the states in doubt. Returns whether that cleared any of them.
bool clear_some_doubts(StateGraph& graph) {
  bool cleared = false;
  for (StateId state = graph.size(); state-- > 0;) {
    if (graph.way_out(state) == kInDoubt &&
        std::ranges::any_of(graph.edges(state), [&](const Edge& edge) {
          return edge.drains && graph.way_out(edge.target) == kDrains;
        })) {
      graph.way_out(state) = kDrains;
      cleared = true;
    }
  }
  return cleared;
}

}  // namespace

std::optional<StateId> first_state_that_cannot_drain(StateGraph& graph) {
  follow_ways_out(graph);
  while (clear_some_doubts(graph)) {
  }
  for (StateId state = 0; state < graph.size(); ++state) {
    if (graph.way_out(state) != kDrains) return state;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> count_paths(StateGraph& graph,
                                         const std::function<bool(StateId, std::size_t)>& usable) {
  // In topological order: a state is ready once every edge into it has brought its paths.
  graph.budget().take(std::size_t{graph.size()} * (sizeof(std::uint64_t) + sizeof(Word)));
  std::vector<std::uint64_t> paths(graph.size());
  std::vector<Word> edges_to_come(graph.size());
  for (StateId state = 0; state < graph.size(); ++state) {
    for (const Edge& edge : graph.edges(state)) ++edges_to_come[edge.target];
  }
  paths[kFirstState] = 1;
  std::uint64_t total = 0;
  StateId counted = 0;
  for (std::vector ready{kFirstState}; !ready.empty(); ++counted) {
    const StateId state = ready.back();
    ready.pop_back();
    const std::vector<Edge>& edges = graph.edges(state);
    if (edges.empty() && __builtin_add_overflow(total, paths[state], &total)) return std::nullopt;
    for (std::size_t index = 0; index < edges.size(); ++index) {
      const Edge& edge = edges[index];
      std::uint64_t& sum = paths[edge.target];
      const std::uint64_t more = !usable || usable(state, index) ? paths[state] : 0;
      if (__builtin_add_overflow(sum, more, &sum)) return std::nullopt;
      if (--edges_to_come[edge.target] == 0) ready.push_back(edge.target);
    }
  }
  // States are left over if the graph has a cycle, and then the paths have no number.
  return counted == graph.size() ? std::optional(total) : std::nullopt;
}

}  // namespace hearth::explore
