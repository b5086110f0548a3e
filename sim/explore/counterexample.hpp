// Turns a path through the graph into steps of one system, with real names and values.
#pragma once

#include <string>
#include <vector>

#include "explore/problem.hpp"
#include "model/step.hpp"

namespace hearth::explore {

class StateGraph;

struct Counterexample {
  std::string rule;  // a Violation's, "buffer bound", "deadlock" or "livelock"
  std::string text;  // the rule, and what broke it
  unsigned moves = 0;
  std::vector<Step> steps;  // for a Model, the home's own included
};

// For a rule that a move from `state` breaks.
Counterexample trace_violation(const Problem& problem, StateGraph& graph, std::uint32_t state,
                               const std::string& rule);
Counterexample trace_stuck_state(const Problem& problem, StateGraph& graph, std::uint32_t state,
                                 const std::string& rule);

}  // namespace hearth::explore
