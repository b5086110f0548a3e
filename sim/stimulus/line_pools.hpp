// Sets of lines that trouble a given configuration.
#pragma once

#include <vector>

#include "model/basics.hpp"
#include "model/config.hpp"
#include "stimulus/random.hpp"

namespace hearth {

using LinePool = std::vector<Line>;

// Somewhere in the address space.
LinePool consecutive_lines(const Config& config, Random& random, unsigned count);
// More lines than there are ways, in each of a few neighbouring cache sets. Where the home has more
// sets than a cache, it holds them all.
LinePool cache_set_conflicts(const Config& config, Random& random);
// More lines than there are ways, in each of a few neighbouring home sets, and so in every bank.
LinePool home_set_conflicts(const Config& config, Random& random);

}  // namespace hearth
