#include "runtime.h"

enum { kRamBytes = 128 << 10, kStackBytes = 4096 };

static struct {
  _Alignas(kLineBytes) volatile uint32_t count;
} arrivals[kCores];

void barrier(unsigned core) {
  __asm__ volatile("" ::: "memory");
  const uint32_t count = ++arrivals[core].count;
  for (unsigned other = 0; other < kCores; ++other) {
    while (arrivals[other].count < count) {
    }
  }
  __asm__ volatile("" ::: "memory");
}

uint32_t cycles(void) {
  uint32_t count;
  __asm__ volatile("csrr %0, cycle" : "=r"(count)::"memory");
  return count;
}

void print(const char* text) {
  for (; *text != 0; ++text) DEVICES->console = *text;
}

void print_number(uint32_t number) {
  if (number >= 10) print_number(number / 10);
  DEVICES->console = '0' + number % 10;
}

// Each core starts here, with a stack of its own.
__attribute__((section(".start"), noreturn)) void _start(void) {
  const unsigned core = (kRamBytes - (uintptr_t)__builtin_frame_address(0)) / kStackBytes;
  const bool right = program(core);
  if (core == 0) DEVICES->finish = !right;
  for (;;) {
  }
}
