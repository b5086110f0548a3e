#pragma once

#include <span>
#include <string_view>

#include "model/config.hpp"

namespace hearth {

// Throws an InputError that lists the names there are.
Config find_config(std::span<const Config> configs, std::string_view name);
// `wanted` is the value of --caches, or 0 for all. Throws an InputError if there are too few.
unsigned caches_taking_part(const Config& config, unsigned wanted);

}  // namespace hearth
