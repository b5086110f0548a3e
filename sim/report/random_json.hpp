// The summary of `hearth random --json`, which is also what `hearth merge` reads.
#pragma once

#include <string>

#include "report/random_report.hpp"

namespace hearth {

// `as_shard` adds what merging needs.
std::string random_json(const RandomReport& report, bool as_shard);
// Throws InputError.
RandomReport read_shard(const std::string& file);

}  // namespace hearth
