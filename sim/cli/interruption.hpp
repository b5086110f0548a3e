#pragma once

#include <atomic>
#include <csignal>

namespace hearth {

// While it exists, Ctrl-C and a scheduler's SIGTERM only ask the program to stop.
class Interruption {
 public:
  Interruption() {
    requested_ = false;
    old_interrupt_ = std::signal(SIGINT, note);
    old_terminate_ = std::signal(SIGTERM, note);
  }
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption() {
    std::signal(SIGINT, old_interrupt_);
    std::signal(SIGTERM, old_terminate_);
  }

  [[nodiscard]] bool requested() const { return requested_; }

 private:
  using Handler = void (*)(int);

  static void note(int /*signal*/) { requested_ = true; }

  static inline std::atomic<bool> requested_ = false;
  Handler old_interrupt_;
  Handler old_terminate_;
};

}  // namespace hearth
