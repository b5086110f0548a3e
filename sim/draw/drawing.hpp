// A run as the whiteboard routine draws it: lanes, arrows, a row for each step and the end checks.
// It is all text and positions, so that every output shows the same thing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "draw/end_check.hpp"
#include "model/message.hpp"

namespace hearth::draw {

struct Cell {
  std::string text;
  bool changed = false;  // since the line's previous row
};

enum class RowKind : std::uint8_t {
  Start,
  Access,    // a core's own, or the I/O port's
  Delivery,  // of a message
  Own,       // a controller evicts, recalls or accepts a queued request
  Note,      // H reads or writes memory
  Fault,     // a script tampers with the network
  End,
};

struct Row {
  std::size_t id = 0;  // its place in the drawing of all lines
  RowKind kind{};
  std::string line{};
  std::string step{};  // "start", "L", "3", "H note"
  Node node = kNobody;
  Node source = kNobody;   // of a delivery
  std::string label{};     // "GrantS(1)", "store X 5"
  std::string remark{};    // "load returns 1"
  std::string crossing{};  // "overtakes Inv", for outputs whose arrows cannot cross
  bool serializes = false;
  bool failed = false;
  bool home_busy = false;
  bool only_in_flight = false;  // no cache and no memory has the newest value
  std::vector<Cell> cells{};    // one for each of Drawing::columns

  // "GrantS(1) H->C1", "C0 store X 5".
  [[nodiscard]] std::string event() const;
  // Every remark, the serialization point included.
  [[nodiscard]] std::string remarks() const;
};

enum class Fate : std::uint8_t { Delivered, Lost, InFlight };

struct Arrow {
  std::string line;
  Message message;
  std::string label;
  std::size_t from = 0;  // the ids of two rows
  std::size_t to = 0;
  Fate fate = Fate::InFlight;
};

struct Ending {
  std::string line;
  Verdict swmr;
  Verdict data_value;
  std::string writes;  // "10, 11, 20"; empty unless there are a few to put in order
};

struct Drawing {
  std::string title;
  std::vector<std::string> assumptions;  // sentences
  std::vector<Node> lanes;               // the caches, perhaps the I/O port, H; memory follows
  std::vector<std::string> columns;      // the caches of the first lanes, "H", "memory", "newest"
  std::vector<std::string> lines;
  std::vector<Row> rows;
  std::vector<Arrow> arrows;
  std::vector<Ending> endings;
  std::string failure;  // empty if there is none

  [[nodiscard]] std::size_t caches() const { return columns.size() - 3; }
  [[nodiscard]] std::size_t lane_of(Node node) const;
  // The table: step, line if there are several, event if wanted, and the columns.
  [[nodiscard]] std::vector<Cell> heading(bool with_event) const;
  [[nodiscard]] std::vector<Cell> cells(const Row& row, bool with_event) const;
  // Each end check, then the order of writes, then the failure.
  [[nodiscard]] std::vector<Verdict> conclusions() const;
};

// A drawing for each of its lines. Steps keep their numbers.
std::vector<Drawing> split_by_line(const Drawing& drawing);

}  // namespace hearth::draw
