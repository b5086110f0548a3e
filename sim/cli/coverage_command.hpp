#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "explore/coverage.hpp"

namespace hearth {

struct CoverageOptions {
  std::vector<std::string> files;
  std::string merged_file;
  bool json = false;
};

ExitStatus coverage_command(const CoverageOptions& options, const Console& console);

// For the --coverage of other commands. Neither does anything if `file` is empty.
void save_coverage(const std::string& file, const explore::Coverage& coverage);
void save_coverage(const std::string& file, Protocol protocol,
                   std::span<const std::uint64_t> fired);

}  // namespace hearth
