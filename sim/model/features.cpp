#include "model/features.hpp"

namespace hearth::spec {

std::vector<Feature> features(Protocol protocol) {
  std::vector<Feature> all = base_features();
  for (const auto& more : {extension_features(), option_features(protocol)}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

std::string options_text(Protocol protocol) {
  std::string text;
  for (const Option& option : kOptions) {
    if (protocol.*option.is_on) text.append(text.empty() ? "" : ",").append(option.name);
  }
  return text.empty() ? "none" : text;
}

std::vector<Protocol> legal_protocols() {
  std::vector<Protocol> legal;
  for (unsigned bits = 0; bits < 16; ++bits) {
    const Protocol protocol{.exclusive = (bits & 1U) != 0,
                            .three_hop = (bits & 2U) != 0,
                            .forwarder = (bits & 4U) != 0,
                            .bare_upgrade = (bits & 8U) != 0};
    if (protocol.three_hop || !protocol.forwarder) legal.push_back(protocol);
  }
  return legal;
}

}  // namespace hearth::spec
