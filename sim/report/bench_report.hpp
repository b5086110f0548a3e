#pragma once

#include <span>
#include <string>

#include "bench/metrics.hpp"

namespace hearth {

std::string bench_table(std::span<const Measurement> measurements);

}  // namespace hearth
