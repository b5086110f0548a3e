// Follows a path through the graph on one real system. Each state numbers the caches in its own
// way, and without programs none keeps values.
#pragma once

#include <vector>

#include "explore/state_graph.hpp"

namespace hearth::explore {

// The shortest way there.
std::vector<Passage> passages_to(StateGraph& graph, StateId state);

class Itinerary {
 public:
  explicit Itinerary(const Problem& problem) : invents_values_(!problem.has_programs()) {}

  // For a passage out of the state that has been reached: with the first state's numbers for the
  // caches, and a value of its own for a write.
  [[nodiscard]] std::vector<Step> real_steps(const Passage& passage) const;
  void follow(const Passage& passage);

 private:
  bool invents_values_;
  Renaming to_first_ = kSameNames;
  std::uint64_t next_value_ = kNewValue;
};

}  // namespace hearth::explore
