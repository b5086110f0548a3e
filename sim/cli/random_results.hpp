// How `hearth random` and `hearth merge` hand over their report.
#pragma once

#include <string>

#include "cli/console.hpp"

namespace hearth {

struct RandomReport;

struct RandomOutputs {
  std::string coverage_file;
  std::string junit_file;
  bool json = false;
};

void hand_over(const RandomReport& report, const RandomOutputs& outputs, bool as_shard,
               const Console& console);

}  // namespace hearth
