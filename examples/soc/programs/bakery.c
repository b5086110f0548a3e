// A counter behind Lamport's bakery lock, which needs no atomics but does need sequential
// consistency.
#include "runtime.h"

enum { kRounds = 100 };

static volatile uint32_t choosing[kCores], ticket[kCores];
static volatile uint32_t locked_total, unlocked_total;

static void lock(unsigned core) {
  choosing[core] = 1;
  uint32_t highest = 0;
  for (unsigned other = 0; other < kCores; ++other) {
    const uint32_t theirs = ticket[other];
    if (theirs > highest) highest = theirs;
  }
  const uint32_t mine = ticket[core] = highest + 1;
  choosing[core] = 0;
  for (unsigned other = 0; other < kCores; ++other) {
    while (choosing[other]) {
    }
    for (uint32_t theirs;
         (theirs = ticket[other]) != 0 && (theirs < mine || (theirs == mine && other < core));) {
    }
  }
}

bool program(unsigned core) {
  for (unsigned round = 0; round < kRounds; ++round) {
    lock(core);
    ++locked_total;
    ticket[core] = 0;
  }
  barrier(core);
  // Without the lock additions get lost, which shows that the cores really race.
  for (unsigned round = 0; round < kRounds; ++round) ++unlocked_total;
  barrier(core);
  if (core != 0) return true;
  print("bakery: ");
  print_number(locked_total);
  print(" with the lock, ");
  print_number(unlocked_total);
  print(" without\n");
  return locked_total == kCores * kRounds && unlocked_total < locked_total;
}
