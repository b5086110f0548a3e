// Benchmarks that count what steady traffic gets done. docs/performance.md defines each.
#pragma once

#include "bench/rig.hpp"

namespace hearth {

// Each stream of these two metrics goes round one of so many equal shares of the home.
inline unsigned link_shares(const BenchSetting& setting) { return setting.caches; }
inline unsigned hot_line_shares(const BenchSetting& /*setting*/) { return 2; }

double link_utilisation(const BenchSetting& setting);
double hot_line_ratio(const BenchSetting& setting);
double all_shared(const BenchSetting& setting);
double pair_shared(const BenchSetting& setting);
double half_shared(const BenchSetting& setting);
double quarter_shared(const BenchSetting& setting);

}  // namespace hearth
