#include "report/explore_json.hpp"

#include <algorithm>

#include "model/features.hpp"
#include "report/explore_report.hpp"
#include "report/json_line.hpp"

namespace hearth {

using explore::Exploration;

namespace {

Json counterexample_json(const Exploration& exploration) {
  Json found{{"script", counterexample_text(exploration)}};
  if (const auto& in_model = exploration.verdict.counterexample) {
    found.update(
        {{"rule", in_model->rule}, {"message", in_model->text}, {"moves", in_model->moves}});
  }
  return found;
}

Json rtl_json(const Exploration& exploration, const explore::RtlVerdict& rtl) {
  Json walk{{"transitions", rtl.transitions},
            {"deferred", rtl.deferred},
            {"moves", rtl.moves},
            {"resets", rtl.resets},
            {"seconds", exploration.rtl_seconds}};
  if (exploration.problem.has_programs()) walk["interleavings"] = or_null(rtl.interleavings);
  return walk;
}

}  // namespace

std::string exploration_json(const Exploration& exploration) {
  const explore::Problem& problem = exploration.problem;
  const explore::Verdict& verdict = exploration.verdict;
  Json row{{"ok", exploration.passed()},
           {"config", problem.script.config.name},
           {"options", spec::options_text(problem.script.config.protocol)},
           {"caches", problem.script.caches},
           {"lines", problem.lines().size()},
           {"states", verdict.counts.states},
           {"transitions", verdict.counts.transitions},
           {"terminals", verdict.counts.terminals},
           {"depth", verdict.counts.depth},
           {"bytes", verdict.counts.bytes},
           {"seconds", exploration.seconds}};
  if (problem.has_programs()) {
    row["interleavings"] = or_null(verdict.interleavings);
    row["endings"] = Json::array();
    for (const explore::World& world : verdict.endings)
      row["endings"].push_back(ending_text(problem, world));
  }
  if (exploration.rtl) row["rtl"] = rtl_json(exploration, *exploration.rtl);
  if (verdict.stopped) row["stopped"] = *verdict.stopped;
  if (exploration.counterexample()) row["counterexample"] = counterexample_json(exploration);
  if (const auto report = report_failure(exploration)) row["failure"] = failure_json(*report);
  return json_line(row);
}

std::string explorations_json(std::span<const Exploration> all) {
  explore::Counts sum;
  double seconds = 0;
  for (const Exploration& each : all) {
    sum.states += each.verdict.counts.states;
    sum.transitions += each.verdict.counts.transitions;
    sum.terminals += each.verdict.counts.terminals;
    seconds += each.seconds;
  }
  return json_line({{"ok", std::ranges::all_of(all, &Exploration::passed)},
                    {"option_sets", all.size()},
                    {"states", sum.states},
                    {"transitions", sum.transitions},
                    {"terminals", sum.terminals},
                    {"seconds", seconds}});
}

std::string review_json(const explore::Review& review, const std::optional<Exploration>& failed) {
  std::string text;
  Json failed_steps = Json::array();
  unsigned number = 0;
  for (const explore::ReviewStep& step : review.steps) {
    text += json_line({{"step", ++number},
                       {"title", step.title},
                       {"ok", step.faults.empty()},
                       {"tables", step.tables},
                       {"summary", step.summary},
                       {"faults", step.faults}});
    if (!step.faults.empty()) failed_steps.push_back(number);
  }
  Json summary{{"ok", review.passed()},
               {"extension", review.extension},
               {"base", review.base},
               {"failed_steps", failed_steps}};
  if (failed) summary["counterexample"] = counterexample_json(*failed);
  return text + json_line(summary);
}

}  // namespace hearth
