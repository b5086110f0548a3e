// The protocol's messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/basics.hpp"

namespace hearth {

enum class MessageKind : std::uint8_t {
  // Requests.
  GetS,
  GetM,
  PutS,
  PutM,
  ReadOnce,
  WriteLine,
  WriteStash,
  Flush,
  Prefetch,
  // Forwards.
  Inv,
  FwdS,
  FwdM,
  Stash,
  // Responses to a requester.
  GrantS,
  GrantE,
  GrantF,
  GrantM,
  DataOnce,
  PutAck,
  WriteAck,
  FlushAck,
  Error,
  // Responses to the home.
  InvAck,
  Data,
  StashAck,
  StashNack,
  Installed,
  WriteData,
};
inline constexpr unsigned kMessageKinds = static_cast<unsigned>(MessageKind::WriteData) + 1;

enum class MessageClass : std::uint8_t { Request, Forward, Response };

struct Message {
  MessageKind kind{};
  Node source = kNobody;
  Node destination = kNobody;
  // FwdS, FwdM: the requester to answer directly, or kNobody for four hops.
  // WriteStash: the cache to stash into.
  Node peer = kNobody;
  // WriteLine, WriteStash: the write is partial. FlushAck: the write-back failed.
  // PutAck: the home awaits WriteData.
  bool flag = false;
  Line line = 0;
  // The bytes carried: none, the whole line, or a part of it in WriteData. The others are zero.
  ByteMask mask = 0;
  LineData data{};

  [[nodiscard]] bool has_data() const { return mask != 0; }
  bool operator==(const Message&) const = default;
};

std::string_view name(MessageKind kind);
constexpr MessageClass class_of(MessageKind kind) {
  if (kind <= MessageKind::Prefetch) return MessageClass::Request;
  return kind <= MessageKind::Stash ? MessageClass::Forward : MessageClass::Response;
}
// As a script names it: "Inv H C0".
std::string describe(const Message& message);

}  // namespace hearth
