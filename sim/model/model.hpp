// The golden model: an untimed transition system over any number of lines.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "model/config.hpp"
#include "model/state.hpp"
#include "model/step.hpp"
#include "model/table.hpp"
#include "model/violation.hpp"

namespace hearth {

class Model {
 public:
  Model(Protocol protocol, unsigned line_bytes);
  Model(spec::Table table, unsigned line_bytes);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  // Gives a line its first contents in backing memory, before any step touches it. Otherwise zero.
  void set_memory(Line line, const LineData& data);
  [[nodiscard]] bool knows(Line line) const;
  // Drops a line of which only backing memory holds anything, if `may_forget` agrees.
  void forget_idle_lines(const std::function<bool(Line)>& may_forget);

  // Takes a step and checks the invariants of its line. Throws Violation.
  // The outcome, like every reference below, lasts until the model next changes.
  const Outcome& apply(const Step& step);

  // Faults of the network. Each checks the invariants afterwards.
  void inject(const Message& message);
  void remove(const Message& message);
  void replace(const Message& message, const Message& corrupted);

  [[nodiscard]] const CacheLine& cache(Node node, Line line) const;
  [[nodiscard]] const HomeLine& home(Line line) const;
  [[nodiscard]] std::span<const Message> queued(Line line) const;
  [[nodiscard]] std::span<const Message> in_flight(Line line) const;
  [[nodiscard]] const LineData& backing(Line line) const;
  [[nodiscard]] const LineData& last_write(Line line) const;
  // Every line that a step or set_memory has touched, in the order of first touch.
  [[nodiscard]] const std::vector<Line>& lines() const;
  [[nodiscard]] const spec::Table& table() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hearth
