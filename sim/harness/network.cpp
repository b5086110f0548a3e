#include "harness/network.hpp"

#include <algorithm>
#include <limits>
#include <string>

namespace hearth {
namespace {

// One chance in this many, for each message or beat of the hostile network.
constexpr unsigned kLongDelayOdds = 32;
constexpr unsigned kGapOdds = 8;
constexpr unsigned kStallOdds = 8;
constexpr unsigned kLongStallOdds = 16;  // of the stalls
constexpr unsigned kShortDelay = 4;
constexpr unsigned kLongDelay = 100;

Role role_of(std::size_t index, std::size_t caches) {
  if (index == caches) return Role::Io;
  return index < caches ? Role::Cache : Role::Bank;
}

}  // namespace

Network::Network(const Config& config, NetworkKind kind, std::uint64_t seed,
                 const std::vector<Bench>& benches)
    : config_(&config),
      kind_(kind),
      random_(seed),
      caches_(benches.size() - 1 - config.home.banks) {
  for (const Bench& bench : benches) {
    const Role role = role_of(stations_.size(), caches_);
    // The same ports twice: as the controller has them, and with its inputs as the bench takes
    // them.
    const Scope driven(
        [&](const std::string&, const std::string& port) {
          return port.ends_with("_i") ? bench.input(port) : bench.inside()[port];
        },
        "");
    const ControllerPorts ports = bind_ports(driven, role, 0);
    Station& station = stations_.emplace_back();
    for (const Channel& channel : ports.inputs) {
      station.inlet_of_lane.at(static_cast<unsigned>(channel.lane)) =
          static_cast<std::uint8_t>(station.inlets.size());
      station.inlets.push_back({channel});
      channel.valid.set(false);
    }
    for (const Channel& channel : ports.outputs) {
      station.outlets.push_back({channel});
      channel.ready.set(true);
    }
  }
}

Network::PacketId Network::allocate(const Packet& packet) {
  if (free_.empty()) {
    packets_.push_back(packet);
    return static_cast<PacketId>(packets_.size() - 1);
  }
  const PacketId id = free_.back();
  free_.pop_back();
  packets_[id] = packet;
  return id;
}

void Network::route(PacketId id) {
  const Packet& packet = packets_[id];
  const Node node = node_from_wire(packet.head.destination(), *config_);
  std::size_t index = node == kIo ? caches_ : node;
  if (node == kHome) index = caches_ + 1 + (packet.head.line() & (config_->home.banks - 1));
  Station& station = stations_.at(index);
  station.inlets[station.inlet_of_lane[static_cast<unsigned>(packet.lane)]].waiting.push_back(id);
  ++station.expected;
  station.due = std::min(station.due, packet.due);
  addressees_ |= std::uint64_t{1} << index;
}

std::uint64_t Network::delay() {
  if (kind_ != NetworkKind::Hostile) return 0;
  return random_.below(random_.below(kLongDelayOdds) == 0 ? kLongDelay : kShortDelay);
}

void Network::offer(std::uint64_t cycle, Inlet& inlet) {
  if (!inlet.current) {
    const auto next =
        std::ranges::find_if(inlet.waiting, [&](PacketId id) { return packets_[id].due <= cycle; });
    if (next == inlet.waiting.end()) return;
    inlet.current = *next;
    inlet.waiting.erase(next);
  } else if (kind_ == NetworkKind::Hostile && random_.below(kGapOdds) == 0) {
    return;
  }
  const Packet& packet = packets_[*inlet.current];
  if (inlet.beat == packet.beats) return;

  const Channel& wires = inlet.driven;
  const bool last = packet.complete && inlet.beat + 1 == packet.beats;
  wires.head.set((packet.head.raw & ~Head::kLast) | (last ? Head::kLast : 0));
  if (wires.data.bytes != nullptr) {
    const unsigned size = config_->beat_bytes();
    const unsigned offset = inlet.beat * size;
    std::memcpy(wires.data.bytes, &packet.data[offset], size);
    if (wires.strobes.bytes != nullptr)
      wires.strobes.set((packet.mask >> offset) & byte_mask(0, size));
  }
  inlet.offered = true;
}

bool Network::drive(std::uint64_t cycle, std::size_t index) {
  Station& station = stations_[index];
  if (cycle < station.due && !station.offering) return false;
  station.offering = false;
  station.due = std::numeric_limits<std::uint64_t>::max();
  for (Inlet& inlet : station.inlets) {
    if (!inlet.offered && (inlet.current || !inlet.waiting.empty())) offer(cycle, inlet);
    inlet.driven.valid.set(inlet.offered);
    station.offering |= inlet.offered;
    if (inlet.current) station.due = cycle;
    for (const PacketId id : inlet.waiting) station.due = std::min(station.due, packets_[id].due);
  }
  return station.offering;
}

void Network::take_beat(std::uint64_t cycle, Outlet& outlet) {
  const Channel& wires = outlet.channel;
  const Head head{wires.head.get()};
  const bool first = !outlet.current;
  const PacketId id =
      outlet.current ? *outlet.current
                     : allocate({.head = head, .lane = wires.lane, .due = cycle + 1 + delay()});
  Packet& packet = packets_[id];
  if (wires.lane == Lane::Data || head.code() == wire_code(MessageKind::Stash)) {
    const unsigned size = config_->beat_bytes();
    const unsigned offset = packet.beats * size;
    std::memcpy(&packet.data[offset], wires.data.bytes, size);
    packet.mask |= (wires.strobes.bytes != nullptr ? wires.strobes.get() : byte_mask(0, size))
                   << offset;
  }
  ++packet.beats;
  packet.complete = head.last();
  outlet.current = packet.complete ? std::nullopt : std::optional(id);
  if (!first) return;
  if (kind_ == NetworkKind::Scripted) {
    held_.push_back(id);
  } else {
    route(id);
  }
}

// Decides the outlet's ready for the next cycle, so a stall also meets a message's first beat.
void Network::throttle(std::uint64_t cycle, Outlet& outlet) {
  if (outlet.channel.ready && random_.below(kStallOdds) == 0) {
    outlet.blocked_until =
        cycle + 1 + random_.below(random_.below(kLongStallOdds) == 0 ? kLongDelay : kShortDelay);
  }
  outlet.channel.ready.set(cycle >= outlet.blocked_until);
}

void Network::sample(std::uint64_t cycle, std::size_t index) {
  Station& station = stations_[index];
  if (station.offering) {
    for (Inlet& inlet : station.inlets) {
      if (!inlet.offered || !inlet.current || !inlet.driven.ready) continue;
      inlet.offered = false;
      const Packet& packet = packets_[*inlet.current];
      if (++inlet.beat < packet.beats || !Head{inlet.driven.head.get()}.last()) continue;
      free_.push_back(*inlet.current);
      inlet.current.reset();
      inlet.beat = 0;
      if (--station.expected == 0) addressees_ &= ~(std::uint64_t{1} << index);
    }
  }
  for (Outlet& outlet : station.outlets) {
    if (!outlet.channel.valid) continue;
    if (outlet.channel.ready) take_beat(cycle, outlet);
    if (kind_ == NetworkKind::Hostile) throttle(cycle, outlet);
  }
}

Message Network::message(std::size_t position) const {
  const Packet& packet = packets_[held_.at(position)];
  Message message = packet.head.message(*config_);
  message.mask = packet.mask;
  merge_bytes(message.data, packet.data, packet.mask);
  return message;
}

void Network::hold(const Packet& packet) { held_.push_back(allocate(packet)); }

void Network::send(const Packet& packet) { route(allocate(packet)); }

void Network::release(std::size_t position) {
  route(held_.at(position));
  held_.erase(held_.begin() + static_cast<std::ptrdiff_t>(position));
}

void Network::discard(std::size_t position) {
  free_.push_back(held_.at(position));
  held_.erase(held_.begin() + static_cast<std::ptrdiff_t>(position));
}

}  // namespace hearth
