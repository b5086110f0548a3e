// The rows of the proposals: three designs of a stash that the home pushes unasked and without a
// write, and the manual's example.
#include "model/cache_actions.hpp"
#include "model/features.hpp"
#include "model/guards.hpp"
#include "model/home_actions.hpp"
#include "model/proposals.hpp"

namespace hearth::spec {
namespace {

using enum MessageKind;
using enum State;
using namespace at_cache;
using namespace at_home;
using namespace when;

constexpr OpKind kPush = OpKind::IoStash;

constexpr Guard kMayPush{"none under way, not to a sharer", [](const Transition& t) {
                           return t.offer.target == kNobody &&
                                  (t.home.sharers & only(t.step.operation.target)) == 0;
                         }};
constexpr Guard kFromTarget{"from the target of a Stash", [](const Transition& t) {
                              return t.message->source == t.offer.target;
                            }};
constexpr Guard kMarked{
    "marked", [](const Transition& t) { return (t.offer.marked & only(t.step.node)) != 0; }};

constexpr Action kOffer{"send {} to the target",
                        [](Transition& t, MessageKind kind) {
                          t.offer.target = t.step.operation.target;
                          t.send(kind, t.offer.target, t.home.data);
                        },
                        Stash};
constexpr Action kRecordTarget{"record it as sharer", [](Transition& t, MessageKind) {
                                 t.home.sharers |= only(t.offer.target);
                               }};
constexpr Action kAnswered{"note the answer",
                           [](Transition& t, MessageKind) { t.offer.target = kNobody; }};
constexpr Action kMark{"mark",
                       [](Transition& t, MessageKind) { t.offer.marked |= only(t.step.node); }};
constexpr Action kUnmark{"unmark",
                         [](Transition& t, MessageKind) { t.offer.marked &= ~only(t.step.node); }};
constexpr Action kAwaitVictim{.name = "wait until a victim's {} is acknowledged",
                              .run = [](Transition& t, MessageKind) { t.stalled = true; },
                              .waits_for = PutM};

// clang-format off
// The home may push any line that has no owner, and then does `actions` too.
Feature pushed(const std::string& name, std::vector<Action> actions, State next, std::vector<Row> rows) {
  const auto none = no_request();
  actions.insert(actions.begin(), kOffer);
  rows.push_back({{Uncached, Shared}, none, {kPush}, kMayPush, actions, next});
  actions.insert(actions.begin(), kAllocate);
  rows.push_back({{Absent}, none, {kPush}, kMayPush, actions, next});
  rows.push_back({{Absent, Uncached, Shared}, none, {kPush}, kAlways, {}, Same});
  return {name, with_stash_answers(rows)};
}

// Broken: the line is not busy, and the target is recorded only by its StashAck.
Feature stash_unrecorded() {
  return pushed("stash-unrecorded", {}, Idle, {
    {{Uncached, Shared}, no_request(),  {StashAck},            kAlways, {kAnswered, kRecordSharer}, Idle},
    {every_home_state(), any_request(), {StashAck, StashNack}, kAlways, {kAnswered}, Same},
  });
}

// Broken: the line is busy until the answer, but a cache without room must make some.
Feature stash_unrefusable() {
  const auto none = no_request();
  return pushed("stash-unrefusable", {}, AwaitStash, {
    {{I},          none, {Stash},     kRefused, {kAwaitVictim}, Same},
    {{AwaitStash}, none, {StashAck},  kAlways,  {kAnswered, kRecordSharer}, Idle},
    {{AwaitStash}, none, {StashNack}, kAlways,  {kAnswered}, Idle},
  });
}

// The target is recorded as the Stash leaves, so an Inv may overtake the Stash. The cache then
// acknowledges at once, and marks the line so as to refuse the Stash when it comes.
Feature stash_recorded() {
  const auto any = any_request();
  return pushed("stash-recorded", {kRecordTarget}, Idle, {
    {{I},       any,          {Inv},   kAlways, {kMark, reply(InvAck)}, Same},
    // The Inv may be meant for a Stash under way, not for the copy that is being given up.
    {{S},       {PutS, PutM}, {Inv},   kAlways, {kMark, reply(InvAck)}, I},
    {{I, S, M}, any,          {Stash}, kMarked, {kUnmark, reply(StashNack)}, Same},

    // Otherwise the target could get the line, give it up again, and take the Stash unrecorded.
    {{Absent, Uncached, Shared, Owned}, no_request(), {GetS, GetM, PutS, PutM}, kFromTarget, {}, AwaitStash},
    {{AwaitStash},       any, {StashAck},  kAlways, {kAnswered, kResume}, Idle},
    {{AwaitStash},       any, {StashNack}, kAlways, {kAnswered, kForgetSender, kResume}, Idle},
    {every_home_state(), any, {StashAck},  kAlways, {kAnswered}, Same},
    {every_home_state(), any, {StashNack}, kAlways, {kAnswered, kForgetSender}, Same},
  });
}

// A reader takes a line from its owner altogether, since it will probably write it next.
Feature migratory() {
  return {"migratory", {
    {{Owned},     no_request(), {GetS},   kFromAnother, {fetch_from_owner(FwdM), kRecordOwner}, AwaitData},
    {{AwaitData}, {GetS},       {Data},   kAlways,      {kWrite, grant(GrantM)}, AwaitInstalled},
    {{I},         {GetS},       {GrantM}, kWithData,    {kTakeData, kPerform, reply(Installed)}, M},
  }};
}
// clang-format on

}  // namespace

std::vector<Proposal> proposals() {
  return {{.feature = stash_unrecorded(), .on_plain_msi = true},
          {.feature = stash_unrefusable(), .on_plain_msi = true},
          {.feature = stash_recorded(), .on_plain_msi = true},
          {.feature = migratory()}};
}

}  // namespace hearth::spec
