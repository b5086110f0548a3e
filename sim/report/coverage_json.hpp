// Coverage files, and the JSON Lines of `hearth coverage`.
#pragma once

#include <span>
#include <string>

#include "explore/coverage.hpp"

namespace hearth {

// A row for each set of options, and a summary.
std::string coverage_gaps_json(std::span<const explore::CoverageGaps> all, bool complete);

std::string coverage_file_text(const explore::Coverage& coverage);
// Adds the file's counts. Throws InputError.
void read_coverage_file(const std::string& file, explore::Coverage& coverage);

}  // namespace hearth
