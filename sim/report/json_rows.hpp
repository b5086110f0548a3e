// What --json prints for simulations, in one file because the JSON library is slow to compile.
// Each function returns whole lines.
#pragma once

#include <span>
#include <string>

#include "draw/end_check.hpp"
#include "log/log_file.hpp"
#include "model/config.hpp"
#include "report/failure_report.hpp"
#include "run/script_player.hpp"

namespace hearth {

// A row for each, with the keys of a configuration file, and a summary.
std::string configs_json(std::span<const Config> configs);

std::string step_json(const Script& script, const ScriptStep& step);

// Summaries.
std::string script_json(const Script& script, const ScriptResult& result);
std::string scripts_json(std::size_t scripts, std::size_t failed);
std::string bench_json(std::span<const Measurement> measurements,
                       const std::optional<FailureReport>& report);
std::string log_json(const LogVerdict& verdict, const std::optional<FailureReport>& report,
                     double seconds);
std::string row_check_json(const draw::Verdict& swmr, const draw::Verdict& data_value);
std::string bad_input_json(const std::string& cause);

}  // namespace hearth
