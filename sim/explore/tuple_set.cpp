#include "explore/tuple_set.hpp"

#include <sys/mman.h>

#include <array>
#include <memory>

namespace hearth::explore {
namespace {

constexpr Word kFirstSlots = 256;
constexpr std::size_t kMostSlots = std::size_t{1} << 31U;
constexpr std::size_t kHugePage = std::size_t{2} << 20U;

// Look-ups land anywhere, so with small pages most would miss the TLB. The advice may be ignored.
std::vector<Word> zeros_in_huge_pages(std::size_t count) {
  std::vector<Word> words;
  words.reserve(count);
  void* first = words.data();
  std::size_t bytes = count * sizeof(Word);
  if (std::align(kHugePage, kHugePage, first, bytes) != nullptr) {
    madvise(first, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
  words.resize(count);
  return words;
}

}  // namespace

TupleSet::TupleSet(unsigned width, unsigned notes, MemoryBudget& budget)
    : width_(width),
      stride_(width + notes),
      budget_(budget),
      slots_(kFirstSlots),
      mask_(kFirstSlots - 1) {}

Word TupleSet::append(const Word* tuple, std::uint64_t hash) {
  if (size_ >= slots_.size() / 5 * 4) double_slots();
  if (size_ % kChunkTuples == 0) {
    const std::size_t words = std::size_t{kChunkTuples} * stride_;
    budget_.take(words * sizeof(Word));
    chunks_.emplace_back(words);
  }
  std::copy_n(tuple, width_, (*this)[size_]);
  place(size_, hash);
  return size_++;
}

void TupleSet::place(Word number, std::uint64_t hash) {
  std::size_t slot = hash & mask_;
  while (slots_[slot] != 0) slot = (slot + 1) & mask_;
  slots_[slot] = tag(hash) | (number + 1);
}

void TupleSet::double_slots() {
  const std::size_t old_size = slots_.size();
  if (old_size == kMostSlots) throw OutOfRoom("there are more states than can be numbered");
  budget_.take(old_size * sizeof(Word));
  // The tuples suffice to rebuild the slots, so the old ones can go first.
  slots_ = std::vector<Word>();
  slots_ = zeros_in_huge_pages(2 * old_size);
  mask_ = static_cast<Word>(slots_.size() - 1);
  // In batches, so that the cache misses overlap.
  std::array<std::uint64_t, 32> hashes{};
  for (Word first = 0; first < size_; first += hashes.size()) {
    const Word count = std::min<Word>(hashes.size(), size_ - first);
    for (Word index = 0; index < count; ++index) {
      hashes[index] = hash((*this)[first + index]);
      prefetch(hashes[index]);
    }
    for (Word index = 0; index < count; ++index) place(first + index, hashes[index]);
  }
}

}  // namespace hearth::explore
