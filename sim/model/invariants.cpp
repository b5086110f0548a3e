#include "model/invariants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "model/violation.hpp"

namespace hearth::spec {
namespace {

// The caches' copies that still count: a clean one is dead once its PutAck is on the way.
struct Copies {
  CacheSet owners = 0;
  CacheSet dirty = 0;
  CacheSet sharers = 0;
  CacheSet forwarders = 0;

  [[nodiscard]] CacheSet all() const { return owners | sharers; }
};

// Unlike operator==, this compiles to a few inline comparisons.
bool same(const LineData& left, const LineData& right) {
  using Words = std::array<std::uint64_t, sizeof(LineData) / 8>;
  const auto one = std::bit_cast<Words>(left);
  const auto other = std::bit_cast<Words>(right);
  std::uint64_t difference = 0;
#pragma GCC unroll 8
  for (unsigned word = 0; word < one.size(); ++word) difference |= one[word] ^ other[word];
  return difference == 0;
}

bool several(CacheSet caches) { return (caches & (caches - 1)) != 0; }

Copies live_copies(const LineState& state) {
  CacheSet acknowledged = 0;
  for (const Message& message : state.in_flight) {
    if (message.kind == MessageKind::PutAck) acknowledged |= only(message.destination);
  }
  Copies copies;
  for (const auto& [node, cache] : state.holders) {
    if (cache.permission == Permission::I) continue;
    const bool dirty = cache.permission == Permission::M;
    const CacheSet self = only(node) & (dirty ? ~CacheSet{0} : ~acknowledged);
    (cache.owns() ? copies.owners : copies.sharers) |= self;
    if (dirty) copies.dirty |= self;
    if (cache.permission == Permission::F) copies.forwarders |= self;
  }
  return copies;
}

template <typename Describe>
std::string list(CacheSet caches, Describe describe_one) {
  std::vector<std::string> parts;
  for (; caches != 0; caches &= caches - 1) {
    parts.push_back(describe_one(static_cast<Node>(std::countr_zero(caches))));
  }
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe_copies(const LineState& state, CacheSet caches) {
  return list(caches, [&](Node node) {
    const CacheLine& cache = state.cache(node);
    return fmt::format("{} in {}", node_name(node), state_name(cache.permission, cache.request));
  });
}

// Shows the first 32-bit word that differs.
[[noreturn, gnu::cold]] void stale(const LineState& state, const char* rule, const std::string& who,
                                   const LineData& data, std::string_view more = "") {
  const auto byte = std::ranges::mismatch(data, state.last_write).in1 - data.begin();
  const unsigned offset = static_cast<unsigned>(byte) & ~3U;
  const auto word = [&](const LineData& line) {
    return sign_extend(read_bytes(line, offset, 4), 4);
  };
  throw Violation(rule, state.line,
                  fmt::format("{} has {}{} but the last write is {}{}", who, word(data),
                              offset == 0 ? "" : fmt::format(" at byte {}", offset),
                              word(state.last_write), more));
}

void check_swmr(const LineState& state, const Copies& copies) {
  if (copies.owners != 0 && several(copies.all())) {
    throw Violation("SWMR", state.line,
                    "a writer is not alone: " + describe_copies(state, copies.all()));
  }
  if (several(copies.forwarders)) {
    throw Violation("SWMR", state.line,
                    "more than one forwarder: " + describe_copies(state, copies.forwarders));
  }
}

void check_data_values(const LineState& state, const Copies& copies) {
  for (const auto& [node, cache] : state.holders) {
    if ((copies.all() & only(node)) != 0 && !same(cache.data, state.last_write)) {
      stale(state, "data value", describe_copies(state, only(node)), cache.data);
    }
  }
  for (const Message& message : state.in_flight) {
    // An unasked Stash is no grant: it is judged only if a cache takes it.
    if (message.kind == MessageKind::Stash && message.destination != state.home.target) continue;
    if (message.has_data() && message.destination != kHome &&
        !same(message.data, state.last_write)) {
      stale(state, "data value", describe(message), message.data);
    }
  }
}

// A shared grant is no carrier: nothing would ever bring its value back to memory.
bool carries_last_write(const LineState& state, const Message& message) {
  if (!message.has_data()) return false;
  if (message.destination != kHome) return message.kind == MessageKind::GrantM;
  LineData merged = state.memory();
  merge_bytes(merged, message.data, message.mask);
  return same(merged, state.last_write);
}

void check_carrier(const LineState& state, const Copies& copies) {
  if (copies.dirty != 0 || same(state.memory(), state.last_write)) return;
  for (const Message& message : state.in_flight) {
    if (carries_last_write(state, message)) return;
  }
  stale(state, "carrier", "memory", state.memory(),
        ", and no dirty owner or message in flight has that");
}

void check_directory(const LineState& state, const Copies& copies) {
  const HomeLine& home = state.home;
  if (home.phase != Phase::Idle || !state.queue.empty() || state.offer.target != kNobody) return;
  if (only(home.owner) == copies.owners && home.sharers == copies.sharers &&
      only(home.forwarder) == copies.forwarders && (home.present || copies.all() == 0)) {
    return;
  }
  const std::string entry =
      home.present ? fmt::format("records owner: {}; sharers: {}; forwarder: {}",
                                 list(only(home.owner), node_name), list(home.sharers, node_name),
                                 list(only(home.forwarder), node_name))
                   : "does not have the line";
  throw Violation(
      "exact directory", state.line,
      fmt::format("H {}, but the copies are: {}", entry, describe_copies(state, copies.all())));
}

// `expected` is what the oracle read for the operation that has just completed, if there is one.
void check(const LineState& state, const Completion* completed, std::uint64_t expected) {
  const Copies copies = live_copies(state);
  check_swmr(state, copies);
  check_data_values(state, copies);
  if (completed != nullptr && completed->result.value != expected) {
    const unsigned size = completed->operation.size;
    throw Violation(
        "data value", state.line,
        fmt::format("{} {} read {} but the last write is {}", node_name(completed->node),
                    name(completed->operation.kind), sign_extend(completed->result.value, size),
                    sign_extend(expected, size)));
  }
  check_carrier(state, copies);
  check_directory(state, copies);
}

bool took_effect(const Completion& completion) {
  const bool failed_sc = completion.operation.kind == OpKind::Sc && completion.result.value != 0;
  return !completion.result.error && !failed_sc;
}

}  // namespace

void check_invariants(const LineState& state) { check(state, nullptr, 0); }

void check_step(LineState& state, unsigned line_bytes, const Step& step, const Outcome& outcome) {
  // A failed write-back loses the line for good, and software is told so.
  if (step.kind == StepKind::Release && step.failed) state.last_write = state.backing;
  if (outcome.completed && took_effect(*outcome.completed)) {
    const std::uint64_t read = perform(outcome.completed->operation, state.last_write, line_bytes);
    check(state, &*outcome.completed, read);
  } else {
    check_invariants(state);
  }
}

}  // namespace hearth::spec
