// Judges a script's `expect` lines. Each check throws Failure, with the rule "expect".
#pragma once

#include <optional>

#include "harness/simulation.hpp"
#include "stimulus/script.hpp"

namespace hearth {

void check(const script::ExpectState& expect, const Simulation& simulation, const LineNames& names);
void check(const script::ExpectMemory& expect, const Simulation& simulation,
           const LineNames& names);
// `answer` is nothing if the node has completed no operation since it was last given one.
void check(const script::ExpectResult& expect, const std::optional<Completion>& answer,
           const LineNames& names);

}  // namespace hearth
