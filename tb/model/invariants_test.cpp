// Each invariant holds in sound states, and fails for each way of breaking it.
#include "model/invariants.hpp"

#include <catch2/catch_test_macros.hpp>
#include <initializer_list>
#include <utility>

#include "model/model.hpp"

namespace hearth::test {
namespace {

using enum MessageKind;
using enum Permission;
using spec::LineState;

constexpr unsigned kLineBytes = 32;
constexpr LineData kNew{7};
constexpr LineData kOld{6};

// An idle line whose copies, memory and entry all agree.
LineState sound(std::initializer_list<std::pair<Node, Permission>> copies) {
  LineState state;
  state.home.present = true;
  state.home.data = state.last_write = kNew;
  for (const auto& [node, permission] : copies) {
    CacheLine& cache = state.holder(node).line;
    cache.permission = permission;
    cache.data = kNew;
    if (cache.owns()) state.home.owner = node;
    if (!cache.owns()) state.home.sharers |= only(node);
    if (permission == F) state.home.forwarder = node;
  }
  return state;
}

Message carrying(MessageKind kind, Node source, Node destination, const LineData& data) {
  return {.kind = kind,
          .source = source,
          .destination = destination,
          .mask = byte_mask(0, kLineBytes),
          .data = data};
}

template <typename Check>
std::string verdict_of(const Check& check) {
  try {
    check();
    return "holds";
  } catch (const Violation& violation) {
    return violation.rule;
  }
}

std::string verdict(const LineState& state) {
  return verdict_of([&] { spec::check_invariants(state); });
}

}  // namespace

TEST_CASE("SWMR allows exactly the compatible pairs of permissions", "[model]") {
  for (const Permission one : {S, E, M, F}) {
    CHECK(verdict(sound({{31, one}})) == "holds");
    for (const Permission other : {S, E, M, F}) {
      CAPTURE(name(one), name(other));
      const bool compatible = (one == S && (other == S || other == F)) || (one == F && other == S);
      CHECK(verdict(sound({{0, one}, {31, other}})) == (compatible ? "holds" : "SWMR"));
    }
  }
}

TEST_CASE("a copy stops counting at its PutAck only if it is clean", "[model]") {
  for (const Permission leaving : {S, E, F, M}) {
    LineState state = sound({{0, leaving}, {1, M}});
    state.home.sharers = 0;
    state.home.forwarder = kNobody;
    state.holder(0).line.data = kOld;
    CHECK(verdict(state) == "SWMR");
    state.in_flight.push_back({.kind = PutAck, .source = kHome, .destination = 0});
    CHECK(verdict(state) == (leaving == M ? "SWMR" : "holds"));
  }
}

TEST_CASE("the data value covers every byte of a copy", "[model]") {
  for (unsigned byte = 0; byte < kMaxLineBytes; ++byte) {
    LineState state = sound({{0, S}, {1, S}});
    state.holder(1).line.data.at(byte) ^= 0x80U;
    CHECK(verdict(state) == "data value");
  }
}

TEST_CASE("the data value covers whatever carries the line to a port", "[model]") {
  for (const MessageKind kind : {GrantS, GrantE, GrantF, GrantM, DataOnce, Stash}) {
    LineState state = sound({});
    state.home.target = 1;
    state.in_flight = {carrying(kind, kHome, 1, kNew)};
    CHECK(verdict(state) == "holds");
    state.in_flight.front().data = kOld;
    CHECK(verdict(state) == "data value");
  }
}

TEST_CASE("the data value covers what an operation read", "[model]") {
  const auto after_reading = [](std::uint64_t value) {
    LineState state = sound({{0, S}});
    Outcome outcome;
    outcome.completed = {.node = 0, .operation = {}, .result = {.value = value}};
    return verdict_of([&] { spec::check_step(state, kLineBytes, {}, outcome); });
  };
  CHECK(after_reading(kNew[0]) == "holds");
  CHECK(after_reading(kOld[0]) == "data value");
}

TEST_CASE("the last write must have a carrier while memory is stale", "[model]") {
  const auto with_stale_memory = [](LineState state, const std::vector<Message>& in_flight = {}) {
    state.home.data = kOld;
    state.in_flight = in_flight;
    return verdict(state);
  };
  CHECK(with_stale_memory(sound({{0, M}})) == "holds");
  CHECK(with_stale_memory(sound({}), {carrying(Data, 0, kHome, kNew)}) == "holds");
  CHECK(with_stale_memory(sound({}), {carrying(GrantM, 0, 1, kNew)}) == "holds");

  CHECK(with_stale_memory(sound({})) == "carrier");
  CHECK(with_stale_memory(sound({{0, E}})) == "carrier");
  CHECK(with_stale_memory(sound({{0, S}, {1, S}})) == "carrier");
  CHECK(with_stale_memory(sound({}), {carrying(Data, 0, kHome, kOld)}) == "carrier");
  CHECK(with_stale_memory(sound({}), {carrying(GrantS, 0, 1, kNew)}) == "carrier");
}

TEST_CASE("the directory is exact while the line is idle", "[model]") {
  LineState state = sound({{0, S}, {1, F}});
  SECTION("a sharer too many") { state.home.sharers |= only(2); }
  SECTION("a sharer too few") { state.home.sharers = only(1); }
  SECTION("the wrong forwarder") { state.home.forwarder = 0; }
  SECTION("an owner without a copy") { state.home.owner = 2; }
  SECTION("copies of a line that the home lacks") {
    state.home.present = false;
    state.backing = kNew;
  }
  CHECK(verdict(state) == "exact directory");
  state.home.phase = Phase::Ack;
  CHECK(verdict(state) == "holds");
}

TEST_CASE("the first invariant that fails is the one reported", "[model]") {
  LineState state = sound({{0, S}, {1, S}});
  state.home.sharers = 0;
  CHECK(verdict(state) == "exact directory");
  state.home.data = kOld;
  CHECK(verdict(state) == "carrier");
  state.holder(0).line.data = kOld;
  CHECK(verdict(state) == "data value");
  state.holder(1).line.permission = E;
  CHECK(verdict(state) == "SWMR");
}

TEST_CASE("a step without a rule cannot occur", "[model]") {
  const auto delivering = [](const Message& message) {
    Model model(Protocol{}, kLineBytes);
    model.inject(message);
    return verdict_of([&] { model.apply(delivery_of(message)); });
  };
  CHECK(delivering({.kind = GetS, .source = 0, .destination = kHome}) == "holds");
  CHECK(delivering({.kind = Inv, .source = kHome, .destination = 0}) == "cannot occur");
  CHECK(delivering({.kind = FwdM, .source = kHome, .destination = 0}) == "cannot occur");
  CHECK(delivering({.kind = InvAck, .source = 0, .destination = kHome}) == "cannot occur");
  CHECK(delivering(carrying(GrantS, kHome, 0, {})) == "cannot occur");
}

}  // namespace hearth::test
