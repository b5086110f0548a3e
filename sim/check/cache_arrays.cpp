#include "check/cache_arrays.hpp"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

#include "check/mismatch.hpp"

namespace hearth {
namespace {

constexpr unsigned kGetting = 1;
constexpr unsigned kPutting = 2;

MessageKind get_for(OpKind kind) {
  return kind == OpKind::Load || kind == OpKind::PrefetchShared ? MessageKind::GetS
                                                                : MessageKind::GetM;
}

// These take no way, so their slot is all that shows their request.
std::optional<MessageKind> uncached_request(OpKind kind) {
  if (kind == OpKind::WriteLine) return MessageKind::WriteLine;
  if (kind == OpKind::Flush || kind == OpKind::FlushAll) return MessageKind::Flush;
  return {};
}

template <typename Pointer>
auto required(const Pointer& found) {
  if (!found) throw std::invalid_argument("the cache has no such entry for this line");
  return *found;
}

}  // namespace

CacheArrays::CacheArrays(const Scope& cache, const Config& config, Node node)
    : config_(&config),
      node_(node),
      set_bits_(static_cast<unsigned>(std::countr_zero(config.cache_sets()))),
      line_shift_(static_cast<unsigned>(std::countr_zero(config.line_bytes))),
      beats_(config.beats()),
      busy_(cache.in("u_slots")["busy_q"]),
      requests_(cache.in("u_slots").ram("u_requests")),
      operands_(cache.in("u_slots").ram("u_words")),
      reserved_set_(cache.in("u_reservation")["set_q"]),
      reserved_ways_(cache.in("u_reservation")["way_q"]) {
  for (unsigned index = 0; index < config.cache.ways; ++index) {
    const Scope state = cache.in("u_tags").in("gen_way", index);
    Way& way = ways_.emplace_back(
        Way{state.ram("u_tags"), state.ram("u_permissions"), state.ram("u_pending"), {}});
    for (unsigned word = 0; word < config.link_bits / config.word_bits; ++word) {
      way.words.push_back(
          cache.in("u_data").in("gen_way", index).in("gen_word", word).ram("u_words"));
    }
  }
}

const CacheArrays::Way* CacheArrays::find(Line line) const {
  const unsigned set = set_of(line);
  const Way* found = nullptr;
  for (const Way& way : ways_) {
    if ((*way.permissions.at(set) | *way.pending.at(set)) == 0) continue;
    if (way.tags.get(set) != line >> set_bits_) continue;
    if (found != nullptr)
      throw mismatch_of(line, node_name(node_) + " ways with this tag", "one", "two");
    found = &way;
  }
  return found;
}

CacheArrays::Miss CacheArrays::slot(unsigned index) const {
  const std::uint64_t raw = requests_.get(index);
  return {index, bits(raw, CoreRequest::kBits, 8), CoreRequest::unpack(raw, operands_.get(index))};
}

std::optional<CacheArrays::Miss> CacheArrays::miss(Line line) const {
  for (std::uint64_t busy = busy_.get(); busy != 0; busy &= busy - 1) {
    const auto index = static_cast<unsigned>(std::countr_zero(busy));
    if (static_cast<Address>(requests_.get(index)) >> line_shift_ == line) return slot(index);
  }
  return {};
}

CacheLine CacheArrays::read(Line line) const {
  CacheLine state;
  const std::optional<Miss> waiting = miss(line);
  if (waiting) state.waiting = waiting->request.operation(*config_);
  if (state.waiting) state.request = uncached_request(state.waiting->kind);
  const Way* way = find(line);
  if (way == nullptr) return state;

  const unsigned set = set_of(line);
  const auto way_bit = 1U << static_cast<unsigned>(way - ways_.data());
  const unsigned permission = *way->permissions.at(set);
  const unsigned pending = *way->pending.at(set);
  if (permission > 3 && permission != 0b101) {
    throw mismatch_of(line, node_name(node_) + " permission", "I, S, E, M or F",
                      fmt::format("code {}", permission));
  }
  state.permission = permission == 0b101 ? Permission::F : static_cast<Permission>(permission);
  state.reserved = reserved_ways_.get() == way_bit && reserved_set_.get() == set;
  if ((pending & kPutting) != 0) {
    state.request = state.permission == Permission::M ? MessageKind::PutM : MessageKind::PutS;
  }
  if ((pending & kGetting) != 0) {
    if (!waiting || !state.waiting || waiting->ways != way_bit) {
      throw mismatch_of(line, node_name(node_) + " miss slot", "one that names the pending way",
                        "none");
    }
    state.request = get_for(state.waiting->kind);
  }
  if (state.permission != Permission::I) {
    std::uint8_t* to = state.data.data();
    const bool wide = config_->word_bits == 64;
    for (unsigned row = set * beats_; row < (set + 1) * beats_; ++row) {
      for (const Signal& word : way->words) {
        // Constant sizes let the compiler inline the copies.
        wide ? std::memcpy(to, word.at(row), 8) : std::memcpy(to, word.at(row), 4);
        to += word.stride;
      }
    }
  }
  return state;
}

std::vector<Line> CacheArrays::lines() const {
  std::vector<Line> named;
  for (const Way& way : ways_) {
    for (unsigned set = 0; set < 1U << set_bits_; ++set) {
      if ((*way.permissions.at(set) | *way.pending.at(set)) == 0) continue;
      named.push_back(static_cast<Line>(way.tags.get(set) << set_bits_) | set);
    }
  }
  for (unsigned index = 0; index < config_->cache.misses; ++index) {
    if (bit(busy_.get(), index)) named.push_back(slot(index).request.address >> line_shift_);
  }
  return named;
}

Signal CacheArrays::tag_of(Line line) const {
  return required(find(line)).tags.element(set_of(line));
}

Signal CacheArrays::data_of(Line line) const {
  return required(find(line)).words.front().element(std::size_t{set_of(line)} * beats_);
}

Signal CacheArrays::miss_of(Line line) const {
  return operands_.element(required(miss(line)).slot);
}

}  // namespace hearth
