#pragma once

#include "cli/console.hpp"

namespace hearth {

struct ConfigsOptions {
  bool json = false;
};

ExitStatus configs_command(const ConfigsOptions& options, const Console& console);

}  // namespace hearth
