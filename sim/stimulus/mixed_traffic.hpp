#pragma once

#include "stimulus/workload.hpp"

namespace hearth {

// Loads and stores of every size, on private, shared and conflicting lines at once.
class MixedTraffic final : public Workload {
 public:
  explicit MixedTraffic(const WorkloadOptions& options);

 private:
  void plan(Node node, Burst& burst) override;

  LinePool private_;
  LinePool read_mostly_;
  LinePool contended_;
  LinePool cache_conflicts_;
  LinePool home_conflicts_;
  LinePool every_set_;
};

}  // namespace hearth
