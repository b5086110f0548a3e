// What a cache and the home know about one line.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/message.hpp"
#include "model/operation.hpp"

namespace hearth {

enum class Permission : std::uint8_t { I, S, E, M, F };

// The I/O port has one of these too, always in I.
struct CacheLine {
  Permission permission = Permission::I;
  std::optional<MessageKind> request;  // sent and not yet answered
  std::optional<Operation> waiting;    // what `request` is for; nothing for a victim
  bool reserved = false;               // by an LR
  LineData data{};                     // zero in I

  [[nodiscard]] bool owns() const {
    return permission == Permission::M || permission == Permission::E;
  }
  bool operator==(const CacheLine&) const = default;
};

// What the line's open transaction waits for.
enum class Phase : std::uint8_t {
  Idle,
  Fill,              // a way and the line's data
  Ack,               // InvAcks
  Data,              // the owner's Data, before the home can go on
  Installed,         //
  DataAndInstalled,  // both, after a three-hop FwdS to an owner
  LateData,          // the same, once Installed has come
  WriteData,         //
  Stash,             // StashAck or StashNack
  Release,           // the write-back, if any, of a line that no cache holds any more
};

// The entry takes its final value when a transaction sends its forwards, so it may name a cache
// whose grant is yet to be sent. Only a stash's target is recorded later, by its StashAck.
struct HomeLine {
  bool present = false;
  bool dirty = false;  // Data or WriteData has been written since the fill
  Node owner = kNobody;
  CacheSet sharers = 0;  // the forwarder is one of them; none beside an owner
  Node forwarder = kNobody;
  Phase phase = Phase::Idle;
  std::optional<MessageKind> request;  // of the open transaction; nothing for a recall
  Node requester = kNobody;
  Node target = kNobody;    // of a WriteStash
  bool partial = false;     // a WriteLine or WriteStash that leaves some bytes as they are
  bool upgrade = false;     // the requester still has its copy, so the coming GrantM needs no data
  Node supplier = kNobody;  // the former owner whose Data is awaited
  CacheSet missing_acks = 0;
  LineData data{};  // zero unless present

  // A whole-line write needs only a way.
  [[nodiscard]] bool fill_reads_memory() const {
    return partial || (request != MessageKind::WriteLine && request != MessageKind::WriteStash);
  }
  bool operator==(const HomeLine&) const = default;
};

std::string_view name(Permission permission);
// In capitals: "ACK", "DATA", "INSTALLED".
std::string_view name(Phase phase);
// The textbook's name for permission and request together: "S", "IM^D", "MI^A".
std::string_view state_name(Permission permission, std::optional<MessageKind> request);

}  // namespace hearth
