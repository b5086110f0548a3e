// The kinds of random traffic.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "stimulus/workload.hpp"

namespace hearth {

struct Profile {
  std::string_view name;
  std::string_view description;
  std::unique_ptr<OperationSource> (*make)(const WorkloadOptions&);
  unsigned memory_errors_per_million = 0;
};

// The default comes first.
std::span<const Profile> profiles();
// Throws an InputError that lists the names there are.
const Profile& find_profile(std::string_view name);

}  // namespace hearth
