// Packs a World into a few words, the same for worlds that differ only in the caches' numbers.
#pragma once

#include <array>
#include <vector>

#include "explore/payloads.hpp"
#include "explore/repertoire.hpp"
#include "explore/tuple_set.hpp"
#include "explore/world.hpp"

namespace hearth::explore {

// The number of the shared part, then that of each cache's part.
using Key = std::array<Word, 1 + kMostCaches>;

// What to put in place of each three-bit code of a node.
using NodeCodes = std::array<std::uint8_t, 8>;

// A port's part is all that concerns it alone: its copies, its messages to and from the home, and
// its roles in the home's records. It names no cache, so sorting the parts undoes any renumbering.
// The shared part is the rest. Each part is stored once, however many states it occurs in.
class Codec {
 public:
  Codec(const Problem& problem, const Repertoire& repertoire, MemoryBudget& budget);

  [[nodiscard]] unsigned key_width() const { return 1 + caches_; }

  // Throws Violation if more messages are in flight than a sound protocol ever has.
  Key encode(const World& world);
  // How the world that was encoded last differs from what its key decodes to.
  [[nodiscard]] const Renaming& renaming() const { return renaming_; }

  void decode(const Word* key, World& world);

 private:
  struct SharedMessage {
    const Message* message;
    unsigned line;
    bool queued;
  };

  Word* draft_of(Node node);
  void draft_line(const World& world, unsigned index);
  void draft_roles(const spec::LineState& line, unsigned index);
  void set_aside(const SharedMessage& shared, unsigned position);
  Word port_number(unsigned port);
  Word shared_number(const World& world, Word io_number);
  Word pack(const Message& message, unsigned index, const World& world, const NodeCodes& codes);

  void decode_port(Word number, Node node, World& world);
  void decode_shared(Word number, World& world);
  void unpack(Word word, const NodeCodes& codes, World& world) const;

  const Problem& problem_;
  const Repertoire& repertoire_;
  unsigned caches_;
  unsigned lines_;
  unsigned head_words_;  // of a part of either kind, before its messages
  Payloads payloads_;
  TupleSet port_parts_;
  TupleSet shared_parts_;

  std::vector<Word> drafts_;
  std::vector<Word> shared_draft_;
  std::vector<SharedMessage> shared_messages_;
  std::array<Word, kPorts> decoded_{};  // the port parts of the key that was decoded last
  Renaming renaming_ = kSameNames;
};

}  // namespace hearth::explore
