#include "explore/counterexample.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "explore/itinerary.hpp"
#include "model/interpreter.hpp"
#include "model/model.hpp"

namespace hearth::explore {
namespace {

// The search settles which operation missed only at its response.
void settle_operations(std::vector<Step>& steps) {
  std::map<std::pair<Node, Line>, Step*> latest;
  for (Step& step : steps) {
    if (step.node == kHome) continue;
    Step*& sent = latest[{step.node, step.line}];
    if (step.kind == StepKind::Issue || step.kind == StepKind::Evict) {
      sent = &step;
    } else if (sent != nullptr && class_of(step.message) == MessageClass::Response) {
      sent->operation.kind = step.operation.kind;
    }
  }
}

Counterexample along(const Problem& problem, const std::vector<Passage>& passages) {
  Counterexample found;
  found.moves = static_cast<unsigned>(passages.size());
  Itinerary itinerary(problem);
  for (const Passage& passage : passages) {
    std::ranges::copy(itinerary.real_steps(passage), std::back_inserter(found.steps));
    itinerary.follow(passage);
  }
  if (!problem.playable) settle_operations(found.steps);
  return found;
}

// Also notes in each unasked stash what it carries.
void replay(const Problem& problem, std::vector<Step>& steps, Model& model) {
  for (const Line line : problem.lines()) model.set_memory(line, problem.first_contents(line));
  for (Step& step : steps) {
    if (spec::is_unasked_stash(step))
      step.operation.value = read_bytes(model.last_write(step.line), 0, kDefaultAccessBytes);
    model.apply(step);
  }
}

std::string outstanding_work(const Problem& problem, const Model& model) {
  std::vector<std::string> parts;
  for (const Line line : problem.lines()) {
    const std::string on = " on " + problem.script.names.name(line);
    for (unsigned port = 0; port < kPorts; ++port) {
      const CacheLine& cache = model.cache(node_at(port), line);
      if (!cache.request) continue;
      parts.push_back(fmt::format("{} waits in {}{}", node_name(node_at(port)),
                                  state_name(cache.permission, cache.request), on));
    }
    const HomeLine& home = model.home(line);
    if (home.phase != Phase::Idle) {
      parts.push_back("H waits in " + state_name(spec::state_of(home), home.request) + on);
    }
    for (const Message& message : model.in_flight(line)) {
      const CacheLine& receiver = model.cache(message.destination, line);
      const bool stalls = std::ranges::any_of(
          model.table().cell(spec::state_of(receiver.permission), receiver.request, message.kind),
          &spec::Rule::stalls);
      parts.push_back(describe(message) + on + (stalls ? " waits for room" : " is in flight"));
    }
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

Counterexample trace_violation(const Problem& problem, StateGraph& graph, StateId state,
                               const std::string& rule) {
  std::vector<Passage> passages = passages_to(graph, state);
  const std::vector<Passage> last = graph.passages(state);
  passages.push_back(*std::ranges::find_if(
      last, [&](const Passage& each) { return each.violation && each.violation->rule == rule; }));
  Counterexample found = along(problem, passages);
  // The model says it again in the counterexample's own names and values, if the rule is one of
  // its.
  Violation told = passages.back().violation.value_or(Violation(rule, 0, ""));
  try {
    Model model(spec::Table(problem.features), problem.line_bytes());
    replay(problem, found.steps, model);
  } catch (const Violation& again) {
    told = again;
  }
  found.rule = told.rule;
  found.text = fmt::format("{} (line {})", told.what(), problem.script.names.name(told.line));
  return found;
}

Counterexample trace_stuck_state(const Problem& problem, StateGraph& graph, StateId state,
                                 const std::string& rule) {
  Counterexample found = along(problem, passages_to(graph, state));
  Model model(spec::Table(problem.features), problem.line_bytes());
  replay(problem, found.steps, model);
  found.rule = rule;
  found.text = fmt::format("{}: no order of deliveries can finish this: {}", rule,
                           outstanding_work(problem, model));
  return found;
}

}  // namespace hearth::explore
