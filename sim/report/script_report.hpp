#pragma once

#include <string>

#include "run/script_player.hpp"

namespace hearth {

// One line on a script that passed.
std::string script_summary(const Script& script, const ScriptResult& result);

}  // namespace hearth
