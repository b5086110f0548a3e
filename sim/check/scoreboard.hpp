// Judges the answers at the ports without the model, which could be wrong too.
//
// Hearth answers an operation while its cache still has the permission, so the order of answers
// is the order of memory accesses. One flat memory, updated at each answer, must explain them all.
// That implies the weaker rule that a load returns a value that was current while it waited.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "check/ledger.hpp"

namespace hearth {

class Scoreboard {
 public:
  explicit Scoreboard(unsigned line_bytes) : line_bytes_(line_bytes) {}

  void set_memory(Line line, const LineData& data) { lines_[line].data = data; }
  void forget(Line line) { lines_.erase(line); }
  // `id` is still in `port`. `whole` is the line that an I/O read returned.
  void answered(std::uint64_t cycle, Node node, const Ledger& port, unsigned id, Result result,
                const LineData& whole);
  void memory_read_failed(std::uint64_t cycle, Line line);
  // `kept` is what memory holds afterwards: `written`, unless the write failed.
  void memory_written(std::uint64_t cycle, Line line, const LineData& written, bool failed,
                      const LineData& kept);

 private:
  static constexpr std::uint64_t kNever = ~std::uint64_t{0};

  struct Record {
    LineData data{};
    std::uint64_t writes = 0;
    std::uint64_t unsaved_since = kNever;  // the oldest write that memory does not have
    std::optional<std::uint64_t> failed_at;
  };

  struct Reservation {
    Line line = 0;
    std::uint64_t writes = 0;  // of its line, when the LR read it
  };

  void access(std::uint64_t cycle, Node node, const Ledger::Entry& entry, Record& record,
              Result result);
  void write(std::uint64_t cycle, Node node, Line line, Record& record, const Operation& operation);
  static void check_saved(Node node, Line line, const Record& record, std::uint64_t since);

  unsigned line_bytes_;
  std::unordered_map<Line, Record> lines_;
  std::array<std::optional<Reservation>, kMaxCaches> reservations_{};
  std::optional<std::uint64_t> write_failed_at_;
};

}  // namespace hearth
