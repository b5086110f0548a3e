// The checker's way into a Verilated design. It is a header only, so that the library needs no
// particular Verilator.
#pragma once

#include <verilated.h>
#include <verilated_syms.h>

#include <stdexcept>
#include <string>

#include "check/signal.hpp"

namespace hearth {

// For an error message.
inline std::string exposed_tops(const VerilatedContext& context) {
  std::string paths;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it only reads, but is not marked so.
  for (const auto& [path, scope] : *const_cast<VerilatedContext&>(context).scopeNameMap()) {
    if (scope->varFind("Cfg") != nullptr) (paths += paths.empty() ? "" : ", ") += path;
  }
  return paths.empty() ? "no hearth_top is exposed. Verilate the SystemVerilog, not the plain "
                         "Verilog, with observed.vlt"
                       : "hearth_top is at " + paths;
}

// `path` is an instance's, such as "TOP.bench.u_hearth". The design must have been Verilated with
// observed.vlt.
inline Scope verilator_scope(const VerilatedContext& context, const std::string& path) {
  const auto find = [&context](const std::string& instance, const std::string& variable) {
    const VerilatedScope* scope = context.scopeFind(instance.c_str());
    const VerilatedVar* found = scope != nullptr ? scope->varFind(variable.c_str()) : nullptr;
    if (found == nullptr) {
      throw std::invalid_argument("the RTL does not expose " + instance + "." + variable + "; " +
                                  exposed_tops(context));
    }
    return Signal{static_cast<std::uint8_t*>(found->datap()), found->entSize()};
  };
  return {find, path};
}

}  // namespace hearth
