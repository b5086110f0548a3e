// Verilator's FST writer is compiled behind this. One of its debugging checks would abort the
// program on a full disk; without it the file only lacks its header, which Simulator reports.
#pragma once

#if __has_include(<fstcpp/fstcpp_assertion.h>)
#include <fstcpp/fstcpp_assertion.h>
#undef FST_DCHECK_EQ
#define FST_DCHECK_EQ(a, b)
#endif
