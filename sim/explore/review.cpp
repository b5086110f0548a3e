#include "explore/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "draw/counted.hpp"
#include "explore/table_diff.hpp"
#include "explore/waits.hpp"
#include "model/features.hpp"
#include "model/guards.hpp"

namespace hearth::explore {

using spec::Rule;
using spec::Table;

namespace {

using FullState = std::pair<spec::State, spec::Pending>;

std::string or_dash(const std::string& text) { return text.empty() ? "-" : text; }

std::string names_of(const std::set<MessageKind>& kinds) {
  std::vector<std::string> names;
  for (const MessageKind kind : kinds) names.emplace_back(name(kind));
  return joined(names);
}

void add_sent(const Rule& rule, std::set<MessageKind>& kinds) {
  for (const spec::Action& action : rule.actions) {
    if (action.sends) kinds.insert(*action.sends);
  }
}

std::set<MessageKind> messages_of(const Table& table) {
  std::set<MessageKind> kinds;
  for (const Rule& rule : table.rules()) add_sent(rule, kinds);
  return kinds;
}

bool is_stuck(const Counterexample& found) {
  return found.rule == "deadlock" || found.rule == "livelock";
}

std::vector<ModelCheck> model_checks(const Extension& extension, const Config& config,
                                     unsigned caches) {
  const unsigned competing = std::min(caches, 2U);
  const std::string finite = counted(competing, "cache") + " of one way, 2 lines, one home ";
  std::vector<ModelCheck> checks{
      {counted(caches, "cache") + ", 1 line", any_operation_problem(config, caches)},
      {finite + "slot", any_operation_problem(config, competing, 2)},
      {finite + "way", any_operation_problem(config, competing, 2)}};
  checks[1].problem.resources.home_sets = 2;
  for (ModelCheck& check : checks) {
    check.problem.features = extension.features;
    check.problem.gravest = true;
  }
  return checks;
}

class Reviewer {
 public:
  Reviewer(const Extension& extension, const std::vector<ModelCheck>& checks)
      : before_(extension.features_without_it()),
        after_(extension.features),
        checks_(checks),
        changed_(changed_rules(before_, after_)) {
    const std::set<MessageKind> known = messages_of(before_);
    std::ranges::set_difference(messages_of(after_), known,
                                std::inserter(new_messages_, new_messages_.end()));
    for (const Rule* rule : changed_) {
      if (!has_state(before_, rule->state, rule->pending))
        new_states_.emplace(rule->state, rule->pending);
    }
    // A state that has no rule at all is new too.
    for (const Rule* rule : changed_) {
      const bool real = rule->next != spec::State::Same && rule->next != spec::State::Idle;
      if (real && !has_state(before_, rule->next, rule->next_pending))
        new_states_.emplace(rule->next, rule->next_pending);
    }
  }

  [[nodiscard]] ReviewStep table_diff() const {
    Evidence cells{{"at", "state", "event", "if", "actions", "next", "was"}};
    for (const RuleRow& row : changed_rows(before_, after_, true)) {
      cells.push_back({row.at_cache ? "cache" : "home", row.states, row.events, or_dash(row.guard),
                       or_dash(row.actions), row.next, row.was});
    }
    const auto replaced = std::ranges::count_if(changed_, [&](const Rule* rule) {
      return !before_.cell(rule->state, rule->pending, rule->event).empty();
    });
    ReviewStep step{
        .title = "State table diff",
        .tables = {cells},
        .summary = fmt::format("rules in new cells: {}; in cells that had one: {}; unchanged: {}",
                               std::ssize(changed_) - replaced, replaced,
                               after_.rules().size() - changed_.size())};
    if (changed_.empty()) step.faults.emplace_back("no row of the extension takes effect");
    return step;
  }

  [[nodiscard]] ReviewStep message_classes() const {
    ReviewStep step{.title = "Message class placement"};
    Evidence placed{{"message", "class", "new", "its consumer may wait for"}};
    std::map<std::pair<MessageClass, MessageClass>, std::set<MessageKind>> graph;
    for (const MessageKind kind : messages_of(after_)) {
      const std::set<MessageKind> waits = waits_of(after_, kind);
      if (new_messages_.contains(kind) || waits != waits_of(before_, kind)) {
        placed.push_back({std::string(name(kind)), std::string(name(class_of(kind))),
                          new_messages_.contains(kind) ? "yes" : "no",
                          waits.empty() ? "nothing" : names_of(waits)});
      }
      for (const MessageKind awaited : waits) {
        graph[{class_of(kind), class_of(awaited)}].insert(kind);
        if (may_wait_for(kind, awaited)) continue;
        step.faults.push_back(
            fmt::format("class order: consuming the {} {} waits for the {} {}, against request < "
                        "forward < response",
                        name(class_of(kind)), name(kind), name(class_of(awaited)), name(awaited)));
      }
    }
    Evidence edges{{"wait graph", "through"}};
    for (const auto& [edge, kinds] : graph) {
      edges.push_back(
          {fmt::format("{} -> {}", name(edge.first), name(edge.second)), names_of(kinds)});
    }
    step.tables = {placed, edges};
    step.summary = fmt::format("new messages: {}; waits against the order: {}",
                               new_messages_.size(), step.faults.size());
    return step;
  }

  [[nodiscard]] ReviewStep transient_states() const {
    ReviewStep step{.title = "New transient states"};
    Evidence answers{{"state", "event", "if", "effect"}};
    for (const FullState& state : new_states_) {
      add_answers(state, answers);
      if (!can_be_left(state))
        step.faults.push_back("no rule leads out of " + state_name(state.first, state.second));
    }
    for (const ModelCheck& check : checks_) {
      const auto& found = check.verdict.counterexample;
      if (found && found->rule == "cannot occur")
        add_once(step.faults, "a cell is missing: " + found->text);
    }
    step.tables = {answers};
    step.summary = fmt::format("new states: {}", new_states_.size());
    return step;
  }

  [[nodiscard]] ReviewStep invariants() const {
    ReviewStep step{.title = "Value and permission invariants"};
    Evidence runs{{"system", "states", "transitions", "invariants"}};
    for (const auto& [system, problem, verdict] : checks_) {
      std::string result = "hold";
      if (verdict.counterexample && !is_stuck(*verdict.counterexample)) {
        result = fmt::format("{} after {} moves", verdict.counterexample->rule,
                             verdict.counterexample->moves);
        add_once(step.faults, verdict.counterexample->text);
      } else if (verdict.stopped) {
        result = "undecided";
        add_once(step.faults, "the model check did not finish: " + *verdict.stopped);
      }
      runs.push_back({system, fmt::format("{}", fmt::group_digits(verdict.counts.states)),
                      fmt::format("{}", fmt::group_digits(verdict.counts.transitions)), result});
    }
    const auto fired =
        std::ranges::count_if(changed_, [&](const Rule* rule) { return has_fired(*rule); });
    if (fired == 0 && step.faults.empty())
      step.faults.emplace_back("the model checks fired none of the extension's rules");
    step.tables = {runs};
    step.summary =
        fmt::format("rules of the extension that fired: {} of {}", fired, changed_.size());
    return step;
  }

  [[nodiscard]] ReviewStep progress() const {
    ReviewStep step{.title = "Progress"};
    Evidence refusals{{"message", "may be refused", "then"}};
    for (const MessageKind kind : new_messages_) {
      if (class_of(kind) != MessageClass::Response)
        refusals.push_back(refusal_of(kind, step.faults));
    }
    Evidence runs{{"system", "every request can finish"}};
    unsigned draining = 0;
    for (const auto& [system, problem, verdict] : checks_) {
      std::string result = verdict.passed() ? "yes" : "undecided";
      if (verdict.counterexample && is_stuck(*verdict.counterexample)) {
        result = fmt::format("no: {} after {} moves", verdict.counterexample->rule,
                             verdict.counterexample->moves);
        add_once(step.faults, verdict.counterexample->text);
      }
      draining += verdict.passed() ? 1 : 0;
      runs.push_back({system, result});
    }
    step.tables = {refusals, runs};
    step.summary =
        fmt::format("systems shown to drain from every state: {} of {}", draining, checks_.size());
    return step;
  }

 private:
  [[nodiscard]] bool has_fired(const Rule& rule) const {
    return std::ranges::any_of(checks_, [&](const ModelCheck& check) {
      return check.verdict.fired[after_.index_of(rule)];
    });
  }

  [[nodiscard]] bool can_be_left(const FullState& state) const {
    return std::ranges::any_of(after_.rules(), [&](const Rule& rule) {
      return FullState(rule.state, rule.pending) == state && rule.next != spec::State::Same &&
             FullState(rule.next, rule.next_pending) != state;
    });
  }

  // Every message that the state has a rule for, and in a cache the forwards that it has none for.
  void add_answers(const FullState& full, Evidence& answers) const {
    const auto& [state, pending] = full;
    const std::string shown = state_name(state, pending);
    const auto add = [&](std::vector<std::string> row) {
      if (std::ranges::find(answers, row) == answers.end()) answers.push_back(std::move(row));
    };
    for (const Rule& rule : after_.rules()) {
      const bool answer = rule.event.is(MessageClass::Forward) ||
                          rule.event.is(MessageClass::Response) || rule.event == StepKind::Fill ||
                          rule.event == StepKind::Release;
      if (answer && FullState(rule.state, rule.pending) == full) {
        add({shown, std::string(rule.event.name()), or_dash(std::string(rule.guard.name)),
             effect_text(rule)});
      }
    }
    std::set<MessageKind> excluded;
    for (const MessageKind kind : {MessageKind::Inv, MessageKind::FwdS, MessageKind::FwdM}) {
      if (is_cache_state(state) && after_.cell(state, pending, kind).empty()) excluded.insert(kind);
    }
    if (!excluded.empty()) add({shown, names_of(excluded), "-", "cannot occur"});
  }

  [[nodiscard]] std::vector<std::string> refusal_of(MessageKind kind,
                                                    std::vector<std::string>& faults) const {
    const std::string message(name(kind));
    const auto rule = std::ranges::find_if(after_.rules(), [&](const Rule& each) {
      return each.event == kind && (each.stalls() || each.guard.name == spec::when::kRefused.name);
    });
    if (rule == after_.rules().end())
      return {message, "no", "it waits for " + names_of(waits_of(after_, kind))};
    if (rule->stalls()) {
      faults.push_back(
          fmt::format("{} has no fallback: its receiver must {}", message, effect_text(*rule)));
      return {message, "no", effect_text(*rule)};
    }
    std::set<MessageKind> answers;
    add_sent(*rule, answers);
    std::vector<std::string> at_home;
    for (const Rule& reply : after_.rules()) {
      if (reply.event.is(MessageClass::Response) && answers.contains(reply.event.message()))
        add_once(at_home, effect_text(reply));
    }
    std::string then = rule->actions.empty() ? "it is dropped" : effect_text(*rule);
    for (const std::string& effect : at_home) then += "; H: " + effect;
    return {message, "yes", then};
  }

  Table before_;
  Table after_;
  const std::vector<ModelCheck>& checks_;
  std::vector<const Rule*> changed_;
  std::set<MessageKind> new_messages_;
  std::set<FullState> new_states_;
};

}  // namespace

bool Review::passed() const {
  return std::ranges::all_of(steps, [](const ReviewStep& step) { return step.faults.empty(); });
}

const ModelCheck* Review::failed_check() const {
  const auto failed = std::ranges::find_if(
      checks, [](const ModelCheck& check) { return check.verdict.counterexample.has_value(); });
  return failed == checks.end() ? nullptr : &*failed;
}

Review review(const Extension& extension, Config config, unsigned caches,
              const ShowProgress& show_progress) {
  config.protocol = extension.protocol;
  Review result{.extension = extension.name,
                .base = extension.on_plain_msi ? "MSI with evictions and memory"
                                               : "the rest of the protocol, options " +
                                                     spec::options_text(extension.protocol),
                .checks = model_checks(extension, config, caches)};
  for (ModelCheck& check : result.checks) check.verdict = search(check.problem, show_progress);
  const Reviewer reviewer(extension, result.checks);
  result.steps = {reviewer.table_diff(), reviewer.message_classes(), reviewer.transient_states(),
                  reviewer.invariants(), reviewer.progress()};
  for (ReviewStep& step : result.steps) {
    std::erase_if(step.tables, [](const Evidence& table) { return table.size() == 1; });
  }
  return result;
}

}  // namespace hearth::explore
