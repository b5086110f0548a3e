#include "model/model.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "model/features.hpp"
#include "model/interpreter.hpp"
#include "model/invariants.hpp"

namespace hearth {

using spec::LineState;
using spec::Table;

struct Model::State {
  State(Table rules, unsigned bytes) : table(std::move(rules)), line_bytes(bytes) {}

  Table table;
  unsigned line_bytes;
  std::unordered_map<Line, LineState> by_line;
  std::vector<Line> touched;
  // The checker asks about one line many times in a row.
  LineState* latest = nullptr;
  // The only line that each cache may still have reserved.
  std::array<LineState*, kMaxCaches> reservations{};
  Outcome outcome;

  LineState& touch(Line line) {
    if (latest == nullptr || latest->line != line) {
      const auto [entry, added] = by_line.try_emplace(line);
      latest = &entry->second;
      if (added) {
        latest->line = line;
        touched.push_back(line);
      }
    }
    return *latest;
  }

  [[nodiscard]] const LineState& peek(Line line) const {
    if (latest != nullptr && latest->line == line) return *latest;
    static const LineState kUntouched;
    const auto entry = by_line.find(line);
    return entry == by_line.end() ? kUntouched : entry->second;
  }

  void move_reservation(Node node, LineState& to) {
    LineState* from = std::exchange(reservations.at(node), &to);
    if (from != nullptr && from != &to) from->end_reservation(node);
  }
};

namespace {

auto find_in_flight(LineState& state, const Message& message) {
  const auto found = std::ranges::find(state.in_flight, message);
  if (found == state.in_flight.end()) {
    throw Violation("cannot occur", message.line, describe(message) + " is not in flight");
  }
  return found;
}

}  // namespace

Model::Model(Protocol protocol, unsigned line_bytes)
    : Model(Table(spec::features(protocol)), line_bytes) {}

Model::Model(Table table, unsigned line_bytes)
    : state_(std::make_unique<State>(std::move(table), line_bytes)) {}

Model::~Model() = default;

void Model::set_memory(Line line, const LineData& data) {
  LineState& state = state_->touch(line);
  merge_bytes(state.backing, data, byte_mask(0, state_->line_bytes));
  state.last_write = state.backing;
}

bool Model::knows(Line line) const {
  return (state_->latest != nullptr && state_->latest->line == line) ||
         state_->by_line.contains(line);
}

void Model::forget_idle_lines(const std::function<bool(Line)>& may_forget) {
  state_->latest = nullptr;
  std::erase_if(state_->touched, [&](Line line) {
    const auto entry = state_->by_line.find(line);
    LineState& state = entry->second;
    const bool idle = !state.home.present && state.home.phase == Phase::Idle &&
                      state.holders.empty() && state.queue.empty() && state.in_flight.empty();
    if (!idle || !may_forget(line)) return false;
    std::ranges::replace(state_->reservations, &state, nullptr);
    state_->by_line.erase(entry);
    return true;
  });
}

const Outcome& Model::apply(const Step& step) {
  LineState& state = state_->touch(step.line);
  Outcome& outcome = state_->outcome;
  take_step(state_->table, state_->line_bytes, step, state, outcome);
  if (outcome.completed && spec::ends_other_reservation(*outcome.completed)) {
    state_->move_reservation(step.node, state);
  }
  return outcome;
}

void Model::inject(const Message& message) {
  LineState& state = state_->touch(message.line);
  state.in_flight.push_back(message);
  check_invariants(state);
}

void Model::remove(const Message& message) {
  LineState& state = state_->touch(message.line);
  state.in_flight.erase(find_in_flight(state, message));
  check_invariants(state);
}

void Model::replace(const Message& message, const Message& corrupted) {
  LineState& state = state_->touch(message.line);
  *find_in_flight(state, message) = corrupted;
  check_invariants(state);
}

const CacheLine& Model::cache(Node node, Line line) const { return state_->peek(line).cache(node); }
const HomeLine& Model::home(Line line) const { return state_->peek(line).home; }
std::span<const Message> Model::queued(Line line) const { return state_->peek(line).queue; }
std::span<const Message> Model::in_flight(Line line) const { return state_->peek(line).in_flight; }
const LineData& Model::backing(Line line) const { return state_->peek(line).backing; }
const LineData& Model::last_write(Line line) const { return state_->peek(line).last_write; }
const std::vector<Line>& Model::lines() const { return state_->touched; }
const Table& Model::table() const { return state_->table; }

}  // namespace hearth
