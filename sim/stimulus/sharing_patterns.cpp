#include "stimulus/sharing_patterns.hpp"

#include <algorithm>
#include <bit>

namespace hearth {
namespace {

constexpr unsigned kFalselySharedLines = 4;
constexpr unsigned kMailboxLines = 4;  // a flag's line, then the buffer
constexpr unsigned kMostPolls = 4;
constexpr unsigned kMostFields = 3;

}  // namespace

OneLine::OneLine(const WorkloadOptions& options) : Workload(options, {.rests = false}) {}

void OneLine::plan(Node /*node*/, Burst& burst) {
  const OpKind kind = load_or_store(50);
  burst.serial = true;
  burst.operations.push_back({.kind = kind, .value = kind == OpKind::Store ? ++stores_ : 0});
}

FalseSharing::FalseSharing(const WorkloadOptions& options)
    : Workload(options, {}),
      lines_(consecutive_lines(config(), random(), kFalselySharedLines)),
      share_bytes_(
          std::clamp(std::bit_floor(config().line_bytes / caches()), 1U, config().word_bytes())) {}

void FalseSharing::plan(Node node, Burst& burst) {
  const Address own_bytes =
      address_of(any_of(lines_)) + (node * share_bytes_ % config().line_bytes);
  burst.operations.push_back(access_at(load_or_store(50), own_bytes, share_bytes_));
}

SetConflicts::SetConflicts(const WorkloadOptions& options)
    : Workload(options, {}),
      in_caches_(cache_set_conflicts(config(), random())),
      in_home_(home_set_conflicts(config(), random())) {}

void SetConflicts::plan(Node /*node*/, Burst& burst) {
  const Line line = any_of(random().percent(50) ? in_caches_ : in_home_);
  burst.operations.push_back(any_access(load_or_store(40), line));
}

ProducerConsumer::ProducerConsumer(const WorkloadOptions& options)
    : Workload(options, {}),
      mailboxes_(consecutive_lines(config(), random(), kMailboxLines * caches())) {}

void ProducerConsumer::plan(Node node, Burst& burst) {
  const bool producing = random().percent(50);
  const unsigned producer = producing ? node : (node + caches() - 1) % caches();
  const Address flag = address_of(mailboxes_.front() + (producer * kMailboxLines));
  const unsigned word = config().word_bytes();
  const unsigned words = 1 + random().below((kMailboxLines - 1) * config().line_bytes / word);

  if (!producing) {
    burst.operations.assign(1 + random().below(kMostPolls), access_at(OpKind::Load, flag, word));
  }
  for (unsigned index = 0; index < words; ++index) {
    burst.operations.push_back(access_at(producing ? OpKind::Store : OpKind::Load,
                                         flag + config().line_bytes + (index * word), word));
  }
  if (producing) {
    burst.operations.push_back({.kind = OpKind::Fence});
    burst.operations.push_back(access_at(OpKind::Store, flag, word));
  }
}

Migratory::Migratory(const WorkloadOptions& options)
    : Workload(options, {}), records_(consecutive_lines(config(), random(), 2 * caches())) {}

void Migratory::plan(Node /*node*/, Burst& burst) {
  const Line record = any_of(records_);
  burst.serial = true;
  for (unsigned fields = 1 + random().below(kMostFields); fields != 0; --fields) {
    const Operation load = any_access(OpKind::Load, record);
    burst.operations.push_back(load);
    burst.operations.push_back(access_at(OpKind::Store, load.address, load.size));
  }
}

}  // namespace hearth
