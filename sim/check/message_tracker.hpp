// Follows each message that the model sends: onto its sender's wires, off its receiver's, and into
// the step that consumes it. Every beat is compared at both ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check/ports.hpp"
#include "check/wire_format.hpp"

namespace hearth {

class MessageTracker {
 public:
  // How far one channel is through a message.
  struct Progress {
    unsigned beat = 0;
    std::size_t flight = 0;
    std::uint64_t stalled_head = 0;  // while valid waits for ready
    bool stalled = false;
  };

  struct Undelivered {
    Message message;
    std::uint64_t since = 0;  // the cycle of the step that sent it
  };

  explicit MessageTracker(const Config& config) : config_(&config), beats_(config.beats()) {}

  // `whole_set` is the flag of a Flush, which the model does not see.
  void expect(std::uint64_t cycle, const Message& message, bool whole_set);
  // A beat passes. These return the message at its first beat, and otherwise null.
  const Message* sent(const ControllerPorts& sender, const Channel& channel, Progress& progress);
  const Message* received(const ControllerPorts& receiver, const Channel& channel,
                          Progress& progress);
  void consumed(const Step& step);
  // Where no receiver's wires are seen: a message arrives as it is consumed, and its last beat
  // arrives as it leaves.
  void assume_received(const Step& step);
  void assume_beat_received(const Progress& sending);

  // The network has changed what is in flight.
  void add_sent(const Message& message, Head head);
  void forget_sent(const Message& message);

  [[nodiscard]] bool empty() const { return free_.size() == flights_.size(); }
  // Those that no step has consumed, oldest first.
  [[nodiscard]] std::vector<Undelivered> undelivered() const;
  // Fails if a controller still owes a message, or has taken one without a step.
  void check_all_in_network() const;
  // The messages of one line or of all, and where each is.
  [[nodiscard]] std::string describe_line(std::optional<Line> line) const;

 private:
  enum class Place : std::uint8_t { Free, Sender, Network, Receiver, Consumed };

  struct Flight {
    Message message;
    Head head;  // as expected, and once it is sent, as it was
    bool arriving = false;
    std::uint64_t since = 0;
    std::uint64_t order = 0;
  };

  static std::uint64_t key(std::uint64_t identity, Place place) {
    return identity | std::uint64_t{static_cast<std::uint8_t>(place)} << 56U;
  }
  [[nodiscard]] Place place(std::size_t flight) const {
    return static_cast<Place>(keys_[flight] >> 56U);
  }
  void move(std::size_t flight, Place to);
  std::size_t add(const Message& message, Head head, Place where);
  [[nodiscard]] std::size_t find(Head head, Place where) const;
  [[nodiscard]] std::size_t find_sent(Head head) const;
  void compare_beat(const ControllerPorts& end, const Channel& channel, Progress& progress) const;

  const Config* config_;
  unsigned beats_;
  // Searches run over the keys alone, which fit in a few cache lines.
  std::vector<std::uint64_t> keys_;
  std::vector<Flight> flights_;
  std::vector<std::size_t> free_;
  std::uint64_t expected_ = 0;
};

}  // namespace hearth
