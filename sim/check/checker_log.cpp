// The checker's entries for a log, which has events in place of wires and has no arrays.
#include <algorithm>

#include "check/checker.hpp"

namespace hearth {
namespace {

// So many lines outside the system are remembered at least.
constexpr std::size_t kIdleLinesKept = 16'384;

}  // namespace

void Checker::logged_commit(std::uint64_t cycle, std::size_t index, Commit steps) {
  Controller& controller = controllers_[index];
  if (steps.deliver()) {
    messages_.assume_received({.node = controller.ports.node,
                               .line = steps.line(),
                               .message = message_kind(steps.code()),
                               .source = node_from_wire(steps.source(), *config_)});
  }
  commit(cycle, controller, steps);
  controller.touched.clear();
  controller.landing.clear();
}

void Checker::logged_beat(std::uint64_t cycle, std::size_t index, const Channel& channel) {
  Controller& controller = controllers_[index];
  watch_output(cycle, controller, channel);
  messages_.assume_beat_received(controller.sending[static_cast<unsigned>(channel.lane)]);
}

void Checker::logged_answer(std::uint64_t cycle, std::size_t index) {
  answer(cycle, controllers_[index]);
}

void Checker::forget_idle_lines(const std::function<void(Line)>& forgotten) {
  if (model_.lines().size() < lines_kept_ + std::max(lines_kept_, kIdleLinesKept)) return;
  model_.forget_idle_lines([&](Line line) {
    const auto awaits_it = [&](const Controller& controller) {
      return controller.port.oldest([&](const Ledger::Entry& entry) { return entry.line == line; })
          .has_value();
    };
    if (std::ranges::any_of(controllers_, awaits_it)) return false;
    scoreboard_.forget(line);
    forgotten(line);
    return true;
  });
  lines_kept_ = model_.lines().size();
}

}  // namespace hearth
