#pragma once

#include <span>
#include <string>

#include "model/config.hpp"

namespace hearth {

std::string configs_table(std::span<const Config> configs);

}  // namespace hearth
