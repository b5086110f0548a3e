// How scripts spell operations. The parser and the printer both read these tables.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/operation.hpp"

namespace hearth {

// What an operation's first operand covers.
enum class Extent : std::uint8_t {
  None,
  Line,    // the line that holds the place
  Access,  // 1 to 8 aligned bytes, by the suffix
  Atomic,  // 4 or 8 of them
  Run,     // the whole line, or `bytes N` of it
};

struct OperationSyntax {
  std::string_view word;
  OpKind kind;
  Extent extent;
};

inline constexpr auto kOperationSyntax = std::to_array<OperationSyntax>({
    {"load", OpKind::Load, Extent::Access},
    {"store", OpKind::Store, Extent::Access},
    {"load-own", OpKind::LoadOwn, Extent::Access},
    {"lr", OpKind::Lr, Extent::Atomic},
    {"sc", OpKind::Sc, Extent::Atomic},
    {"amo", OpKind::Amo, Extent::Atomic},
    {"evict", OpKind::Evict, Extent::Line},
    {"prefetch", OpKind::Prefetch, Extent::Line},
    {"prefetch-shared", OpKind::PrefetchShared, Extent::Line},
    {"write-line", OpKind::WriteLine, Extent::Run},
    {"flush", OpKind::Flush, Extent::Line},
    {"flush", OpKind::FlushAll, Extent::None},
    {"fence", OpKind::Fence, Extent::None},
    {"read", OpKind::IoRead, Extent::Access},
    {"write", OpKind::IoWrite, Extent::Access},
    {"write-line", OpKind::IoWrite, Extent::Run},
    {"stash", OpKind::IoStash, Extent::Access},
    {"stash-line", OpKind::IoStash, Extent::Run},
});

struct SizeSuffix {
  std::string_view text;
  unsigned size;
};

// The first for each size is the one that is printed.
inline constexpr auto kSizeSuffixes =
    std::to_array<SizeSuffix>({{".b", 1}, {".h", 2}, {"", 4}, {".w", 4}, {".d", 8}});

}  // namespace hearth
