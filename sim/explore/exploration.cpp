#include "explore/exploration.hpp"

#include <utility>

#include "explore/scripting.hpp"
#include "run/stopwatch.hpp"

namespace hearth::explore {

std::optional<Script> Exploration::counterexample() const {
  if (verdict.counterexample)
    return script_of(problem, actions_for(problem, verdict.counterexample->steps));
  if (rtl && rtl->failure) return rtl->failure->script;
  return std::nullopt;
}

Exploration run(Problem problem, bool on_rtl, const Listeners& listeners) {
  const Stopwatch stopwatch;
  Exploration result{.problem = std::move(problem)};
  StateGraph graph(result.problem);
  result.verdict = search(result.problem, graph, listeners.search);
  result.seconds = stopwatch.seconds();
  if (!on_rtl || !result.verdict.passed()) return result;
  try {
    result.rtl = walk_on_rtl(result.problem, graph, [&](const RtlVerdict& so_far) {
      if (listeners.rtl) listeners.rtl(so_far, result.verdict.counts);
    });
  } catch (const OutOfRoom& reason) {
    result.verdict.stopped = reason.what();
  }
  result.rtl_seconds = stopwatch.seconds() - result.seconds;
  return result;
}

}  // namespace hearth::explore
