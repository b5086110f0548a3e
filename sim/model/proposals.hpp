// Extensions that only the model has, for `hearth review`. docs/review.md shows how to add one.
#pragma once

#include <vector>

#include "model/row.hpp"

namespace hearth::spec {

struct Proposal {
  Feature feature;
  // It lies over MSI with evictions and memory alone, not over a configuration's whole protocol.
  bool on_plain_msi = false;
};

std::vector<Proposal> proposals();

}  // namespace hearth::spec
