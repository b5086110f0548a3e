// Benchmarks that time single requests, in cycles. docs/performance.md defines each.
#pragma once

#include "bench/rig.hpp"

namespace hearth {

double hit_latency(const BenchSetting& setting);
double hit_interval(const BenchSetting& setting);
double home_latency(const BenchSetting& setting);
double home_upgrade_latency(const BenchSetting& setting);
double home_interval(const BenchSetting& setting);
double miss_latency(const BenchSetting& setting);
double dirty_latency(const BenchSetting& setting);

}  // namespace hearth
