// A matrix product on one core and on four.
#include "runtime.h"

enum { kSize = 24 };

typedef uint32_t Matrix[kSize][kSize];
static _Alignas(kLineBytes) Matrix left, right, alone, together;

// Rows `first`, `first + step` and so on.
__attribute__((noinline)) static void multiply(Matrix product, unsigned first, unsigned step) {
  for (unsigned row = first; row < kSize; row += step) {
    for (unsigned column = 0; column < kSize; ++column) {
      uint32_t sum = 0;
      for (unsigned k = 0; k < kSize; ++k) sum += left[row][k] * right[k][column];
      product[row][column] = sum;
    }
  }
}

// The sum over k of (row + k) * (k + 2 * column).
static uint32_t expected(uint32_t row, uint32_t column) {
  const uint32_t ks = kSize * (kSize - 1) / 2;
  const uint32_t squares = ks * (2 * kSize - 1) / 3;
  return 2 * kSize * row * column + (row + 2 * column) * ks + squares;
}

bool program(unsigned core) {
  for (unsigned row = core; row < kSize; row += kCores) {
    for (unsigned column = 0; column < kSize; ++column) {
      left[row][column] = row + column;
      right[row][column] = row + 2 * column;
    }
  }
  barrier(core);
  const uint32_t start = cycles();
  multiply(together, core, kCores);
  barrier(core);
  if (core != 0) return true;
  const uint32_t four = cycles() - start;
  multiply(alone, 0, 1);
  const uint32_t one = cycles() - start - four;

  bool is_right = true;
  for (unsigned row = 0; row < kSize; ++row) {
    for (unsigned column = 0; column < kSize; ++column) {
      is_right &= together[row][column] == expected(row, column) &&
                  alone[row][column] == expected(row, column);
    }
  }
  print("matrix: ");
  print_number(one);
  print(" cycles on one core, ");
  print_number(four);
  print(" on four: ");
  print_number(100 * one / four);
  print("% of its speed\n");
  return is_right;
}
