#pragma once

#include <string>

namespace hearth {

// The files that a simulation writes as it runs; none where the name is empty. One that cannot be
// written is a std::system_error.
struct Recordings {
  std::string wave{};  // FST
  std::string log{};   // for `hearth check`
  std::string axe{};   // for the Axe consistency checker

  [[nodiscard]] bool any() const { return !wave.empty() || !log.empty() || !axe.empty(); }
};

}  // namespace hearth
