#pragma once

#include <optional>
#include <string>

#include "replay/replay.hpp"
#include "report/failure_report.hpp"

namespace hearth {

// The counts of each cache, a map of each contended line and, if the run passed, a line that says
// so.
std::string replay_text(const replay::Replay& replay, const replay::Profile& profile);
std::string replay_json(const replay::Replay& replay, const replay::Profile& profile,
                        const std::optional<FailureReport>& report);

}  // namespace hearth
