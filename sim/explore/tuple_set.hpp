// Numbers tuples of words in the order in which they are first seen.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

namespace hearth::explore {

using Word = std::uint32_t;

// The search cannot go on, for want of room. It says nothing about the protocol.
class OutOfRoom : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Counts the bytes of everything that grows with the search.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t limit) : limit_(limit) {}

  void take(std::size_t bytes) {
    if (bytes > limit_ - used_) throw OutOfRoom("the memory limit was reached");
    used_ += bytes;
  }
  [[nodiscard]] std::size_t used() const { return used_; }

 private:
  std::size_t limit_;
  std::size_t used_ = 0;
};

class TupleSet {
 public:
  // Each tuple is followed by `notes` words that are the caller's to use.
  TupleSet(unsigned width, unsigned notes, MemoryBudget& budget);

  [[nodiscard]] std::uint64_t hash(const Word* tuple) const {
    // Two words to a multiplication, and the multiplications independent of each other.
    std::uint64_t sum = 0;
    std::uint64_t factor = kOddConstant;
    for (unsigned word = 0; word < width_; word += 2, factor += 2 * kFactorStep) {
      const std::uint64_t high = word + 1 < width_ ? tuple[word + 1] : 0;
      sum += fold((tuple[word] | (high << 32U)) + 1, factor);
    }
    return fold(sum, kOddConstant);
  }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash & mask_]); }

  // Once its slot has arrived: fetches the tuple that insert() will most likely compare with.
  void prefetch_tuple(std::uint64_t hash) {
    for (std::size_t slot = hash & mask_; slots_[slot] != 0; slot = (slot + 1) & mask_) {
      if ((slots_[slot] & ~mask_) == tag(hash))
        return __builtin_prefetch((*this)[(slots_[slot] & mask_) - 1]);
    }
  }

  // The tuple's number, which is the former size() if it is new.
  Word insert(const Word* tuple) { return insert(tuple, hash(tuple)); }
  Word insert(const Word* tuple, std::uint64_t hash) {
    for (std::size_t slot = hash & mask_;; slot = (slot + 1) & mask_) {
      const Word entry = slots_[slot];
      if (entry == 0) return append(tuple, hash);
      const Word number = (entry & mask_) - 1;
      if ((entry & ~mask_) == tag(hash) && holds(number, tuple)) {
        return number;
      }
    }
  }

  // Word by word: memcmp's wide loads would stall on a tuple that has only just been written.
  [[nodiscard]] bool holds(Word number, const Word* tuple) {
    const Word* stored = (*this)[number];
    Word difference = 0;
    for (unsigned word = 0; word < width_; ++word) difference |= stored[word] ^ tuple[word];
    return difference == 0;
  }

  [[nodiscard]] Word* operator[](Word number) {
    return &chunks_[number / kChunkTuples][std::size_t{number % kChunkTuples} * stride_];
  }
  [[nodiscard]] Word& note(Word number, unsigned which) { return (*this)[number][width_ + which]; }
  [[nodiscard]] Word size() const { return size_; }
  [[nodiscard]] unsigned width() const { return width_; }

 private:
  static constexpr Word kChunkTuples = 1024;
  static constexpr std::uint64_t kOddConstant = 0x9e3779b97f4a7c15;
  static constexpr std::uint64_t kFactorStep = 0x2545f4914f6cdd1d;

  static std::uint64_t fold(std::uint64_t left, std::uint64_t right) {
    const auto product = static_cast<__uint128_t>(left) * right;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  }

  // The bits of a slot that the number leaves free hold more of the hash, which saves most
  // comparisons with other tuples and the cache misses that they would cost.
  [[nodiscard]] Word tag(std::uint64_t hash) const {
    return static_cast<Word>(hash >> 32U) & ~mask_;
  }

  Word append(const Word* tuple, std::uint64_t hash);
  void place(Word number, std::uint64_t hash);
  void double_slots();

  unsigned width_;
  unsigned stride_;
  MemoryBudget& budget_;
  std::vector<std::vector<Word>> chunks_;  // so that growing never copies
  std::vector<Word> slots_;                // tag and number + 1, or 0 if free
  Word mask_;
  Word size_ = 0;
};

}  // namespace hearth::explore
