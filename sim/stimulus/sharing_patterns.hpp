// Loads and stores in the classic patterns of sharing.
#pragma once

#include "stimulus/workload.hpp"

namespace hearth {

class OneLine final : public Workload {
 public:
  explicit OneLine(const WorkloadOptions& options);

 private:
  void plan(Node node, Burst& burst) override;

  std::uint32_t stores_ = 0;
};

class FalseSharing final : public Workload {
 public:
  explicit FalseSharing(const WorkloadOptions& options);

 private:
  void plan(Node node, Burst& burst) override;

  LinePool lines_;
  unsigned share_bytes_;
};

class SetConflicts final : public Workload {
 public:
  explicit SetConflicts(const WorkloadOptions& options);

 private:
  void plan(Node node, Burst& burst) override;

  LinePool in_caches_;
  LinePool in_home_;
};

// The caches stand in a ring: each fills its own buffer and reads that of the one before it.
class ProducerConsumer final : public Workload {
 public:
  explicit ProducerConsumer(const WorkloadOptions& options);

 private:
  void plan(Node node, Burst& burst) override;

  LinePool mailboxes_;
};

class Migratory final : public Workload {
 public:
  explicit Migratory(const WorkloadOptions& options);

 private:
  void plan(Node node, Burst& burst) override;

  LinePool records_;
};

}  // namespace hearth
