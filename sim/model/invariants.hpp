// The oracle and the four invariants. Both functions throw the lowest-numbered Violation.
#pragma once

#include "model/line_state.hpp"
#include "model/step.hpp"

namespace hearth::spec {

void check_invariants(const LineState& state);

// Brings the oracle up to date with a step just taken, then checks the state and what was read.
void check_step(LineState& state, unsigned line_bytes, const Step& step, const Outcome& outcome);

}  // namespace hearth::spec
