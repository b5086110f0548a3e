// Takes every transition of a state graph on the RTL, under the lock-step checker.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "check/failure.hpp"
#include "explore/state_graph.hpp"

namespace hearth::explore {

struct RtlFailure {
  Failure failure;
  Script script;  // from reset to the failure
};

struct RtlVerdict {
  std::uint64_t transitions = 0;  // of the graph, that the RTL took
  // Operations that a cache kept waiting for its miss on another line, and then completed.
  std::uint64_t deferred = 0;
  std::uint64_t moves = 0;  // played, with those that only led to a transition
  std::uint64_t resets = 0;
  std::optional<std::uint64_t> interleavings;  // of programs, over the transitions taken
  std::vector<std::uint64_t> rules;            // as in Statistics
  std::optional<RtlFailure> failure;
};

using ShowRtlProgress = std::function<void(const RtlVerdict&)>;

// The problem must be playable, and its search must have passed. Where the graph leaves a
// controller a choice, such as that of a victim, the RTL makes its own. Throws OutOfRoom.
RtlVerdict walk_on_rtl(const Problem& problem, StateGraph& graph,
                       const ShowRtlProgress& show_progress = {});

}  // namespace hearth::explore
