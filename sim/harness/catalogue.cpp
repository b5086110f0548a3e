#include "harness/catalogue.hpp"

#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include "harness/design.hpp"

namespace hearth {
namespace {

std::map<std::string, DesignKit>& kits() {
  static std::map<std::string, DesignKit> by_name;
  return by_name;
}

}  // namespace

bool register_kit(DesignKit kit) {
  const std::string name = kit.config.name;
  kits().emplace(name, std::move(kit));
  return true;
}

const DesignKit& kit_for(const Config& config) {
  const auto found = kits().find(config.name);
  if (found == kits().end())
    throw std::invalid_argument("no configuration is called " + config.name);
  return found->second;
}

std::vector<Config> built_in_configs() {
  std::vector<Config> configs;
  for (const auto& [name, kit] : kits()) configs.push_back(kit.config);
  return configs;
}

}  // namespace hearth
