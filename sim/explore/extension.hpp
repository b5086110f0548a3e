// An extension by its name, with the protocol that it lies over.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config.hpp"
#include "model/row.hpp"

namespace hearth::explore {

struct Extension {
  std::string name;
  std::vector<spec::Feature> features;  // its own among them
  Protocol protocol{};                  // the options among them
  bool on_plain_msi = false;

  [[nodiscard]] std::vector<spec::Feature> features_without_it() const;
};

// The six that are shipped, then the proposals.
std::vector<std::string> extension_names();
// Turns on the options that it needs. Letter case does not matter. Throws InputError.
Extension find_extension(std::string_view name, Protocol protocol);

// The one that is named. By default small, or msi for an extension over plain MSI.
Config config_for(std::span<const Config> configs, const std::string& name,
                  std::string_view extension);

// From "exclusive,three_hop" or "none". Throws InputError.
Protocol parse_options(std::string_view text);

}  // namespace hearth::explore
