#include "explore/scripting.hpp"

#include "model/interpreter.hpp"

namespace hearth::explore {
namespace {

Action issue_of(const Step& step) {
  if (spec::is_unasked_stash(step)) {
    return script::Forge{.message = {MessageKind::Stash, kHome, step.operation.target, step.line},
                         .value = static_cast<std::uint32_t>(step.operation.value)};
  }
  script::Issue issue{step.node, step.operation};
  if (!writes(issue.operation.kind)) issue.operation.value = 0;
  return issue;
}

}  // namespace

std::vector<Action> actions_for(std::span<const Step> steps, unsigned line_bytes,
                                Spelling spelling) {
  std::vector<Action> actions;
  for (const Step& step : steps) {
    const MessagePattern message{step.message, step.source, step.node, step.line};
    switch (step.kind) {
      case StepKind::Issue:
        actions.push_back(issue_of(step));
        break;
      case StepKind::Evict:
        if (!spelling.evicts) break;
        actions.emplace_back(
            script::Issue{step.node, {.kind = OpKind::Evict, .address = step.line * line_bytes}});
        break;
      case StepKind::Deliver:
        if (step.message == MessageKind::Prefetch && step.failed && spelling.drops_prefetches) {
          actions.emplace_back(script::Drop{message});
        } else {
          actions.emplace_back(script::Deliver{message});
        }
        break;
      case StepKind::Recall:
        if (spelling.recalls) actions.emplace_back(script::Recall{step.line});
        break;
      default:
        // The home's own steps follow from the last statement, so memory must be told before that.
        if (step.failed && !actions.empty())
          actions.insert(actions.end() - 1, script::FailMemory{step.line});
    }
  }
  return actions;
}

std::vector<Action> actions_for(const Problem& problem, std::span<const Step> steps) {
  // In its own geometry the RTL runs out of ways, and of slots, just where the model does.
  return actions_for(steps, problem.line_bytes(),
                     {.recalls = !problem.playable || problem.lines().size() == 1,
                      .drops_prefetches = !problem.playable});
}

Script script_of(const Problem& problem, std::span<const Action> actions) {
  Script script = problem.script;
  script.programs.clear();
  for (const Action& action : actions) script.statements.push_back({action});
  return script;
}

}  // namespace hearth::explore
