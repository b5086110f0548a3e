#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/console.hpp"

namespace hearth {

struct BenchOptions {
  std::vector<std::string> metrics;  // all, if none
  std::string config;                // each metric's own, if empty
  unsigned caches = 0;               // 0 for all
  std::uint64_t seed = 1;
  std::uint64_t cycles = 500'000;
  bool json = false;
};

ExitStatus bench_command(const BenchOptions& options, const Console& console);
std::vector<std::string> metric_names();

}  // namespace hearth
