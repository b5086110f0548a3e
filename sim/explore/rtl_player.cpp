#include "explore/rtl_player.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explore/scripting.hpp"
#include "run/script_player.hpp"

namespace hearth::explore {
namespace {

bool is_eviction(const Step& step) {
  return step.kind == StepKind::Evict ||
         (step.kind == StepKind::Issue && step.operation.kind == OpKind::Evict);
}

bool same_step(const Step& one, const Step& other) {
  if (one.node != other.node || one.line != other.line || one.failed != other.failed) return false;
  if (is_eviction(one) && is_eviction(other)) return true;
  if (one.kind != other.kind) return false;
  if (one.kind == StepKind::Issue) return one.operation.kind == other.operation.kind;
  return one.kind != StepKind::Deliver ||
         (one.message == other.message && one.source == other.source);
}

// Steps on different lines commute, so only the order within a line counts.
void group_by_line(std::vector<Step>& steps) { std::ranges::stable_sort(steps, {}, &Step::line); }

std::string listed(const std::vector<Step>& steps) {
  std::string text;
  for (const Step& step : steps) text += (text.empty() ? "" : "; ") + describe(step);
  return text.empty() ? "none" : text;
}

}  // namespace

RtlPlayer::RtlPlayer(const Problem& problem)
    : problem_(problem), simulation_(options_for(problem.script)), itinerary_(problem) {
  simulation_.observe(*this);
  for (const auto& [address, size, value] : problem.script.memory)
    simulation_.set_memory(address, size, value);
}

std::optional<std::size_t> RtlPlayer::play(std::span<const Passage> passages, std::size_t wanted) {
  const std::vector<Step> steps = itinerary_.real_steps(passages[wanted]);
  seen_.clear();
  for (const Action& action : actions_for(problem_, steps)) perform(action);
  if (seen_.empty() && finishes_deferred(steps.front())) return std::nullopt;

  group_by_line(seen_);
  for (std::size_t index = 0; index < passages.size(); ++index) {
    if (passages[index].move == passages[wanted].move &&
        took(itinerary_.real_steps(passages[index]))) {
      itinerary_.follow(passages[index]);
      return index;
    }
  }
  throw departure(steps);
}

void RtlPlayer::stepped(std::uint64_t /*cycle*/, const Step& step, const Outcome& /*outcome*/,
                        const Model& /*model*/) {
  seen_.push_back(step);
}

// What cannot be done takes no step, which play() then reports.
void RtlPlayer::perform(const Action& action) {
  trail_.push_back(action);
  if (const auto* issue = std::get_if<script::Issue>(&action)) {
    simulation_.issue(issue->node, issue->operation);
  } else if (const auto* deliver = std::get_if<script::Deliver>(&action)) {
    const std::vector<Message> in_flight = simulation_.in_flight();
    const auto found = std::ranges::find_if(
        in_flight, [&](const Message& each) { return deliver->message.matches(each); });
    if (found != in_flight.end())
      simulation_.deliver(static_cast<std::size_t>(found - in_flight.begin()));
  } else if (const auto* recall = std::get_if<script::Recall>(&action)) {
    simulation_.recall(recall->line);
  } else {
    simulation_.fail_next_access(std::get<script::FailMemory>(action).line);
  }
}

// A cache may keep an operation waiting for its miss on another line, but for nothing else.
bool RtlPlayer::finishes_deferred(const Step& step) {
  const auto is_other_miss = [&](Line line) {
    return line != step.line && simulation_.view(line).caches.at(step.node).request;
  };
  if (step.kind == StepKind::Deliver || step.node >= kIo ||
      std::ranges::none_of(problem_.lines(), is_other_miss)) {
    return false;
  }
  trail_.emplace_back(script::Drain{});
  while (!simulation_.in_flight().empty()) simulation_.deliver(0);
  return simulation_.outstanding(step.node).empty();
}

bool RtlPlayer::took(std::vector<Step> steps) const {
  group_by_line(steps);
  return std::ranges::equal(steps, seen_, same_step);
}

Failure RtlPlayer::departure(const std::vector<Step>& expected) const {
  Failure failure("mismatch: the RTL took steps that are no transition of the graph");
  failure.rule = "mismatch";
  failure.cycle = statistics().cycles;
  failure.step_number = statistics().steps;
  failure.line = expected.front().line;
  failure.field = "steps of the last move";
  failure.expected = listed(expected);
  failure.actual = listed(seen_);
  return failure;
}

}  // namespace hearth::explore
