// The parts that the protocol is made of.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "model/config.hpp"
#include "model/row.hpp"

namespace hearth::spec {

// MSI with evictions, recalls and backing memory.
std::vector<Feature> plain_msi_features();
// That, atomics, flushes and the I/O port: what every configuration has.
std::vector<Feature> base_features();
// The extensions that every configuration has. The sixth, the forwarder, is an option.
std::vector<Feature> extension_features();
std::vector<Feature> option_features(Protocol protocol);

// All of the above, in the order in which a Table lays them over each other.
std::vector<Feature> features(Protocol protocol);

// The rows, and after them a cache's answers to a Stash that it may refuse.
std::vector<Row> with_stash_answers(std::vector<Row> rows);

struct Option {
  std::string_view name;
  bool Protocol::* is_on;
};
inline constexpr std::array kOptions{
    Option{"exclusive", &Protocol::exclusive}, Option{"three_hop", &Protocol::three_hop},
    Option{"forwarder", &Protocol::forwarder}, Option{"bare_upgrade", &Protocol::bare_upgrade}};

// "exclusive,three_hop", or "none".
std::string options_text(Protocol protocol);

// The twelve legal combinations of options.
std::vector<Protocol> legal_protocols();

}  // namespace hearth::spec
