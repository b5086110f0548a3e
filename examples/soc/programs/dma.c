// A DMA engine feeds packets to a consumer: into the home alone, and stashed in the consumer's
// cache.
#include "runtime.h"

enum { kPackets = 16, kWords = 64, kStash = 32 };

static _Alignas(1024) volatile uint32_t packet[kWords];

// Returns the cycles that reading took, or 0 if a packet was wrong.
__attribute__((noinline)) static uint32_t consume(uint32_t stash) {
  uint32_t reading = 0;
  for (uint32_t number = 0; number < kPackets; ++number) {
    const uint32_t first = 1000 * number + stash;
    DEVICES->dma_address = (void*)packet;
    DEVICES->dma_first = first;
    DEVICES->dma_stash = stash;
    DEVICES->dma_words = kWords;
    while (DEVICES->dma_words != 0) {
    }
    const uint32_t start = cycles();
    uint32_t sum = 0;
    for (unsigned word = 0; word < kWords; ++word) sum += packet[word];
    reading += cycles() - start;
    if (sum != kWords * first + kWords * (kWords - 1) / 2) return 0;
  }
  return reading;
}

bool program(unsigned core) {
  if (core != 0) return true;
  consume(0);  // brings the code into the cache
  const uint32_t plain = consume(0);
  const uint32_t stashed = consume(kStash + core);
  print("dma: reading the packets takes ");
  print_number(plain);
  print(" cycles, and ");
  print_number(stashed);
  print(" with stash\n");
  return stashed != 0 && stashed < plain;
}
