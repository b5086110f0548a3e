// What `hearth bench` measures, and what each figure is held against.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bench/rig.hpp"

namespace hearth {

struct Metric {
  std::string_view name;
  std::string_view unit;
  std::string_view config;
  unsigned fewest_caches;
  double (*measure)(const BenchSetting&);
  bool lower_is_better;
  double target;
  std::string_view peer;
  unsigned (*shares)(const BenchSetting&) = nullptr;  // of the home, if it streams

  // What the setting lacks for this metric; empty if nothing.
  [[nodiscard]] std::string needs(const BenchSetting& setting) const;
  [[nodiscard]] bool met_by(double value) const {
    return lower_is_better ? value <= target : value >= target;
  }
};

struct Measurement {
  const Metric* metric;
  BenchSetting setting;
  double value;
};

std::span<const Metric> metrics();

}  // namespace hearth
