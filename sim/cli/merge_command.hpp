#pragma once

#include <string>
#include <vector>

#include "cli/random_results.hpp"

namespace hearth {

struct MergeOptions : RandomOutputs {
  std::vector<std::string> files;
};

ExitStatus merge_command(const MergeOptions& options, const Console& console);

}  // namespace hearth
