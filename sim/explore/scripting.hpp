// The statements of a script that make the RTL take the model's steps.
#pragma once

#include <span>
#include <vector>

#include "explore/problem.hpp"
#include "model/step.hpp"

namespace hearth::explore {

// Which of the controllers' own choices a script spells out.
struct Spelling {
  bool evicts = true;
  bool recalls = true;
  bool drops_prefetches = false;
};

// An eviction for room becomes an `evict`, and an unasked stash a `forge`. Nothing can make a cache
// that has room refuse a Stash.
std::vector<Action> actions_for(std::span<const Step> steps, unsigned line_bytes,
                                Spelling spelling);
std::vector<Action> actions_for(const Problem& problem, std::span<const Step> steps);

// With the problem's settings and first values.
Script script_of(const Problem& problem, std::span<const Action> actions);

}  // namespace hearth::explore
