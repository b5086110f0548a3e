// What `hearth explore`, `review` and `coverage` print for people.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "explore/coverage.hpp"
#include "explore/exploration.hpp"
#include "explore/review.hpp"
#include "report/failure_report.hpp"

namespace hearth {

std::string progress_text(const explore::Counts& counts);
// The system, the counts and, if it passed, a line that says so.
std::string exploration_text(const explore::Exploration& exploration);
// Why it did not pass.
std::string exploration_failure_text(const explore::Exploration& exploration);
// Nothing unless the RTL failed.
std::optional<FailureReport> report_failure(const explore::Exploration& exploration);
// The counterexample as a script, under a comment on what it shows. Empty if there is none.
std::string counterexample_text(const explore::Exploration& exploration);
// "X = 2, C1 in M"
std::string ending_text(const explore::Problem& problem, const explore::World& world);

std::string review_text(const explore::Review& review);
std::string coverage_text(std::span<const explore::CoverageGaps> all);

}  // namespace hearth
