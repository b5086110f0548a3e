// The network between bare controllers. It promises only what the protocol assumes: every message
// arrives once, with its beats together.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "check/ports.hpp"
#include "check/wire_format.hpp"
#include "harness/simulation.hpp"
#include "harness/simulator.hpp"
#include "stimulus/random.hpp"

namespace hearth {

class Network {
 public:
  struct Packet {
    Head head;
    Lane lane{};
    ByteMask mask = 0;
    LineData data{};
    unsigned beats = 0;  // that have left the sender
    bool complete = false;
    std::uint64_t due = 0;
  };

  // `benches` holds the caches, the I/O port and the banks; an index means the same everywhere.
  Network(const Config& config, NetworkKind kind, std::uint64_t seed,
          const std::vector<Bench>& benches);

  // The controllers, a bit for each, that a message is on its way to.
  [[nodiscard]] std::uint64_t addressees() const { return addressees_; }
  // Before a controller's clock edge. True if it is offered a beat.
  bool drive(std::uint64_t cycle, std::size_t index);
  // After it.
  void sample(std::uint64_t cycle, std::size_t index);
  // Nothing will move unless release() says so.
  [[nodiscard]] bool still() const { return addressees_ == 0; }

  // The scripted network's messages, oldest first.
  [[nodiscard]] std::size_t held_count() const { return held_.size(); }
  [[nodiscard]] Packet& held(std::size_t position) { return packets_[held_.at(position)]; }
  [[nodiscard]] Message message(std::size_t position) const;
  void hold(const Packet& packet);
  void release(std::size_t position);
  void discard(std::size_t position);
  // Sends a message of the harness's own, without holding it.
  void send(const Packet& packet);

 private:
  using PacketId = std::uint32_t;

  struct Inlet {
    Channel driven;
    std::vector<PacketId> waiting{};
    std::optional<PacketId> current{};
    unsigned beat = 0;
    bool offered = false;
  };

  struct Outlet {
    Channel channel;
    std::optional<PacketId> current{};
    std::uint64_t blocked_until = 0;
  };

  struct Station {
    std::vector<Inlet> inlets;
    std::vector<Outlet> outlets;
    std::array<std::uint8_t, kLanes> inlet_of_lane{};
    unsigned expected = 0;  // packets that wait for its inlets, or are entering them
    std::uint64_t due = 0;  // no beat can be offered before this cycle
    bool offering = false;
  };

  PacketId allocate(const Packet& packet);
  void route(PacketId id);
  void offer(std::uint64_t cycle, Inlet& inlet);
  void take_beat(std::uint64_t cycle, Outlet& outlet);
  void throttle(std::uint64_t cycle, Outlet& outlet);
  std::uint64_t delay();

  const Config* config_;
  NetworkKind kind_;
  Random random_;
  std::size_t caches_;
  std::vector<Station> stations_;
  std::vector<Packet> packets_;
  std::vector<PacketId> free_;
  std::vector<PacketId> held_;
  std::uint64_t addressees_ = 0;
};

}  // namespace hearth
