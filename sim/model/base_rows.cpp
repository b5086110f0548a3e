// The rows of every configuration. Each reads: states, pending requests, events, guard, actions,
// next state. Those that name E or F take effect once an option leads to that state.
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
Feature msi() {
  const auto none = no_request();
  const auto any = any_request();
  return {"msi", {
    {{S, E, M, F}, none, {Op::Load},  kAlways, {kPerform}, Same},
    {{I},          none, {Op::Load},  kAlways, {ask(GetS)}, Same},
    {{E, M},       none, {Op::Store}, kAlways, {kPerform}, M},
    {{I, S, F},    none, {Op::Store}, kAlways, {ask(GetM)}, Same},

    {{S, F}, any, {Inv},  kAlways,  {reply(InvAck)}, I},
    {{M},    any, {FwdS}, kFourHop, {kUnreserve, reply_with_data(Data)}, S},
    {{M},    any, {FwdM}, kFourHop, {kUnreserve, reply_with_data(Data)}, I},

    {{I},       {GetS}, {GrantS}, kWithData, {kTakeData, kPerform, reply(Installed)}, S},
    {{I, S, F}, {GetM}, {GrantM}, kWithData, {kTakeData, kPerform, reply(Installed)}, M},

    {{Uncached, Shared}, none, {GetS}, kAlways,       {kRecordSharer, grant(GrantS)}, AwaitInstalled},
    {{Owned},            none, {GetS}, kFromAnother,  {fetch_from_owner(FwdS), kDemoteOwner, kRecordSharer}, AwaitData},
    {{Shared},           none, {GetM}, kOtherSharers, {kInvalidateOthers, kRecordOwner}, AwaitAcks},
    {{Uncached, Shared}, none, {GetM}, kAlways,       {kRecordOwner, grant(GrantM)}, AwaitInstalled},
    {{Owned},            none, {GetM}, kFromAnother,  {fetch_from_owner(FwdM), kRecordOwner}, AwaitData},

    {{AwaitAcks},      {GetM}, {InvAck},    kLastAck, {kCountAck, grant(GrantM)}, AwaitInstalled},
    {{AwaitAcks},      any,    {InvAck},    kAlways,  {kCountAck}, Same},
    {{AwaitData},      {GetS}, {Data},      kAlways,  {kWrite, grant(GrantS)}, AwaitInstalled},
    {{AwaitData},      {GetM}, {Data},      kAlways,  {kWrite, grant(GrantM)}, AwaitInstalled},
    {{AwaitInstalled}, any,    {Installed}, kAlways,  {}, Idle},
  }};
}

Feature eviction() {
  const auto none = no_request();
  const std::vector<Event> give_up{Op::Evict, StepKind::Evict};
  return {"eviction", {
    {{I},    none, {Op::Evict}, kAlways, {kComplete}, Same},
    {{S, F}, none, give_up,     kAlways, {ask(PutS)}, Same},
    {{E},    none, give_up,     kAlways, {kUnreserve, ask(PutS)}, Same},
    {{M},    none, give_up,     kAlways, {kUnreserve, ask(PutM)}, Same},

    {{M},          {PutM},       {PutAck}, kWantsData,   {reply_with_data(WriteData), kComplete}, I},
    {{I, S, E, F}, {PutS, PutM}, {PutAck}, kWantsNoData, {kComplete}, I},

    {{Owned},            none,   {PutM},       kFromOwner, {kForgetSender, kAskForWriteBack}, AwaitWriteData},
    {{Shared, Owned},    none,   {PutS, PutM}, kAlways,    {kForgetSender, respond(PutAck)}, Idle},
    {{Absent, Uncached}, none,   {PutS, PutM}, kAlways,    {respond(PutAck)}, Idle},
    {{AwaitWriteData},   {PutM}, {WriteData},  kAlways,    {kWrite}, Idle},
  }};
}

Feature backing_memory() {
  const auto none = no_request();
  const auto any = any_request();
  return {"memory", {
    {{I}, {GetS, GetM, ReadOnce, WriteLine, WriteStash}, {Error}, kAlways, {kFail, reply(Installed)}, Same},

    {{Absent},    none, {GetS, GetM},     kAlways,    {}, AwaitFill},
    {{AwaitFill}, any,  {StepKind::Fill}, kMemoryOk,  {kAllocate, kResume}, Idle},
    {{AwaitFill}, any,  {StepKind::Fill}, kReadError, {respond(Error)}, AwaitInstalled},

    {{Uncached},     none, {StepKind::Recall},  kAlways,     {}, AwaitRelease},
    {{Shared},       none, {StepKind::Recall},  kAlways,     {kInvalidateAll, kClearEntry}, AwaitAcks},
    {{Owned},        none, {StepKind::Recall},  kAlways,     {fetch_from_owner(FwdM), kClearEntry}, AwaitData},
    {{AwaitAcks},    none, {InvAck},            kLastAck,    {kCountAck}, AwaitRelease},
    {{AwaitData},    none, {Data},              kAlways,     {kWrite}, AwaitRelease},
    {{AwaitRelease}, none, {StepKind::Release}, kMemoryOk,   {kWriteBack, kDeallocate}, Idle},
    {{AwaitRelease}, none, {StepKind::Release}, kWriteError, {kDeallocate}, Idle},
  }};
}

Feature atomics() {
  const auto none = no_request();
  return {"atomics", {
    {{E, M},          none, {Op::Amo},         kAlways,   {kPerform}, M},
    {{E, M},          none, {Op::Lr},          kAlways,   {kPerform}, Same},
    {{I, S, F},       none, {Op::Amo, Op::Lr}, kAlways,   {ask(GetM)}, Same},
    {{E, M},          none, {Op::Sc},          kReserved, {kPerform, kUnreserve}, M},
    {{I, S, E, M, F}, none, {Op::Sc},          kAlways,   {kFailSc}, Same},
  }};
}

Feature flush() {
  const auto none = no_request();
  return {"flush", {
    {{I, S, E, M, F}, none,    {Op::Flush}, kAlways, {ask(Flush)}, Same},
    {{I},             {Flush}, {FlushAck},  kAlways, {kCompleteFlush}, Same},

    {{Absent},       none,    {Flush},             kAlways,     {kAcknowledgeFlush}, Idle},
    {{Uncached},     none,    {Flush},             kAlways,     {}, AwaitRelease},
    {{Shared},       none,    {Flush},             kAlways,     {kInvalidateAll, kClearEntry}, AwaitAcks},
    {{Owned},        none,    {Flush},             kAlways,     {fetch_from_owner(FwdM), kClearEntry}, AwaitData},
    {{AwaitAcks},    {Flush}, {InvAck},            kLastAck,    {kCountAck}, AwaitRelease},
    {{AwaitData},    {Flush}, {Data},              kAlways,     {kWrite}, AwaitRelease},
    {{AwaitRelease}, {Flush}, {StepKind::Release}, kMemoryOk,   {kWriteBack, kDeallocate, kAcknowledgeFlush}, Idle},
    {{AwaitRelease}, {Flush}, {StepKind::Release}, kWriteError, {kDeallocate, kAcknowledgeFlush}, Idle},
  }};
}

Feature io_read() {
  const auto none = no_request();
  return {"io-read", {
    {{I}, none,       {Op::IoRead}, kAlways,   {ask(ReadOnce)}, Same},
    {{I}, {ReadOnce}, {DataOnce},   kWithData, {kTakeData, kPerform, reply(Installed)}, Same},

    {{Absent},           none,       {ReadOnce}, kAlways, {}, AwaitFill},
    {{Uncached, Shared}, none,       {ReadOnce}, kAlways, {grant(DataOnce)}, AwaitInstalled},
    {{Owned},            none,       {ReadOnce}, kAlways, {fetch_from_owner(FwdS), kDemoteOwner}, AwaitData},
    {{AwaitData},        {ReadOnce}, {Data},     kAlways, {kWrite, grant(DataOnce)}, AwaitInstalled},
  }};
}
// clang-format on

}  // namespace

std::vector<Feature> plain_msi_features() { return {msi(), eviction(), backing_memory()}; }

std::vector<Feature> base_features() {
  std::vector<Feature> all = plain_msi_features();
  all.insert(all.end(), {atomics(), flush(), io_read()});
  return all;
}

}  // namespace hearth::spec
