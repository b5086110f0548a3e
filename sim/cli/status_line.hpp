#pragma once

#include <string>

#include "cli/console.hpp"
#include "run/stopwatch.hpp"

namespace hearth {

// One line on a terminal, which rewrites itself and is wiped at the end. Silent elsewhere.
class StatusLine {
 public:
  explicit StatusLine(const Console& console) : console_(&console) {}
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() {
    if (shown_at_ != 0) console_->err << kWipe << std::flush;
  }

  // Short runs show nothing, and long ones change the text a few times a second.
  void show(const std::string& text) {
    if (!console_->terminal || seconds() - shown_at_ < kSecondsBetweenUpdates) return;
    shown_at_ = seconds();
    console_->err << kWipe << text << std::flush;
  }
  [[nodiscard]] double seconds() const { return stopwatch_.seconds(); }

 private:
  static constexpr double kSecondsBetweenUpdates = 0.25;
  static constexpr const char* kWipe = "\r\033[K";

  const Console* console_;
  Stopwatch stopwatch_;
  double shown_at_ = 0;
};

}  // namespace hearth
