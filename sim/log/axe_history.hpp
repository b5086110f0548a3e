// Writes what the ports asked and were answered as a trace for Axe, a checker of memory consistency
// that knows nothing of Hearth. docs/logs.md says how words and values are numbered.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <unordered_map>

#include "check/observer.hpp"
#include "log/output_file.hpp"

namespace hearth {

class AxeHistory final : public Observer {
 public:
  // `memory` gives a line's first contents.
  AxeHistory(const std::string& file, unsigned line_bytes, std::function<LineData(Line)> memory);

  void requested(std::uint64_t cycle, Node node, const Operation& operation) override;
  void answered(std::uint64_t cycle, const Completion& completion) override;
  void stepped(std::uint64_t cycle, const Step& step, const Outcome&, const Model&) override;
  void finish();

 private:
  struct Word {
    std::size_t number = 0;
    std::uint32_t writes = 0;
    std::deque<std::uint32_t> values{};  // the latest ones, newest first
    bool followed = true;
  };

  struct Request {
    Operation operation;
    std::uint64_t cycle = 0;
    bool answered = false;
    std::string text{};
  };

  [[nodiscard]] std::string text_of(const Completion& completion, std::uint64_t began,
                                    std::uint64_t ended);
  static std::uint32_t write_that_left(const Word& word, std::uint32_t value, std::uint32_t bits);

  OutputFile file_;
  unsigned line_bytes_;
  std::function<LineData(Line)> memory_;
  std::unordered_map<Address, Word> words_;
  std::array<std::deque<Request>, kIo + 1> requests_;
};

}  // namespace hearth
