// What a rule's guard may look at and its actions may change.
#pragma once

#include "model/line_state.hpp"
#include "model/step.hpp"

namespace hearth::spec {

struct Transition {
  const Step& step;
  unsigned line_bytes;
  HomeLine& home;
  Offer& offer;
  LineData& backing;
  Outcome& outcome;
  CacheLine* cache = nullptr;        // in a step of a cache or the I/O port
  const Message* message = nullptr;  // if the step consumes one
  bool resume = false;               // the home is to start its open request afresh
  bool stalled = false;              // the message stays in flight

  // The operation being issued, or else the one that waits for the message.
  [[nodiscard]] const Operation* operation() const {
    if (step.kind == StepKind::Issue) return &step.operation;
    return cache->waiting ? &*cache->waiting : nullptr;
  }

  Message& send(MessageKind kind, Node destination) {
    Message& sent = outcome.sent.emplace_back();
    sent.kind = kind;
    sent.source = step.node;
    sent.destination = destination;
    sent.line = step.line;
    return sent;
  }

  void send(MessageKind kind, Node destination, const LineData& data) {
    Message& sent = send(kind, destination);
    sent.mask = byte_mask(0, line_bytes);
    sent.data = data;
  }
};

}  // namespace hearth::spec
