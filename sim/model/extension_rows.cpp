// The rows that the extensions add.
#include "model/cache_actions.hpp"
#include "model/features.hpp"
#include "model/guards.hpp"
#include "model/home_actions.hpp"

namespace hearth::spec {
namespace {

using enum MessageKind;
using enum State;
using namespace at_cache;
using namespace at_home;
using namespace when;
using Op = OpKind;

// clang-format off
Feature prefetch_hint() {
  const auto none = no_request();
  return {"prefetch-hint", {
    {{I},          none, {Op::Prefetch}, kAlways, {ask(Prefetch), kComplete}, Same},
    {{S, E, M, F}, none, {Op::Prefetch}, kAlways, {kComplete}, Same},

    {every_home_state(),        any_request(), {Prefetch},       kRefused,   {}, Same},
    {{Uncached, Shared, Owned}, none,          {Prefetch},       kAlways,    {}, Same},
    {{Absent},                  none,          {Prefetch},       kAlways,    {}, AwaitFill},
    {{AwaitFill},               {Prefetch},    {StepKind::Fill}, kMemoryOk,  {kAllocate}, Idle},
    {{AwaitFill},               {Prefetch},    {StepKind::Fill}, kReadError, {}, Idle},
  }};
}

Feature prefetch_shared() {
  const auto none = no_request();
  return {"prefetch-shared", {
    {{I},          none, {Op::PrefetchShared}, kAlways, {ask(GetS), kComplete}, Same},
    {{S, E, M, F}, none, {Op::PrefetchShared}, kAlways, {kComplete}, Same},
  }};
}

Feature ownership_hint() {
  const auto none = no_request();
  return {"ownership-hint", {
    {{E, M},    none, {Op::LoadOwn}, kAlways, {kPerform}, Same},
    {{I, S, F}, none, {Op::LoadOwn}, kAlways, {ask(GetM)}, Same},
  }};
}

// What WriteLine and WriteStash have in common: every copy goes, then the writer sends its data.
std::vector<Row> write_at_home(MessageKind request) {
  const auto none = no_request();
  return {
    {{I}, {request}, {WriteAck}, kAlways, {kSendOperand, kComplete}, Same},

    {{Absent},    none,      {request}, kAlways,  {}, AwaitFill},
    {{Uncached},  none,      {request}, kAlways,  {respond(WriteAck)}, AwaitWriteData},
    {{Shared},    none,      {request}, kAlways,  {kInvalidateAll, kClearEntry}, AwaitAcks},
    {{Owned},     none,      {request}, kAlways,  {fetch_from_owner(FwdM), kClearEntry}, AwaitData},
    {{AwaitAcks}, {request}, {InvAck},  kLastAck, {kCountAck, respond(WriteAck)}, AwaitWriteData},
    {{AwaitData}, {request}, {Data},    kAlways,  {kWrite, respond(WriteAck)}, AwaitWriteData},
  };
}

Feature write_line() {
  const auto none = no_request();
  std::vector<Row> rows = write_at_home(WriteLine);
  rows.insert(rows.end(), {
    {{I, S, E, M, F}, none, {Op::WriteLine}, kAlways, {ask_to_write(WriteLine)}, Same},
    {{I},             none, {Op::IoWrite},   kAlways, {ask_to_write(WriteLine)}, Same},

    {{AwaitWriteData}, {WriteLine}, {WriteData}, kAlways, {kWrite}, Idle},
  });
  return {"write-line", rows};
}

Feature stash() {
  const auto none = no_request();
  std::vector<Row> rows = write_at_home(WriteStash);
  rows.insert(rows.end(), {
    {{I}, none, {Op::IoStash}, kAlways, {ask_to_write(WriteStash)}, Same},

    {{AwaitWriteData}, {WriteStash}, {WriteData}, kAlways, {kWrite, kPushToTarget}, AwaitStash},
    {{AwaitStash},     {WriteStash}, {StashAck},  kAlways, {kRecordSharer}, Idle},
    {{AwaitStash},     {WriteStash}, {StashNack}, kAlways, {}, Idle},
  });
  return {"stash", with_stash_answers(rows)};
}
// clang-format on

}  // namespace

std::vector<Row> with_stash_answers(std::vector<Row> rows) {
  // clang-format off
  rows.insert(rows.end(), {
    {{I}, no_request(), {Stash}, kRefused, {reply(StashNack)}, Same},
    {{I}, no_request(), {Stash}, kAlways,  {kTakeData, reply(StashAck)}, S},
    // The row above comes first, so this one is left with the caches that are busy or have a copy.
    {{I, S, E, M, F}, any_request(), {Stash}, kAlways, {reply(StashNack)}, Same},
  });
  // clang-format on
  return rows;
}

std::vector<Feature> extension_features() {
  return {prefetch_hint(), prefetch_shared(), ownership_hint(), write_line(), stash()};
}

}  // namespace hearth::spec
