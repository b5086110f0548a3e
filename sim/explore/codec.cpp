#include "explore/codec.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "explore/packed.hpp"
#include "model/violation.hpp"

namespace hearth::explore {
namespace {

// A part is one word, then two for each line, then its messages, then zeros.
constexpr unsigned word_of_line(unsigned index) { return 1 + (2 * index); }

// A request, a forward, a response, a reply, and an Installed or WriteData.
constexpr unsigned kMessagesPerLine = 5;
// A stash's request, and a three-hop forward or grant, with room to spare.
constexpr unsigned kSharedMessagesPerLine = 3;

constexpr std::array<Node, 7> kNodes{0, 1, 2, 3, kIo, kHome, kNobody};
constexpr std::array kSoleRoles{&HomeLine::owner, &HomeLine::forwarder, &HomeLine::requester,
                                &HomeLine::target, &HomeLine::supplier};

// The inverse of kNodes, as a table because branches on it are hard to predict.
constexpr auto kNodeCodes = [] {
  std::array<std::uint8_t, kNobody + 1> codes{};
  for (unsigned code = 0; code < kNodes.size(); ++code) codes[kNodes[code]] = code;
  return codes;
}();

constexpr NodeCodes recoded(const Renaming& renaming) {
  return {renaming[0],     renaming[1],       renaming[2],        renaming[3],
          kNodeCodes[kIo], kNodeCodes[kHome], kNodeCodes[kNobody]};
}

Word request_code(spec::Pending request) { return request ? static_cast<Word>(*request) + 1 : 0; }

spec::Pending request_of(Word code) {
  return code == 0 ? std::nullopt : spec::Pending(static_cast<MessageKind>(code - 1));
}

// The port whose part holds the message, or kNobody if it names more than one.
Node sole_port(const Message& message) {
  if (message.peer != kNobody) return kNobody;
  if (message.source == kHome) return message.destination <= kIo ? message.destination : kNobody;
  return message.destination == kHome ? message.source : kNobody;
}

unsigned most_prefetches(const Problem& problem) {
  std::ptrdiff_t most = 0;
  for (const Program& program : problem.script.programs) {
    most =
        std::max(most, std::ranges::count(program.operations, OpKind::Prefetch, &Operation::kind));
  }
  return static_cast<unsigned>(most);
}

unsigned most_queued(const Problem& problem) {
  const auto per_port = std::min<unsigned>(problem.resources.misses, problem.lines().size());
  return std::min(problem.resources.queue, (problem.script.caches + 1) * per_port);
}

[[noreturn, gnu::cold]] void overflow(const Message& message) {
  throw Violation("buffer bound", message.line,
                  describe(message) + " is one message more than any buffer is sized for");
}

// Keeps the words in descending order, which leaves the zeros at the end.
void insert_sorted(Word word, Word* first, const Word* last, const Message& message) {
  for (; word != 0; ++first) {
    if (first == last) overflow(message);
    if (*first < word) std::swap(*first, word);
  }
}

}  // namespace

Codec::Codec(const Problem& problem, const Repertoire& repertoire, MemoryBudget& budget)
    : problem_(problem),
      repertoire_(repertoire),
      caches_(problem.script.caches),
      lines_(problem.lines().size()),
      head_words_(word_of_line(lines_)),
      payloads_(problem, budget),
      port_parts_(head_words_ + (kMessagesPerLine * lines_) + most_prefetches(problem), 0, budget),
      shared_parts_(head_words_ + (kSharedMessagesPerLine * lines_) + most_queued(problem), 0,
                    budget),
      drafts_(kNodes.size() * port_parts_.width()),
      shared_draft_(shared_parts_.width()) {}

// H and nobody have drafts too, which are never read.
inline Word* Codec::draft_of(Node node) {
  return &drafts_[std::size_t{kNodeCodes[node]} * port_parts_.width()];
}

Key Codec::encode(const World& world) {
  std::ranges::fill(drafts_, 0);
  shared_messages_.clear();
  for (unsigned index = 0; index < lines_; ++index) draft_line(world, index);
  std::array<std::uint8_t, kMostLines> taken{};
  unsigned position = 0;
  for (const unsigned index : world.arrivals) {
    set_aside({&world.lines[index].queue[taken[index]++], index, true}, ++position);
  }
  for (unsigned port = 0; port < kPorts; ++port) *draft_of(node_at(port)) = world.issued[port];

  std::array<Word, kMostCaches> numbers{};
  for (unsigned cache = 0; cache < caches_; ++cache) numbers[cache] = port_number(cache);
  const bool sorted = problem_.symmetry && !problem_.has_programs();
  Key key{};
  for (unsigned cache = 0; cache < caches_; ++cache) {
    unsigned rank = 0;
    for (unsigned other = 0; other < caches_; ++other) {
      rank += numbers[other] < numbers[cache] + (other < cache ? 1 : 0) ? 1 : 0;
    }
    renaming_[cache] = static_cast<Node>(sorted ? rank : cache);
    key[1 + renaming_[cache]] = numbers[cache];
  }
  key[0] = shared_number(world, port_number(port_of(kIo)));
  return key;
}

void Codec::draft_line(const World& world, unsigned index) {
  const spec::LineState& line = world.lines[index];
  for (const auto& [node, cache] : line.holders) {
    const bool has_copy = cache.permission != Permission::I;
    draft_of(node)[word_of_line(index)] = std::bit_cast<Word>(
        PackedCache{.permission = static_cast<Word>(cache.permission),
                    .request = request_code(cache.request),
                    .reserved = cache.reserved,
                    .waiting = cache.waiting ? repertoire_.number(*cache.waiting) : 0,
                    .data = has_copy ? payloads_.rough_number(cache.data, line.last_write) : 0});
  }
  draft_roles(line, index);
  for (const Message& message : line.in_flight) {
    const Node port = sole_port(message);
    if (port == kNobody) {
      set_aside({&message, index, false}, 0);
    } else {
      // Within its own part, every cache is called 0.
      Word* draft = draft_of(port);
      insert_sorted(pack(message, index, world, recoded({})), draft + head_words_,
                    draft + port_parts_.width(), message);
    }
  }
}

void Codec::draft_roles(const spec::LineState& line, unsigned index) {
  const HomeLine& home = line.home;
  const unsigned word = word_of_line(index) + 1;
  for (unsigned role = 0; role < kSoleRoles.size(); ++role) {
    draft_of(home.*kSoleRoles[role])[word] |= 1U << role;
  }
  for (Node cache = 0; cache < caches_; ++cache) {
    draft_of(cache)[word] |= (((home.sharers >> cache) & 1U) << kSharer) |
                             (((home.missing_acks >> cache) & 1U) << kOwesAck) |
                             (((line.offer.marked >> cache) & 1U) << kMarked);
  }
  draft_of(line.offer.target)[word] |= 1U << kOffered;
}

void Codec::set_aside(const SharedMessage& shared, unsigned position) {
  shared_messages_.push_back(shared);
  const Message& message = *shared.message;
  Word mark = ((position * kMessageKinds) + static_cast<Word>(message.kind) + 1) << kRoles;
  for (const Node node : {message.source, message.destination, message.peer}) {
    if (node < kMostCaches) draft_of(node)[word_of_line(shared.line) + 1] += mark;
    mark <<= 8U;
  }
}

Word Codec::port_number(unsigned port) {
  const Word* draft = draft_of(node_at(port));
  // A move leaves most ports as they were.
  if (port_parts_.size() != 0 && port_parts_.holds(decoded_[port], draft)) {
    return decoded_[port];
  }
  return port_parts_.insert(draft);
}

Word Codec::shared_number(const World& world, Word io_number) {
  std::ranges::fill(shared_draft_, 0);
  shared_draft_[0] = io_number;
  for (unsigned index = 0; index < lines_; ++index) {
    const spec::LineState& line = world.lines[index];
    const HomeLine& home = line.home;
    shared_draft_[word_of_line(index)] = std::bit_cast<Word>(
        PackedHome{.present = home.present,
                   .dirty = home.dirty,
                   .partial = home.partial,
                   .upgrade = home.upgrade,
                   .phase = static_cast<Word>(home.phase),
                   .request = request_code(home.request),
                   .data = home.present ? payloads_.number(home.data, line.last_write) : 0});
    shared_draft_[word_of_line(index) + 1] = std::bit_cast<Word>(
        PackedMemory{.backing = payloads_.rough_number(line.backing, line.last_write),
                     .last_write = payloads_.number(line.last_write, line.last_write)});
  }
  // Those in flight come first, and sorted; the queued ones keep their order.
  Word* const first = shared_draft_.data() + head_words_;
  const Word* const last = shared_draft_.data() + shared_draft_.size();
  Word* next = first;
  for (const auto& [message, index, queued] : shared_messages_) {
    auto packed = std::bit_cast<PackedMessage>(pack(*message, index, world, recoded(renaming_)));
    packed.queued = queued;
    insert_sorted(std::bit_cast<Word>(packed), queued ? next : first, last, *message);
    ++next;
  }
  return shared_parts_.insert(shared_draft_.data());
}

inline Word Codec::pack(const Message& message, unsigned index, const World& world,
                        const NodeCodes& codes) {
  const auto code = [&](Node node) { return codes[kNodeCodes[node]]; };
  return std::bit_cast<Word>(PackedMessage{
      .kind = static_cast<Word>(message.kind) + 1,
      .flag = message.flag,
      .source = code(message.source),
      .destination = code(message.destination),
      .peer = code(message.peer),
      .line = index,
      .queued = 0,
      .data = payloads_.number(message.data, message.mask, world.lines[index].last_write)});
}

void Codec::decode(const Word* key, World& world) {
  decode_shared(key[0], world);
  for (Node cache = 0; cache < caches_; ++cache) decode_port(key[1 + cache], cache, world);
  decode_port(shared_parts_[key[0]][0], kIo, world);
}

void Codec::decode_shared(Word number, World& world) {
  const Word* part = shared_parts_[number];
  world.lines.resize(lines_);
  world.arrivals.clear();
  for (unsigned index = 0; index < lines_; ++index) {
    const auto home = std::bit_cast<PackedHome>(part[word_of_line(index)]);
    const auto memory = std::bit_cast<PackedMemory>(part[word_of_line(index) + 1]);
    spec::LineState& line = world.lines[index];
    line.line = problem_.lines()[index];
    line.holders.clear();
    line.queue.clear();
    line.in_flight.clear();
    line.offer = {};
    line.home = {.present = home.present != 0,
                 .dirty = home.dirty != 0,
                 .phase = static_cast<Phase>(home.phase),
                 .request = request_of(home.request),
                 .partial = home.partial != 0,
                 .upgrade = home.upgrade != 0,
                 .data = payloads_[home.data].data};
    line.backing = payloads_[memory.backing].data;
    line.last_write = payloads_[memory.last_write].data;
  }
  for (unsigned word = head_words_; word < shared_parts_.width() && part[word] != 0; ++word) {
    unpack(part[word], recoded(kSameNames), world);
  }
}

void Codec::decode_port(Word number, Node node, World& world) {
  const Word* part = port_parts_[number];
  decoded_[port_of(node)] = number;
  world.issued[port_of(node)] = part[0];
  for (unsigned index = 0; index < lines_; ++index) {
    spec::LineState& line = world.lines[index];
    if (part[word_of_line(index)] != 0) {
      const auto packed = std::bit_cast<PackedCache>(part[word_of_line(index)]);
      CacheLine& cache = line.holder(node).line;
      cache.permission = static_cast<Permission>(packed.permission);
      cache.request = request_of(packed.request);
      cache.reserved = packed.reserved != 0;
      cache.data = payloads_[packed.data].data;
      if (packed.waiting != 0) cache.waiting = repertoire_.with_number(packed.waiting).front();
    }
    const Word roles = part[word_of_line(index) + 1];
    for (unsigned role = 0; role < kSoleRoles.size(); ++role) {
      if (((roles >> role) & 1U) != 0) line.home.*kSoleRoles[role] = node;
    }
    if (((roles >> kSharer) & 1U) != 0) line.home.sharers |= only(node);
    if (((roles >> kOwesAck) & 1U) != 0) line.home.missing_acks |= only(node);
    if (((roles >> kMarked) & 1U) != 0) line.offer.marked |= only(node);
    if (((roles >> kOffered) & 1U) != 0) line.offer.target = node;
  }
  for (unsigned word = head_words_; word < port_parts_.width() && part[word] != 0; ++word) {
    unpack(part[word], recoded({node}), world);
  }
}

void Codec::unpack(Word word, const NodeCodes& codes, World& world) const {
  const auto packed = std::bit_cast<PackedMessage>(word);
  spec::LineState& line = world.lines[packed.line];
  if (packed.queued != 0) world.arrivals.push_back(packed.line);
  (packed.queued != 0 ? line.queue : line.in_flight)
      .push_back({.kind = static_cast<MessageKind>(packed.kind - 1),
                  .source = kNodes[codes[packed.source]],
                  .destination = kNodes[codes[packed.destination]],
                  .peer = kNodes[codes[packed.peer]],
                  .flag = packed.flag != 0,
                  .line = line.line,
                  .mask = payloads_[packed.data].mask,
                  .data = payloads_[packed.data].data});
}

}  // namespace hearth::explore
