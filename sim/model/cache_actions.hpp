// What a cache or the I/O port can do in a row.
#pragma once

#include "model/row.hpp"
#include "model/transition.hpp"

namespace hearth::spec::at_cache {

inline void answer(Transition& t, Result result) {
  const Operation* operation = t.operation();
  // A victim has no operation, and a prefetch has had its answer by the time of its grant.
  if (operation == nullptr) return;
  if (operation->kind == OpKind::PrefetchShared && t.step.kind != StepKind::Issue) return;
  t.outcome.completed = {t.step.node, *operation, result};
}

constexpr Action ask(MessageKind request) {
  return {"send {}", [](Transition& t, MessageKind kind) { t.send(kind, kHome); }, request};
}

constexpr Action ask_to_write(MessageKind request) {
  return {"send {}",
          [](Transition& t, MessageKind kind) {
            Message& sent = t.send(kind, kHome);
            sent.flag = t.step.operation.size != t.line_bytes;
            if (kind == MessageKind::WriteStash) sent.peer = t.step.operation.target;
          },
          request};
}

constexpr Action reply(MessageKind response) { return ask(response); }

constexpr Action reply_with_data(MessageKind response) {
  return {"send {} with the line",
          [](Transition& t, MessageKind kind) { t.send(kind, kHome, t.cache->data); }, response};
}

constexpr Action grant_to_peer(MessageKind grant) {
  return {"send {} to the requester",
          [](Transition& t, MessageKind kind) { t.send(kind, t.message->peer, t.cache->data); },
          grant};
}

inline constexpr Action kSendOperand{"send {} with the operand",
                                     [](Transition& t, MessageKind kind) {
                                       const LineWrite write =
                                           written_bytes(*t.operation(), t.line_bytes);
                                       Message& sent = t.send(kind, kHome);
                                       sent.mask = write.mask;
                                       sent.data = write.data;
                                     },
                                     MessageKind::WriteData};

inline constexpr Action kTakeData{
    "take the data", [](Transition& t, MessageKind) { t.cache->data = t.message->data; }};

inline constexpr Action kPerform{
    "perform", [](Transition& t, MessageKind) {
      const Operation& operation = *t.operation();
      if (operation.kind == OpKind::Lr) t.cache->reserved = true;
      answer(t, {.value = perform(operation, t.cache->data, t.line_bytes)});
    }};

inline constexpr Action kComplete{"complete", [](Transition& t, MessageKind) { answer(t, {}); }};

inline constexpr Action kCompleteFlush{
    "complete with its error bit",
    [](Transition& t, MessageKind) { answer(t, {.error = t.message->flag}); }};

inline constexpr Action kFail{"complete with an error",
                              [](Transition& t, MessageKind) { answer(t, {.error = true}); }};

inline constexpr Action kFailSc{"complete with 1",
                                [](Transition& t, MessageKind) { answer(t, {.value = 1}); }};

inline constexpr Action kUnreserve{"unreserve",
                                   [](Transition& t, MessageKind) { t.cache->reserved = false; }};

}  // namespace hearth::spec::at_cache
