// The configurations whose RTL is built into this program.
#pragma once

#include <vector>

#include "model/config.hpp"

namespace hearth {

// Sorted by name.
std::vector<Config> built_in_configs();

}  // namespace hearth
