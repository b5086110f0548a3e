#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"

namespace hearth {

// The whole program. `arguments` leaves out the program's own name.
ExitStatus run_command_line(const std::vector<std::string>& arguments, const Console& console);

}  // namespace hearth
