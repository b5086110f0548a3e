// One transition of the protocol: which step a controller took, never what came of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/message.hpp"
#include "model/operation.hpp"

namespace hearth {

enum class StepKind : std::uint8_t {
  Issue,    // `node` takes up `operation`: it completes, or sends its request
  Evict,    // `node` gives up the line to make room, and no operation waits on that line
  Deliver,  // `node` consumes `message` from `source`; a request joins the line's queue
  Start,    // the home starts the oldest request that is queued for the line
  Recall,   // the home begins to take the line back from every cache
  Fill,     // the line enters the home, from memory or as room for a whole-line write
  Release,  // a recalled or flushed line leaves the home, written back if it was dirty
};

inline constexpr unsigned kStepKinds = static_cast<unsigned>(StepKind::Release) + 1;

struct Step {
  StepKind kind{};
  Node node = kHome;
  Line line = 0;
  MessageKind message{};
  Node source = kNobody;
  // What the model cannot know. Deliver: a Stash found no room, or a Prefetch was dropped.
  // Fill, Release: memory answered with an error. Start of a Flush whose line is not in the home:
  // it swept a whole set, and one of those write-backs failed.
  bool failed = false;
  Operation operation{};
};

constexpr Step delivery_of(const Message& message) {
  return {.kind = StepKind::Deliver,
          .node = message.destination,
          .line = message.line,
          .message = message.kind,
          .source = message.source};
}

struct Completion {
  Node node = kNobody;
  Operation operation;
  Result result;
};

// What a step must bring about.
struct Outcome {
  std::vector<Message> sent;
  std::optional<Completion> completed;
  std::vector<std::uint16_t> rules;  // the indices, in Table::rules(), of those that fired
};

std::string_view name(StepKind kind);
// Without the line: "deliver Inv H C0", "C1 store 5", "H recall".
std::string describe(const Step& step);

}  // namespace hearth
