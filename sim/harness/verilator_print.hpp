// Verilator's runtime is compiled to print through this, so that a failed assertion becomes a
// report instead of stray text on standard output.
#pragma once

namespace hearth {

[[gnu::format(printf, 1, 2)]] int keep_verilator_text(const char* format, ...);

}  // namespace hearth
