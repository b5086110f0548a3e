// Turns a random run that fails into the shortest thing that fails in the same way.
#pragma once

#include <optional>

#include "check/failure.hpp"
#include "run/random_run.hpp"
#include "stimulus/script.hpp"

namespace hearth::explore {

struct Shrunk {
  RandomRun run;  // the shortest found that breaks the same rule
  Failure failure;
  // Nothing if the fault needs timing that a script cannot ask for.
  std::optional<Script> script;
};

// The effort is bounded by counts, so the result is the same on any machine.
Shrunk shrink(const RandomRun& run, const RandomResult& failed);

}  // namespace hearth::explore
