// The five-step review of an extension. Every cell and finding is computed from the tables.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "explore/extension.hpp"
#include "explore/search.hpp"

namespace hearth::explore {

// The first row is the heading.
using Evidence = std::vector<std::vector<std::string>>;

struct ReviewStep {
  std::string title;
  std::vector<Evidence> tables{};
  std::string summary{};
  std::vector<std::string> faults{};
};

struct ModelCheck {
  std::string system;
  Problem problem;
  Verdict verdict{};
};

struct Review {
  std::string extension;
  std::string base;  // what it was compared with
  std::array<ReviewStep, 5> steps{};
  std::vector<ModelCheck> checks{};

  [[nodiscard]] bool passed() const;
  // The first with a counterexample, if any.
  [[nodiscard]] const ModelCheck* failed_check() const;
};

// The model checks of two lines take at most two of the caches.
Review review(const Extension& extension, Config config, unsigned caches,
              const ShowProgress& show_progress = {});

}  // namespace hearth::explore
