#include "explore/extension.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "model/features.hpp"
#include "model/proposals.hpp"
#include "stimulus/config_lookup.hpp"
#include "stimulus/input_error.hpp"
#include "stimulus/words.hpp"

namespace hearth::explore {
namespace {

std::vector<Extension> extensions(Protocol protocol) {
  std::vector<Extension> all;
  for (const spec::Feature& feature : spec::extension_features()) {
    all.push_back({feature.name, spec::features(protocol), protocol});
  }
  Protocol forwarding = protocol;
  forwarding.three_hop = forwarding.forwarder = true;
  all.push_back({"forwarder", spec::features(forwarding), forwarding});
  for (const auto& [feature, on_plain_msi] : spec::proposals()) {
    all.push_back(on_plain_msi ? Extension{feature.name, spec::plain_msi_features(), {}, true}
                               : Extension{feature.name, spec::features(protocol), protocol});
    all.back().features.push_back(feature);
  }
  return all;
}

}  // namespace

std::vector<spec::Feature> Extension::features_without_it() const {
  std::vector<spec::Feature> others = features;
  std::erase_if(others, [&](const spec::Feature& feature) { return feature.name == name; });
  return others;
}

std::vector<std::string> extension_names() {
  std::vector<std::string> names;
  for (const Extension& extension : extensions({})) names.push_back(extension.name);
  return names;
}

Extension find_extension(std::string_view name, Protocol protocol) {
  for (const Extension& extension : extensions(protocol)) {
    if (same_word(extension.name, name)) return extension;
  }
  throw InputError(fmt::format("unknown extension '{}'; there are {}", name,
                               fmt::join(extension_names(), ", ")));
}

Config config_for(std::span<const Config> configs, const std::string& name,
                  std::string_view extension) {
  const bool plain = !extension.empty() && find_extension(extension, {}).on_plain_msi;
  return find_config(configs, !name.empty() ? name : plain ? "msi" : "small");
}

Protocol parse_options(std::string_view text) {
  Protocol protocol;
  if (same_word(text, "none")) return protocol;
  for (const auto part : std::views::split(text, ',')) {
    const std::string_view word(part.begin(), part.end());
    const auto* option = std::ranges::find_if(
        spec::kOptions, [&](const spec::Option& each) { return same_word(each.name, word); });
    if (option == spec::kOptions.end()) {
      throw InputError(fmt::format(
          "unknown option '{}'; there are {}", word,
          fmt::join(spec::kOptions | std::views::transform(&spec::Option::name), ", ")));
    }
    protocol.*option->is_on = true;
  }
  if (protocol.forwarder && !protocol.three_hop)
    throw InputError("the option forwarder needs three_hop");
  return protocol;
}

}  // namespace hearth::explore
