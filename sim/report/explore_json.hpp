// The JSON Lines of `hearth explore` and `hearth review`.
#pragma once

#include <span>
#include <string>

#include "explore/exploration.hpp"
#include "explore/review.hpp"

namespace hearth {

std::string exploration_json(const explore::Exploration& exploration);
// The summary after several.
std::string explorations_json(std::span<const explore::Exploration> all);
// A row for each step, and a summary.
std::string review_json(const explore::Review& review,
                        const std::optional<explore::Exploration>& failed);

}  // namespace hearth
