// The bit layouts of the codec's parts. Each fills its words, so that equal fields are equal bits.
#pragma once

#include "explore/payloads.hpp"
#include "explore/repertoire.hpp"

namespace hearth::explore {

struct PackedCache {
  Word permission : 3;
  Word request : 4;
  Word reserved : 1;
  Word waiting : kOperationBits;
  Word data : kPayloadBits;
};

struct PackedHome {
  Word present : 1;
  Word dirty : 1;
  Word partial : 1;
  Word upgrade : 1;
  Word phase : 12;
  Word request : 4;
  Word data : kPayloadBits;
};

struct PackedMemory {
  Word backing : 16;
  Word last_write : 16;
};

struct PackedMessage {
  Word kind : 5;  // plus one, so that no message is zero
  Word flag : 1;
  Word source : 3;
  Word destination : 3;
  Word peer : 3;
  Word line : 4;
  Word queued : 1;
  Word data : kPayloadBits;
};

// The bits of a port's word of roles. Those above them tell apart the caches that shared messages
// name, for sorting only.
enum Role : std::uint8_t {
  kOwner,
  kForwarder,
  kRequester,
  kTarget,
  kSupplier,
  kSharer,
  kOwesAck,
  kOffered,
  kMarked,
  kRoles
};

}  // namespace hearth::explore
