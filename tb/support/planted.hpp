// Plain MSI with a wrong row laid over it.
#pragma once

#include <vector>

#include "explore/extension.hpp"
#include "model/features.hpp"

namespace hearth::test {

inline explore::Extension planted(const std::vector<spec::Row>& rows) {
  explore::Extension extension{
      .name = "planted", .features = spec::plain_msi_features(), .on_plain_msi = true};
  extension.features.push_back({extension.name, rows});
  return extension;
}

}  // namespace hearth::test
