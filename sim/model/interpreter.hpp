// Runs the table on one line. The model and the explorer both take their steps here.
#pragma once

#include "model/line_state.hpp"
#include "model/step.hpp"
#include "model/table.hpp"

namespace hearth::spec {

// Fires the step's rule, updates the oracle and checks the invariants. Throws Violation.
void take_step(const Table& table, unsigned line_bytes, const Step& step, LineState& state,
               Outcome& outcome);

// "H stash C1": the home offers a line of its own accord. Only proposals have a rule for it.
inline bool is_unasked_stash(const Step& step) {
  return step.node == kHome && step.kind == StepKind::Issue &&
         step.operation.kind == OpKind::IoStash;
}

// The one effect that crosses lines: whether the node's reservation of any other line ends.
inline bool ends_other_reservation(const Completion& completion) {
  const OpKind kind = completion.operation.kind;
  return kind == OpKind::Sc || (kind == OpKind::Lr && !completion.result.error);
}

}  // namespace hearth::spec
