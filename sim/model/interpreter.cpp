#include "model/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/invariants.hpp"
#include "model/transition.hpp"
#include "model/violation.hpp"

namespace hearth::spec {
namespace {

// Whether a response comes from the node that the open transaction waits for.
bool awaited(const LineState& state, const Message& response) {
  const HomeLine& home = state.home;
  switch (response.kind) {
    case MessageKind::InvAck:
      return (home.missing_acks & only(response.source)) != 0;
    case MessageKind::Data:
      return response.source == home.supplier;
    case MessageKind::StashAck:
    case MessageKind::StashNack:
      return response.source == home.target || response.source == state.offer.target;
    default:
      return response.source == home.requester;
  }
}

void open_transaction(HomeLine& home, const Message& request) {
  home.request = request.kind;
  home.requester = request.source;
  home.target = request.peer;
  home.partial = request.flag;
}

void close_transaction(HomeLine& home) {
  home.request.reset();
  home.requester = kNobody;
  home.target = kNobody;
  home.partial = false;
}

std::string_view why_not(State state, Event event) {
  if (event == MessageKind::Inv) return ": an invalidation of a cache that is not a sharer";
  const bool forward = event == MessageKind::FwdS || event == MessageKind::FwdM;
  if (forward && state != State::M && state != State::E) {
    return ": a forward to a cache that is not the owner";
  }
  return ", which has no rule for it";
}

class Interpreter {
 public:
  Interpreter(const Table& table, unsigned line_bytes, const Step& step, LineState& state,
              Outcome& outcome)
      : table_(table),
        step_(step),
        state_(state),
        transition_{step, line_bytes, state.home, state.offer, state.backing, outcome} {}

  void run() {
    if (is_unasked_stash(step_)) return fire_at_home(OpKind::IoStash);
    const bool by_cache = step_.kind == StepKind::Issue || step_.kind == StepKind::Evict;
    if (step_.node == kHome ? by_cache
                            : step_.node > kIo || (!by_cache && step_.kind != StepKind::Deliver)) {
      refuse("is not a step of that node");
    }
    switch (step_.kind) {
      case StepKind::Issue:
        return issue();
      case StepKind::Evict:
        return fire_at_cache(step_.kind);
      case StepKind::Deliver:
        return deliver();
      case StepKind::Start:
        return start();
      default:
        return fire_at_home(step_.kind);
    }
  }

 private:
  void issue() {
    const Operation& operation = step_.operation;
    if (is_io(operation.kind) != (step_.node == kIo)) refuse("is not an operation of that port");
    if (reads(operation.kind) || writes(operation.kind)) {
      const unsigned line_bytes = transition_.line_bytes;
      if (offset_in_line(operation.address, line_bytes) + operation.size > line_bytes ||
          operation.size == 0 || (reads(operation.kind) && operation.size > 8)) {
        refuse(fmt::format("cannot access {} bytes at {:#x}", operation.size, operation.address));
      }
    }
    if (operation.kind == OpKind::IoStash && operation.target >= kMaxCaches) {
      refuse("names no cache to stash into");
    }
    fire_at_cache(operation.kind);
  }

  void deliver() {
    const auto message = std::ranges::find_if(state_.in_flight, [&](const Message& candidate) {
      return candidate.kind == step_.message && candidate.source == step_.source &&
             candidate.destination == step_.node;
    });
    if (message == state_.in_flight.end()) refuse("names a message that is not in flight");
    transition_.message = &*message;
    if (step_.node != kHome) {
      fire_at_cache(message->kind);
    } else if (class_of(message->kind) == MessageClass::Request &&
               message->kind != MessageKind::Prefetch) {
      state_.queue.push_back(*message);
    } else if (message->kind == MessageKind::Prefetch || awaited(state_, *message)) {
      fire_at_home(message->kind);
    } else {
      refuse(fmt::format("finds H in {}, not waiting for that from {}", home_state_name(),
                         node_name(message->source)));
    }
    if (!transition_.stalled) state_.in_flight.erase(message);
  }

  void start() {
    if (state_.queue.empty()) refuse("finds no request queued");
    if (state_.home.phase != Phase::Idle) refuse("finds H still in " + home_state_name());
    transition_.message = &state_.queue.front();
    fire_at_home(transition_.message->kind);
    state_.queue.erase(state_.queue.begin());
  }

  void fire_at_cache(Event event) {
    Holder& holder = state_.holder(step_.node);
    CacheLine& cache = holder.line;
    transition_.cache = &cache;
    const Rule& rule = select(state_of(cache.permission), cache.request, event);
    act(rule);

    if (!rule.next_pending) {
      cache.waiting.reset();
    } else if (step_.kind == StepKind::Issue) {
      cache.waiting = step_.operation;
    }
    cache.request = rule.next_pending;
    cache.permission = permission_of(rule.next);
    if (cache.permission != Permission::I) return;
    if (cache.request) {
      cache.data = {};
    } else {
      if (&holder != &state_.holders.back()) holder = state_.holders.back();
      state_.holders.pop_back();
    }
  }

  void fire_at_home(Event event) {
    HomeLine& home = state_.home;
    apply_at_home(select(state_of(home), home.request, event));
    if (transition_.resume) {
      const Message request{.kind = home.request.value(),
                            .source = home.requester,
                            .destination = kHome,
                            .peer = home.target,
                            .flag = home.partial,
                            .line = step_.line};
      transition_.message = &request;
      apply_at_home(select(state_of(home), std::nullopt, request.kind));
      transition_.message = nullptr;
    }
    if (home.phase == Phase::Idle) close_transaction(home);
  }

  void apply_at_home(const Rule& rule) {
    HomeLine& home = state_.home;
    if (home.phase == Phase::Idle && rule.event.is(MessageClass::Request)) {
      open_transaction(home, *transition_.message);
    }
    act(rule);
    if (rule.next != State::Same) home.phase = phase_of(rule.next);
    home.upgrade = home.upgrade && home.phase == Phase::Ack;
  }

  [[nodiscard]] const Rule& select(State state, Pending pending, Event event) const {
    for (const Rule& rule : table_.cell(state, pending, event)) {
      if (rule.guard.holds == nullptr || rule.guard.holds(transition_)) return rule;
    }
    const std::string of =
        step_.kind == StepKind::Start ? fmt::format("of {} ", describe(*transition_.message)) : "";
    refuse(fmt::format("{}finds {} in {}{}", of, node_name(step_.node), state_name(state, pending),
                       why_not(state, event)));
  }

  void act(const Rule& rule) {
    transition_.outcome.rules.push_back(table_.index_of(rule));
    for (const Action& action : rule.actions) {
      action.run(transition_, action.sends.value_or(MessageKind{}));
    }
  }

  [[nodiscard]] std::string home_state_name() const {
    return state_name(state_of(state_.home), state_.home.request);
  }

  [[noreturn, gnu::cold]] void refuse(std::string_view why) const {
    throw Violation("cannot occur", step_.line, fmt::format("'{}' {}", describe(step_), why));
  }

  const Table& table_;
  const Step& step_;
  LineState& state_;
  Transition transition_;
};

}  // namespace

void take_step(const Table& table, unsigned line_bytes, const Step& step, LineState& state,
               Outcome& outcome) {
  outcome.sent.clear();
  outcome.completed.reset();
  outcome.rules.clear();
  Interpreter(table, line_bytes, step, state, outcome).run();
  for (const Message& sent : outcome.sent) state.in_flight.push_back(sent);
  // Queueing a request fires no rule, and changes nothing that an invariant looks at.
  if (!outcome.rules.empty()) check_step(state, line_bytes, step, outcome);
}

}  // namespace hearth::spec
