// Questions about the paths of a graph that has been searched to the end.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

#include "explore/state_graph.hpp"

namespace hearth::explore {

// The way out of a state that is drained, or is known to lead to one that is.
inline constexpr StateId kDrains = std::numeric_limits<StateId>::max();

// Expects every state's way out to be kDrains or the target of one of its moves that drain.
std::optional<StateId> first_state_that_cannot_drain(StateGraph& graph);

// From the first state to those without moves. Nothing if 64 bits cannot count them.
// With `usable`, only over the edges that it accepts, by their state and their place in edges().
std::optional<std::uint64_t> count_paths(
    StateGraph& graph, const std::function<bool(StateId, std::size_t)>& usable = {});

}  // namespace hearth::explore
