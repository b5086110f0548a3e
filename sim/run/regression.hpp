// A long random run as independent parts, each from reset and with a seed of its own. The parts are
// the same however they are spread over threads and machines.
#pragma once

#include <cstdint>
#include <functional>

#include "run/random_run.hpp"

namespace hearth {

inline constexpr std::uint64_t kPartOperations = 100'000;

struct Partition {
  std::uint64_t operations = 0;  // of all parts together
  std::uint64_t part_operations = kPartOperations;
  // Shard I of N has the parts I - 1, I - 1 + N, and so on.
  unsigned shard = 1;
  unsigned shards = 1;

  [[nodiscard]] std::uint64_t parts() const { return (operations - 1) / part_operations + 1; }
  [[nodiscard]] std::uint64_t shard_parts() const {
    return parts() < shard ? 0 : (parts() - shard) / shards + 1;
  }
  [[nodiscard]] std::uint64_t nth_shard_part(std::uint64_t n) const {
    return shard - 1 + n * shards;
  }
  [[nodiscard]] std::uint64_t operations_in(std::uint64_t part) const;
  [[nodiscard]] std::uint64_t shard_operations() const;
};

// Part 0 has the seed of `whole`.
RandomRun part_of(const RandomRun& whole, const Partition& partition, std::uint64_t part);

// They are called one at a time, from any thread.
struct RegressionListener {
  std::function<void(std::uint64_t part, const RandomResult&)> finished;
  // Gets the operations answered so far. False abandons the parts that are under way.
  std::function<bool(std::uint64_t)> progress;
};

// Runs the shard's parts on `jobs` threads. No part starts after one has failed.
void run_parts(const RandomRun& whole, const Partition& partition, unsigned jobs,
               const Recordings& recordings, const RegressionListener& listener);

}  // namespace hearth
