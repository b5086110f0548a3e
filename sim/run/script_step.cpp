#include "run/script_step.hpp"

namespace hearth {

const LineData& memory_of(const LineView& view) {
  return view.home.present ? view.home.data : view.backing;
}

std::optional<OpKind> pending_in(const CacheLine& copy) {
  if (copy.waiting) {
    return copy.waiting->kind;
  }
  return copy.request ? std::optional(OpKind::Evict) : std::nullopt;
}

std::vector<Node> members(CacheSet set) {
  std::vector<Node> caches;
  for (Node cache = 0; cache < kMaxCaches; ++cache) {
    if (((set >> cache) & 1U) != 0) {
      caches.push_back(cache);
    }
  }
  return caches;
}

}  // namespace hearth
