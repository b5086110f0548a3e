#include "run/regression.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <utility>
#include <vector>

namespace hearth {
namespace {

struct Abandoned : std::exception {};

}  // namespace

std::uint64_t Partition::operations_in(std::uint64_t part) const {
  return std::min(part_operations, operations - part * part_operations);
}

std::uint64_t Partition::shard_operations() const {
  if (shard_parts() == 0) return 0;
  const std::uint64_t whole_ones = shard_parts() - 1;
  return whole_ones * part_operations + operations_in(nth_shard_part(whole_ones));
}

RandomRun part_of(const RandomRun& whole, const Partition& partition, std::uint64_t part) {
  RandomRun run = whole;
  run.workload.operations = partition.operations_in(part);
  // Scrambled, so that runs with neighbouring seeds share no part.
  if (part != 0) run.workload.seed = Random(Random(whole.workload.seed).next() + part).next();
  return run;
}

void run_parts(const RandomRun& whole, const Partition& partition, unsigned jobs,
               const Recordings& recordings, const RegressionListener& listener) {
  std::atomic<std::uint64_t> started = 0;
  std::atomic<bool> failed = false;
  std::mutex listening;
  std::uint64_t answered = 0;

  const auto run_part = [&](std::uint64_t part) {
    std::uint64_t counted = 0;
    const auto progress = [&](std::uint64_t operations) {
      const std::scoped_lock alone(listening);
      answered += operations - std::exchange(counted, operations);
      if (!listener.progress(answered)) throw Abandoned();
    };
    progress(0);
    const RandomResult result = run_random(part_of(whole, partition, part), recordings, progress);
    if (result.failure) failed = true;
    const std::scoped_lock alone(listening);
    answered += result.statistics.operations - counted;
    listener.finished(part, result);
  };
  const auto work = [&] {
    try {
      for (std::uint64_t n = 0; !failed && (n = started++) < partition.shard_parts();)
        run_part(partition.nth_shard_part(n));
    } catch (const Abandoned&) {
      return;
    }
  };

  std::vector<std::future<void>> others;
  for (std::uint64_t job = 1; job < std::min<std::uint64_t>(jobs, partition.shard_parts()); ++job)
    others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace hearth
