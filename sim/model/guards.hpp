// The conditions that tell the rows of one cell apart.
#pragma once

#include "model/row.hpp"
#include "model/transition.hpp"

namespace hearth::spec::when {

// What only the hardware knows.
inline constexpr Guard kRefused{"no room", [](const Transition& t) { return t.step.failed; }};
inline constexpr Guard kMemoryOk{"no error", [](const Transition& t) { return !t.step.failed; }};
inline constexpr Guard kReadError{"memory error", [](const Transition& t) {
                                    return t.step.failed && t.home.fill_reads_memory();
                                  }};
inline constexpr Guard kWriteError{
    "dirty, memory error", [](const Transition& t) { return t.step.failed && t.home.dirty; }};

// The message.
inline constexpr Guard kWithData{"with data",
                                 [](const Transition& t) { return t.message->has_data(); }};
inline constexpr Guard kWithoutData{"without data",
                                    [](const Transition& t) { return !t.message->has_data(); }};
inline constexpr Guard kWantsData{"wants data",
                                  [](const Transition& t) { return t.message->flag; }};
inline constexpr Guard kWantsNoData{"wants no data",
                                    [](const Transition& t) { return !t.message->flag; }};
inline constexpr Guard kFourHop{"four-hop",
                                [](const Transition& t) { return t.message->peer == kNobody; }};
inline constexpr Guard kThreeHop{"three-hop",
                                 [](const Transition& t) { return t.message->peer != kNobody; }};

// The cache.
inline constexpr Guard kReserved{"reserved", [](const Transition& t) { return t.cache->reserved; }};

// The directory entry.
inline constexpr Guard kFromOwner{
    "from the owner", [](const Transition& t) { return t.message->source == t.home.owner; }};
inline constexpr Guard kFromAnother{
    "not from the owner", [](const Transition& t) { return t.message->source != t.home.owner; }};
inline constexpr Guard kOtherSharers{"other sharers", [](const Transition& t) {
                                       return (t.home.sharers & ~only(t.message->source)) != 0;
                                     }};
inline constexpr Guard kHasForwarder{
    "a forwarder", [](const Transition& t) { return t.home.forwarder != kNobody; }};
inline constexpr Guard kLastAck{
    "the last", [](const Transition& t) { return t.home.missing_acks == only(t.message->source); }};
inline constexpr Guard kLastAckOfUpgrade{"the last, of an upgrade", [](const Transition& t) {
                                           return t.home.upgrade && kLastAck.holds(t);
                                         }};

}  // namespace hearth::spec::when
