#include "stimulus/config_lookup.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "stimulus/input_error.hpp"
#include "stimulus/words.hpp"

namespace hearth {

Config find_config(std::span<const Config> configs, std::string_view name) {
  auto found = std::ranges::find(configs, name, &Config::name);
  if (found == configs.end()) {
    found = std::ranges::find_if(configs,
                                 [&](const Config& each) { return same_word(each.name, name); });
  }
  if (found == configs.end()) {
    throw InputError(fmt::format(
        "unknown configuration '{}'; this program has {} (`make CONFIG=FILE.json` adds one)", name,
        fmt::join(configs | std::views::transform(&Config::name), ", ")));
  }
  return *found;
}

unsigned caches_taking_part(const Config& config, unsigned wanted) {
  if (wanted > config.caches) {
    throw InputError(fmt::format("--caches {}: configuration {} has only {}", wanted, config.name,
                                 config.caches));
  }
  return wanted == 0 ? config.caches : wanted;
}

}  // namespace hearth
