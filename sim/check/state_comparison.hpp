// Holds what the RTL's arrays say about a line against the model. Each throws Failure.
#pragma once

#include "check/cache_arrays.hpp"
#include "check/home_arrays.hpp"
#include "check/ledger.hpp"
#include "model/model.hpp"

namespace hearth {

// `port` vouches for an operation that sits in a miss slot and has not sent its request yet.
void compare_cache(const Config& config, const Model& model, Node node, const CacheArrays& arrays,
                   const Ledger& port, Line line);
void compare_home(const Config& config, const Model& model, const HomeArrays& arrays, Line line);
// The bank must be quiet.
void compare_queues(const Config& config, const Model& model, const HomeArrays& arrays,
                    unsigned bank);

}  // namespace hearth
