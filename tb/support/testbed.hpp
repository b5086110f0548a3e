// The RTL under the checker, with the few verbs that directed tests need.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "harness/simulation.hpp"

namespace hearth::test {

Config config_named(std::string_view name);

inline Operation op(OpKind kind, Address address, std::uint64_t value = 0, unsigned size = 4) {
  return {
      .kind = kind, .size = static_cast<std::uint8_t>(size), .address = address, .value = value};
}
inline Operation load(Address address) { return op(OpKind::Load, address); }
inline Operation store(Address address, std::uint64_t value) {
  return op(OpKind::Store, address, value);
}

class Testbed final : Observer {
 public:
  struct Answer {
    Completion completion;
    std::uint64_t cycle;
  };

  // Memory starts as zeros, and answers at once unless `memory` says otherwise.
  Testbed(std::string_view name, NetworkKind network,
          MemoryBehaviour memory = MemoryBehaviour::prompt());

  // Runs one operation, and all that it causes, to the end.
  Result perform(Node node, const Operation& operation);
  std::uint64_t read(Node node, Address address) { return perform(node, load(address)).value; }

  // On the scripted network.
  void deliver(MessageKind kind, Node source, Node destination);
  void drain();

  // The address of the n-th line that shares its cache set and its home set with address 0.
  [[nodiscard]] Address rival(unsigned n) const;
  [[nodiscard]] LineView view(Address address) const {
    return rtl.view(address / config.line_bytes);
  }
  [[nodiscard]] std::uint64_t count(MessageKind kind) const {
    return rtl.statistics().messages.at(static_cast<unsigned>(kind));
  }

  Config config;
  Simulation rtl;
  std::vector<Answer> answers;

 private:
  void answered(std::uint64_t cycle, const Completion& completion) override {
    answers.push_back({completion, cycle});
  }

  bool scripted_;
};

// Plays `prepare` on the scripted network, delivers what is in flight in every possible order, and
// has `judge` look at each end. Returns the number of orders.
unsigned in_every_order(std::string_view config, const std::function<void(Testbed&)>& prepare,
                        const std::function<void(Testbed&)>& judge);

}  // namespace hearth::test
