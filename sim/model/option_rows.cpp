// The rows that each option adds or changes.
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
Feature exclusive() {
  const auto any = any_request();
  return {"exclusive", {
    {{I}, {GetS}, {GrantE}, kWithData, {kTakeData, kPerform, reply(Installed)}, E},
    {{E}, any,    {FwdS},   kFourHop,  {kUnreserve, reply(Data)}, S},
    {{E}, any,    {FwdM},   kFourHop,  {kUnreserve, reply(Data)}, I},

    {{Uncached}, no_request(), {GetS}, kAlways, {kRecordOwner, grant(GrantE)}, AwaitInstalled},
  }};
}

Feature three_hop() {
  const auto none = no_request();
  const auto any = any_request();
  return {"three_hop", {
    {{M},    any, {FwdS}, kThreeHop, {kUnreserve, grant_to_peer(GrantS), reply_with_data(Data)}, S},
    {{E},    any, {FwdS}, kThreeHop, {kUnreserve, grant_to_peer(GrantS), reply(Data)}, S},
    {{E, M}, any, {FwdM}, kThreeHop, {kUnreserve, grant_to_peer(GrantM)}, I},

    {{Owned},         none,   {GetS},      kFromAnother, {refer_to_owner(FwdS), kDemoteOwner, kRecordSharer}, AwaitBoth},
    {{Owned},         none,   {GetM},      kFromAnother, {refer_to_owner(FwdM), kRecordOwner}, AwaitInstalled},
    {{AwaitBoth},     {GetS}, {Data},      kAlways,      {kWrite}, AwaitInstalled},
    {{AwaitBoth},     {GetS}, {Installed}, kAlways,      {}, AwaitLateData},
    {{AwaitLateData}, {GetS}, {Data},      kAlways,      {kWrite}, Idle},
  }};
}

Feature forwarder() {
  const auto none = no_request();
  const auto any = any_request();
  return {"forwarder", {
    {{I}, {GetS}, {GrantF}, kWithData, {kTakeData, kPerform, reply(Installed)}, F},
    {{F}, any,    {FwdS},   kThreeHop, {grant_to_peer(GrantF)}, S},
    {{M}, any,    {FwdS},   kThreeHop, {kUnreserve, grant_to_peer(GrantF), reply_with_data(Data)}, S},
    {{E}, any,    {FwdS},   kThreeHop, {kUnreserve, grant_to_peer(GrantF), reply(Data)}, S},

    {{Shared},           none, {GetS}, kHasForwarder, {kReferToForwarder, kRecordForwarder}, AwaitInstalled},
    {{Uncached, Shared}, none, {GetS}, kAlways,       {kRecordForwarder, grant(GrantF)}, AwaitInstalled},
    {{Owned},            none, {GetS}, kFromAnother,  {refer_to_owner(FwdS), kDemoteOwner, kRecordForwarder}, AwaitBoth},
  }};
}

Feature bare_upgrade() {
  const auto none = no_request();
  return {"bare_upgrade", {
    {{S, F}, {GetM}, {GrantM}, kWithoutData, {kPerform, reply(Installed)}, M},

    {{Shared},    none,   {GetM},   kOtherSharers,     {kNoteUpgrade, kInvalidateOthers, kRecordOwner}, AwaitAcks},
    // Without other sharers, the requester is the one that makes the line Shared.
    {{Shared},    none,   {GetM},   kAlways,           {kRecordOwner, respond(GrantM)}, AwaitInstalled},
    {{AwaitAcks}, {GetM}, {InvAck}, kLastAckOfUpgrade, {kCountAck, respond(GrantM)}, AwaitInstalled},
  }};
}
// clang-format on

}  // namespace

std::vector<Feature> option_features(Protocol protocol) {
  std::vector<Feature> chosen;
  if (protocol.three_hop) chosen.push_back(three_hop());
  if (protocol.forwarder) chosen.push_back(forwarder());
  // After the forwarder, because a line's only reader gets E rather than F.
  if (protocol.exclusive) chosen.push_back(exclusive());
  if (protocol.bare_upgrade) chosen.push_back(bare_upgrade());
  return chosen;
}

}  // namespace hearth::spec
