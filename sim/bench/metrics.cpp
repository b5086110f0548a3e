#include "bench/metrics.hpp"

#include <fmt/format.h>

#include <array>

#include "bench/latency.hpp"
#include "bench/throughput.hpp"

namespace hearth {
namespace {

constexpr bool kAtMost = true;
constexpr bool kAtLeast = false;
constexpr std::string_view kRate = "accesses/cycle";

constexpr auto kMetrics = std::to_array<Metric>({
    {"hit_latency", "cycles", "small", 1, hit_latency, kAtMost, 2,
     "BlackParrot 2; HPDcache 1 (not coherent)"},
    {"hit_interval", "cycles", "small", 1, hit_interval, kAtMost, 1, "limit 1"},
    {"home_latency", "cycles", "small", 2, home_latency, kAtMost, 4, "BedRock 11-12"},
    {"home_upgrade_latency", "cycles", "small", 4, home_upgrade_latency, kAtMost, 8, "BedRock 17"},
    {"home_interval", "cycles", "wide", 2, home_interval, kAtMost, 2, "BedRock 10-11"},
    {"miss_latency", "cycles", "small", 1, miss_latency, kAtMost, 10,
     "Rocket about 10, refill alone"},
    {"dirty_latency", "cycles", "small", 2, dirty_latency, kAtMost, 14, "none published"},
    {"link_utilisation", "beats/cycle", "small", 1, link_utilisation, kAtLeast, 0.9, "limit 1",
     link_shares},
    {"hot_line_ratio", "", "wide", 3, hot_line_ratio, kAtLeast, 0.8, "limit 1", hot_line_shares},
    {"all_shared", kRate, "wide", 1, all_shared, kAtLeast, 0.68, "RiscyOO 0.336 *"},
    {"pair_shared", kRate, "wide", 1, pair_shared, kAtLeast, 1.74, "Hemiola 0.868 *"},
    {"half_shared", kRate, "wide", 1, half_shared, kAtLeast, 1.28, "RiscyOO, Hemiola 0.637 *"},
    {"quarter_shared", kRate, "wide", 1, quarter_shared, kAtLeast, 1.98, "RiscyOO 0.988 *"},
});

}  // namespace

std::string Metric::needs(const BenchSetting& setting) const {
  if (setting.caches < fewest_caches)
    return fmt::format("{} caches, not {}", fewest_caches, setting.caches);
  if (shares == nullptr) return "";
  // A stream that fits its cache only hits, and moves nothing.
  if (const unsigned least = 2 * shares(setting) * setting.config.cache.bytes;
      setting.config.home.bytes < least)
    return fmt::format("a home of {} bytes, so that its streams miss", fmt::group_digits(least));
  return "";
}

std::span<const Metric> metrics() { return kMetrics; }

}  // namespace hearth
