// Turns what a real port is given into the model's operations.
#pragma once

#include <array>
#include <optional>

#include "check/wire_format.hpp"
#include "log/event.hpp"

namespace hearth {

class RequestDecoder {
 public:
  explicit RequestDecoder(const Config& config) : config_(&config) {}

  // Nothing if the request only puts bytes aside. The operation points into this object until the
  // next request with its id. A request that no port may be given is an InputError.
  std::optional<Operation> decode(const LogEvent& request);

 private:
  std::optional<Operation> core_operation(const LogEvent& request);
  std::optional<Operation> io_operation(const LogEvent& request);
  void place(const LogEvent& request, unsigned width, LineWrite& into) const;
  Operation line_write(OpKind kind, const LogEvent& request);

  const Config* config_;
  LineWrite staged_;
  std::array<LineWrite, kRequestIds> written_{};
};

}  // namespace hearth
