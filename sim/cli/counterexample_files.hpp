// Where `hearth explore` and `review` put a counterexample.
#pragma once

#include <string>

#include "cli/console.hpp"

namespace hearth {

namespace explore {
struct Exploration;
}

// Each is written only if there is a counterexample, and only if it is named.
struct CounterexampleFiles {
  std::string script;
  std::string drawing;
};

// Also prints the drawing and the script, unless the output is JSON.
void hand_over_counterexample(const explore::Exploration& exploration,
                              const CounterexampleFiles& files, bool json, const Console& console);

}  // namespace hearth
