// The one interface behind which every kind of traffic stands.
#pragma once

#include <cstdint>
#include <optional>

#include "model/step.hpp"

namespace hearth {

class OperationSource {
 public:
  OperationSource() = default;
  OperationSource(const OperationSource&) = delete;
  OperationSource& operator=(const OperationSource&) = delete;
  virtual ~OperationSource() = default;

  // Asked in every cycle in which the port of `node` (a cache or kIo) could offer a request.
  // `outstanding` counts that port's operations without a response.
  virtual std::optional<Operation> next(Node node, unsigned outstanding, std::uint64_t cycle) = 0;
  virtual void completed(const Completion& /*completion*/, std::uint64_t /*cycle*/) {}
  // True once next() will never return another operation.
  [[nodiscard]] virtual bool exhausted() const = 0;

  // The ports, a bit for each node, that need not be asked before their next answer.
  [[nodiscard]] std::uint64_t waiting() const { return waiting_; }
  void wake(Node node) { waiting_ &= ~(std::uint64_t{1} << node); }
  void wake_all() { waiting_ = 0; }

 protected:
  std::nullopt_t wait_for_answer(Node node) {
    waiting_ |= std::uint64_t{1} << node;
    return std::nullopt;
  }

 private:
  std::uint64_t waiting_ = 0;
};

}  // namespace hearth
