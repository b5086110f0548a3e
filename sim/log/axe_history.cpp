#include "log/axe_history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "stimulus/operation_traits.hpp"

namespace hearth {
namespace {

// Axe's limits.
constexpr std::size_t kMostWords = 256;
constexpr std::uint32_t kNeverWritten = (1U << 23U) - 1;
constexpr std::uint64_t kTimeLimit = 1'000'000'000;

constexpr std::size_t kValuesKept = 256;

// Calls `visit` with the address of each 32-bit word that the operation touches, and its bits
// there.
template <typename Visit>
void for_each_word(const Operation& operation, Visit visit) {
  if (!reads(operation.kind) && !writes(operation.kind)) return;
  const std::uint64_t first = operation.address;
  const std::uint64_t end = first + operation.size;
  for (std::uint64_t word = first & ~3U; word < end; word += 4) {
    const auto low = static_cast<unsigned>(std::max(first, word) - word);
    const auto high = static_cast<unsigned>(std::min(end, word + 4) - word);
    visit(static_cast<Address>(word),
          static_cast<std::uint32_t>(byte_mask(8 * low, 8 * (high - low))));
  }
}

}  // namespace

AxeHistory::AxeHistory(const std::string& file, unsigned line_bytes,
                       std::function<LineData(Line)> memory)
    : file_(file), line_bytes_(line_bytes), memory_(std::move(memory)) {}

void AxeHistory::requested(std::uint64_t cycle, Node node, const Operation& operation) {
  requests_.at(node).push_back({operation, cycle});
  for_each_word(operation, [&](Address address, std::uint32_t /*bits*/) {
    if (words_.size() == kMostWords || words_.contains(address)) return;
    const auto first = static_cast<std::uint32_t>(
        read_bytes(memory_(address / line_bytes_), offset_in_line(address, line_bytes_), 4));
    file_.write(fmt::format("# M[{}] is the word at {:#x}\n", words_.size(), address));
    words_.emplace(address, Word{.number = words_.size(), .values = {first}});
  });
}

void AxeHistory::answered(std::uint64_t cycle, const Completion& completion) {
  std::deque<Request>& requests = requests_.at(completion.node);
  Request& request = *std::ranges::find_if(requests, [&](const Request& each) {
    return !each.answered && each.operation == completion.operation;
  });
  request.answered = true;
  if (!completion.result.error) request.text = text_of(completion, request.cycle, cycle);
  // A thread's lines are in program order.
  for (; !requests.empty() && requests.front().answered; requests.pop_front())
    file_.write(requests.front().text);
}

// A write-back that memory refuses undoes writes, which no model of consistency allows.
void AxeHistory::stepped(std::uint64_t /*cycle*/, const Step& step, const Outcome& /*outcome*/,
                         const Model& /*model*/) {
  if (step.kind != StepKind::Release || !step.failed) return;
  for (auto& [address, word] : words_) word.followed &= address / line_bytes_ != step.line;
}

void AxeHistory::finish() {
  file_.write("check\n");
  file_.flush();
}

std::uint32_t AxeHistory::write_that_left(const Word& word, std::uint32_t value,
                                          std::uint32_t bits) {
  const auto found = std::ranges::find_if(
      word.values, [&](std::uint32_t held) { return ((held ^ value) & bits) == 0; });
  if (found == word.values.end()) return kNeverWritten;
  return word.writes - static_cast<std::uint32_t>(found - word.values.begin());
}

std::string AxeHistory::text_of(const Completion& completion, std::uint64_t began,
                                std::uint64_t ended) {
  const auto& [node, operation, result] = completion;
  if (!concerns_a_line(operation.kind)) return fmt::format("{}: sync\n", node);
  if (operation.kind == OpKind::Sc && result.value != 0) return {};

  LineData read{};
  if (reads(operation.kind))
    write_bytes(read, offset_in_line(operation.address, line_bytes_), operation.size, result.value);
  LineData written = read;
  perform(operation, written, line_bytes_);

  std::string text;
  for_each_word(completion.operation, [&](Address address, std::uint32_t bits) {
    const auto found = words_.find(address);
    if (found == words_.end() || !found->second.followed) return;
    Word& word = found->second;
    const auto part_of = [&](const LineData& data) {
      return static_cast<std::uint32_t>(read_bytes(data, offset_in_line(address, line_bytes_), 4));
    };
    const OpKind kind = completion.operation.kind;
    std::string access;
    if (reads(kind))
      access = fmt::format("M[{}] == {}", word.number, write_that_left(word, part_of(read), bits));
    if (writes(kind)) {
      word.values.push_front((word.values.front() & ~bits) | (part_of(written) & bits));
      word.values.resize(std::min(word.values.size(), kValuesKept));
      const std::string store = fmt::format("M[{}] := {}", word.number, ++word.writes);
      access = access.empty() ? store : fmt::format("{{ {}; {} }}", access, store);
      word.followed = word.writes + 1 < kNeverWritten;
    }
    // A thread's start times must differ, and a store may have no end time.
    if (text.empty() && ended < kTimeLimit)
      access += fmt::format(" @ {}:{}", began, reads(kind) ? std::to_string(ended) : "");
    text += fmt::format("{}: {}\n", completion.node, access);
  });
  return text;
}

}  // namespace hearth
