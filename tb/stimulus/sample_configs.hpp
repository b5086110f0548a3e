// Geometries for the tests that need no RTL.
#pragma once

#include <vector>

#include "model/config.hpp"

namespace hearth::test {

inline std::vector<Config> sample_configs() {
  const auto config = [](const char* name, unsigned caches, unsigned word_bits, unsigned line_bytes,
                         CacheConfig cache, HomeConfig home) {
    return Config{name, caches, word_bits, line_bytes, word_bits, word_bits, cache, home, {}};
  };
  return {config("msi", 8, 64, 32, {1024, 2, 2, 63}, {8192, 4, 1, 4}),
          config("narrow", 3, 32, 16, {32, 1, 1, 63}, {64, 2, 1, 1}),
          config("huge", 32, 64, 64, {32768, 4, 8, 63}, {524288, 8, 4, 8})};
}

}  // namespace hearth::test
