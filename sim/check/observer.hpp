// The one stream in which a run shows itself: tables, drawings and benchmarks all listen here.
#pragma once

#include <cstdint>

#include "model/model.hpp"

namespace hearth {

class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // The RTL committed `step`, and `model` has taken it.
  virtual void stepped(std::uint64_t /*cycle*/, const Step&, const Outcome&, const Model&) {}
  // The RTL committed `step`, and `model` found it wrong. The run ends here.
  virtual void refused(const Step&, const Model&) {}
  // A script is about to take a message out of the network, put one in, or both. The other is null.
  virtual void tampered(const Message* /*removed*/, const Message* /*added*/, const Model&) {}
  // The first beat of a message left its sender, or entered its receiver.
  virtual void sent(std::uint64_t /*cycle*/, const Message&) {}
  virtual void received(std::uint64_t /*cycle*/, const Message&) {}
  // A core port or the I/O port accepted an operation, or answered one.
  virtual void requested(std::uint64_t /*cycle*/, Node, const Operation&) {}
  virtual void answered(std::uint64_t /*cycle*/, const Completion&) {}
};

}  // namespace hearth
