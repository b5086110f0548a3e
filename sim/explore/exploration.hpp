// One whole run of the explorer: the search, and the walk on the RTL if it is wanted.
#pragma once

#include <optional>

#include "explore/rtl_walk.hpp"
#include "explore/search.hpp"

namespace hearth::explore {

struct Exploration {
  Problem problem;
  std::string extension{};  // if it is not the configuration's own protocol
  Verdict verdict{};
  double seconds = 0;  // of the search
  std::optional<RtlVerdict> rtl{};
  double rtl_seconds = 0;

  // The way to a broken rule, in the model or in the RTL.
  [[nodiscard]] std::optional<Script> counterexample() const;
  [[nodiscard]] bool passed() const { return verdict.passed() && !(rtl && rtl->failure); }
};

struct Listeners {
  ShowProgress search{};
  std::function<void(const RtlVerdict&, const Counts&)> rtl{};
};

Exploration run(Problem problem, bool on_rtl, const Listeners& listeners = {});

}  // namespace hearth::explore
