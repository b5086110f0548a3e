// Breadth-first search of every state that a problem can reach.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "explore/counterexample.hpp"
#include "explore/problem.hpp"
#include "explore/world.hpp"

namespace hearth::explore {

inline constexpr std::size_t kMostEndings = 16;

struct Counts {
  std::uint64_t states = 0;
  std::uint64_t expanded = 0;  // the states whose moves have been tried
  std::uint64_t transitions = 0;
  std::uint64_t terminals = 0;  // states without a move
  unsigned depth = 0;
  std::size_t bytes = 0;
};

struct Verdict {
  Counts counts;
  std::optional<std::uint64_t> interleavings;  // of programs, if 64 bits can count them
  std::vector<World> endings;                  // the first kMostEndings terminal states
  std::vector<bool> fired;                     // for each of Table(problem.features).rules()
  std::optional<Counterexample> counterexample;
  std::optional<std::string> stopped;  // why the search was cut short

  [[nodiscard]] bool passed() const { return !counterexample && !stopped; }
};

using ShowProgress = std::function<void(const Counts&)>;

// Checks the invariants, the cells that cannot occur, and that every state can drain.
Verdict search(const Problem& problem, const ShowProgress& show_progress = {});
// The same, leaving the states in `graph`, which must be new and made for this problem.
Verdict search(const Problem& problem, StateGraph& graph, const ShowProgress& show_progress);

}  // namespace hearth::explore
