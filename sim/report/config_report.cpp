#include "report/config_report.hpp"

#include <fmt/ranges.h>

#include "report/table.hpp"

namespace hearth {
namespace {

std::string capacity(unsigned bytes) {
  return bytes % 1024 == 0 ? fmt::format("{} KiB", bytes / 1024) : fmt::format("{} B", bytes);
}

std::string protocol_name(const Protocol& protocol) {
  std::string text =
      fmt::format("M{}SI{}", protocol.exclusive ? "E" : "", protocol.forwarder ? "F" : "");
  text += protocol.three_hop ? ", three-hop" : "";
  text += protocol.bare_upgrade ? ", bare upgrade" : "";
  return text;
}

}  // namespace

std::string configs_table(std::span<const Config> configs) {
  std::vector<TableRow> rows{{"name", "caches", "cache", "misses", "home", "banks", "slots", "line",
                              "word/link/memory", "protocol"}};
  for (const Config& config : configs) {
    rows.push_back(
        {config.name, std::to_string(config.caches),
         fmt::format("{} {}-way", capacity(config.cache.bytes), config.cache.ways),
         std::to_string(config.cache.misses),
         fmt::format("{} {}-way", capacity(config.home.bytes), config.home.ways),
         std::to_string(config.home.banks), std::to_string(config.home.slots),
         capacity(config.line_bytes),
         fmt::format("{}/{}/{} bits", config.word_bits, config.link_bits, config.memory_bits),
         protocol_name(config.protocol)});
  }
  return aligned(rows);
}

}  // namespace hearth
