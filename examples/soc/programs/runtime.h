// What the programs need of the SoC.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { kCores = 4, kLineBytes = 32 };

// Uncached; soc_devices.sv has the other side.
struct Devices {
  uint32_t console;
  uint32_t finish;  // with this status
  void* dma_address;
  uint32_t dma_first;  // value
  uint32_t dma_stash;  // 32 + a core's number, or 0
  uint32_t dma_words;  // writing 1 to 256 starts the engine; it reads 1 until all are written
};
#define DEVICES ((volatile struct Devices*)0xf0000000)

// Every core runs it. Core 0's result ends the run.
bool program(unsigned core);

// Returns once every core has called it as often.
void barrier(unsigned core);
uint32_t cycles(void);
void print(const char* text);
void print_number(uint32_t number);
