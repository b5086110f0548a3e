#include "bench/rig.hpp"

#include <utility>

namespace hearth {

Rig::Rig(const BenchSetting& setting)
    : config_(setting.config),
      simulation_({.config = setting.config,
                   .caches = setting.caches,
                   .network = NetworkKind::Rtl,
                   .seed = setting.seed,
                   .memory = MemoryBehaviour::prompt()}) {
  simulation_.observe(*this);
}

const Rig::Times& Rig::play(ListedTraffic& traffic) {
  timing_ = true;
  times_ = {};
  simulation_.run(traffic);
  return times_;
}

const Rig::Times& Rig::play(Node node, OpKind kind, Line line) {
  ListedTraffic traffic;
  traffic.add(node, access(kind, line));
  return play(traffic);
}

Rig::Totals Rig::sustain(EndlessTraffic::Generator generator, std::uint64_t cycles) {
  timing_ = false;
  totals_ = {};
  EndlessTraffic traffic(std::move(generator));
  simulation_.run_for(traffic, cycles);
  const Totals totals = totals_;
  // What is still under way is checked to its end, and not counted.
  ListedTraffic nothing;
  simulation_.run(nothing);
  return totals;
}

void Rig::requested(std::uint64_t cycle, Node /*node*/, const Operation& /*operation*/) {
  if (timing_) times_.requests.push_back(cycle);
}

void Rig::answered(std::uint64_t cycle, const Completion& completion) {
  if (timing_) times_.answers.push_back(cycle);
  ++totals_.answers.at(completion.node);
}

void Rig::sent(std::uint64_t cycle, const Message& message) {
  if (timing_) times_.sends.at(static_cast<unsigned>(message.kind)).push_back(cycle);
  if (message.source == kHome && message.has_data()) totals_.beats_from_home += config_.beats();
}

void Rig::received(std::uint64_t cycle, const Message& message) {
  if (timing_) times_.arrivals.at(static_cast<unsigned>(message.kind)).push_back(cycle);
}

}  // namespace hearth
