// The parameters of one Hearth system, as a configuration file gives them.
#pragma once

#include <string>

namespace hearth {

struct Protocol {
  bool exclusive = false;
  bool three_hop = false;
  bool forwarder = false;
  bool bare_upgrade = false;
};

struct CacheConfig {
  unsigned bytes = 0;
  unsigned ways = 0;
  unsigned misses = 0;
  unsigned hold_cycles = 0;
};

struct HomeConfig {
  unsigned bytes = 0;  // all banks together
  unsigned ways = 0;
  unsigned banks = 0;
  unsigned slots = 0;  // open transactions per bank
};

struct Config {
  std::string name;
  unsigned caches = 0;
  unsigned word_bits = 0;
  unsigned line_bytes = 0;
  unsigned link_bits = 0;
  unsigned memory_bits = 0;
  CacheConfig cache;
  HomeConfig home;
  Protocol protocol;

  [[nodiscard]] unsigned word_bytes() const { return word_bits / 8; }
  [[nodiscard]] unsigned beat_bytes() const { return link_bits / 8; }
  [[nodiscard]] unsigned beats() const { return line_bytes / beat_bytes(); }
  // Line n is in cache set n % cache_sets(), home set n % home_sets() and bank n % home.banks.
  [[nodiscard]] unsigned cache_sets() const { return cache.bytes / line_bytes / cache.ways; }
  [[nodiscard]] unsigned home_sets() const { return home.bytes / line_bytes / home.ways; }
};

}  // namespace hearth
