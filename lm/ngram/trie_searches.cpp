#include "lm/ngram/trie_searches.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lm/ngram/trie_searches.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pds::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Ids = hn::CappedTag<std::uint32_t, TrieSearches::kMostLanes>;
using IdVector = hn::Vec<Ids>;

/// TrieLevel::word of each lane. Eight words take `word_bits` whole bytes, so nothing overflows.
HWY_INLINE IdVector words_at(const std::uint32_t* packed, IdVector bits, IdVector mask,
                             IdVector nodes) {
  const Ids d;
  const IdVector seven = hn::Set(d, 7);
  const IdVector bit = hn::Mul(hn::And(nodes, seven), bits);
  const IdVector byte = hn::Add(hn::Mul(hn::ShiftRight<3>(nodes), bits), hn::ShiftRight<3>(bit));
  const IdVector window = hn::GatherOffset(d, packed, hn::BitCast(hn::RebindToSigned<Ids>(), byte));
  return hn::And(hn::Shr(window, hn::And(bit, seven)), mask);
}

void search_in_lanes(const TrieLevel& level, NodeId* nodes, std::uint32_t* counts,
                     const WordId* last_words, std::size_t size) {
  const Ids d;
  const std::size_t lanes = hn::Lanes(d);
  const auto* packed = reinterpret_cast<const std::uint32_t*>(level.packed_words().data());
  const IdVector bits = hn::Set(d, level.layout().word_bits);
  const IdVector mask = hn::Set(d, (1U << level.layout().word_bits) - 1);
  const IdVector one = hn::Set(d, 1);
  IdVector most = one;
  for (std::size_t i = 0; i < size; i += lanes) {
    const IdVector count =
        hn::Min(hn::LoadU(d, counts + i), hn::Add(hn::LoadU(d, last_words + i), one));
    hn::StoreU(count, d, counts + i);
    most = hn::Max(most, count);
  }
  for (std::uint32_t left = hn::GetLane(hn::MaxOfLanes(d, most)); left > 1; left -= left / 2) {
    for (std::size_t i = 0; i < size; i += lanes) {
      const IdVector count = hn::LoadU(d, counts + i);
      const IdVector half = hn::ShiftRight<1>(count);
      const IdVector node = hn::LoadU(d, nodes + i);
      const IdVector middle = hn::Add(node, half);
      const auto is_past =
          hn::Gt(words_at(packed, bits, mask, middle), hn::LoadU(d, last_words + i));
      hn::StoreU(hn::IfThenElse(is_past, node, middle), d, nodes + i);
      hn::StoreU(hn::Sub(count, half), d, counts + i);
    }
  }
  for (std::size_t i = 0; i < size; i += lanes) {
    const IdVector node = hn::LoadU(d, nodes + i);
    const auto is_found = hn::Eq(words_at(packed, bits, mask, node), hn::LoadU(d, last_words + i));
    hn::StoreU(hn::IfThenElse(is_found, node, hn::Set(d, kNoNode)), d, nodes + i);
  }
}

}  // namespace
}  // namespace pds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pds {

HWY_EXPORT(search_in_lanes);

void TrieSearches::run(const TrieLevel& level, std::size_t count) {
  if (count == 0) return;
  // A lane reads 32 bits from the byte in which its word starts, at a signed offset.
  if (level.layout().word_bits > 25 || level.packed_words().size_bytes() > INT32_MAX) {
    for (std::size_t i = 0; i < count; ++i)
      nodes_[i] = level.find({nodes_[i], nodes_[i] + counts_[i]}, last_words_[i]);
    return;
  }
  for (std::size_t spare = count; spare < count + kMostLanes; ++spare) set(spare, {0, 1}, 0);
  HWY_DYNAMIC_DISPATCH(search_in_lanes)
  (level, nodes_.data(), counts_.data(), last_words_.data(), count);
}

}  // namespace pds
#endif
