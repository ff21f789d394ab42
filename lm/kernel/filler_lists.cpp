#include "lm/kernel/filler_lists.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>

#include "base/error.hpp"
#include "lm/kernel/dense_ops.hpp"

namespace pds {
namespace {

/// A listed factor takes about as long to apply as this many of a dense row.
constexpr std::int64_t kSparseCost = 5;

std::uint32_t padded(std::size_t columns) {
  return static_cast<std::uint32_t>((columns + kDenseStep - 1) / kDenseStep * kDenseStep);
}

/// NaN outside the range in which the sweeps keep their precision. It spreads to the normaliser of
/// each context that has the list, which is then computed on its own, in logarithms.
float factor_of(double log10_weight) {
  constexpr double kLeast = -8;
  constexpr double kMost = 30;
  if (log10_weight < kLeast || log10_weight > kMost) return std::numeric_limits<float>::quiet_NaN();
  return static_cast<float>(std::exp(std::numbers::ln10 * log10_weight));
}

/// The length of dense head that makes a row cheapest to apply.
std::uint32_t best_head_size(std::span<const SparseFactor> factors, std::uint32_t first_column) {
  constexpr std::int64_t kCostOfAHead = 32;
  if (factors.size() * kSparseCost <= kCostOfAHead + kDenseStep) return 0;
  std::uint32_t best = 0;
  std::int64_t best_saving = kCostOfAHead;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const std::uint32_t size = padded(factors[i].column - first_column + 1);
    const std::int64_t saving = kSparseCost * static_cast<std::int64_t>(i + 1) - size;
    if (saving > best_saving) {
      best_saving = saving;
      best = size;
    }
  }
  return best;
}

}  // namespace

ColumnOrder::ColumnOrder(std::size_t vocabulary_size, std::span<const WordId> chosen)
    : columns_(vocabulary_size),
      chosen_width_(padded(chosen.size())),
      width_(chosen_width_ + padded(vocabulary_size - chosen.size())) {
  std::uint32_t next_chosen = 0;
  std::uint32_t next_other = chosen_width_;
  for (WordId word = 0; word < vocabulary_size; ++word) {
    const bool is_chosen = next_chosen < chosen.size() && chosen[next_chosen] == word;
    columns_[word] = is_chosen ? next_chosen++ : next_other++;
  }
}

float FillerList::factor(std::uint32_t column, const ColumnOrder& order) const {
  const bool is_chosen = column < order.chosen_width();
  const FactorRow part = is_chosen ? chosen() : others();
  const std::uint32_t offset = is_chosen ? column : column - order.chosen_width();
  if (offset < part.head.size()) return part.head[offset];
  const auto found = std::ranges::lower_bound(part.tail, column, {}, &SparseFactor::column);
  return found != part.tail.end() && found->column == column ? found->factor : 1.0F;
}

ListStore::ListStore(std::size_t segments, std::uint64_t most_bytes)
    : segments_(segments), most_bytes_(most_bytes) {
  if (segments > std::size_t{1} << kSegmentBits) throw Error("too many contexts for one pass");
}

void ListStore::keep(std::size_t segment, std::span<const std::uint64_t> lists) {
  std::uint64_t* place = nullptr;
  {
    const std::scoped_lock lock(mutex_);
    bytes_ += lists.size_bytes();
    if (bytes_ > most_bytes_) throw TooManyLists();
    // Slabs grow with the store, so that little of the last one is left over.
    const std::size_t slab_size =
        std::bit_floor(std::clamp<std::size_t>(bytes_ / 32, 1 << 18, 4 << 20));
    if (lists.size() > slab_size / 4) {
      place = slabs_.emplace_back(lists.size()).data();
    } else {
      if (lists.size() > free_.size()) free_ = slabs_.emplace_back(slab_size);
      place = free_.data();
      free_ = free_.subspan(lists.size());
    }
  }
  if (!lists.empty()) std::memcpy(place, lists.data(), lists.size_bytes());
  segments_[segment] = place;
}

void ListWriter::start_segment(std::size_t segment) {
  segment_ = segment;
  lists_.clear();
}

ListKey ListWriter::add(std::span<const Filler> fillers) {
  std::size_t counts[2] = {};
  if (parts_[0].size() < fillers.size()) {
    for (auto& part : parts_) part.resize(fillers.size());
  }
  for (const Filler& filler : fillers) {
    const std::uint32_t column = order_.column_of(filler.word);
    const int part = column >= order_.chosen_width();
    parts_[part][counts[part]++] = {column, factor_of(filler.log10_weight * power_)};
  }

  // In 64-bit words: the FillerList, then for each part its head (two floats a word) and its tail
  // (an entry a word). A head's size is a multiple of kDenseStep, so it fills whole words.
  const std::size_t place = lists_.size();
  if (place >> ListStore::kPlaceBits) throw Error("too many n-grams for one pass");
  lists_.resize(place + sizeof(FillerList) / sizeof(std::uint64_t));
  FillerList list;
  std::uint64_t cost = 0;
  for (int part = 0; part < 2; ++part) {
    const std::uint32_t first_column = part == 0 ? 0 : order_.chosen_width();
    const std::span<const SparseFactor> factors(parts_[part].data(), counts[part]);
    const std::uint32_t head_size = best_head_size(factors, first_column);
    std::size_t in_head = 0;
    while (in_head < factors.size() && factors[in_head].column < first_column + head_size) {
      ++in_head;
    }
    const auto tail = factors.subspan(in_head);

    const std::size_t start = lists_.size();
    lists_.resize(start + head_size / 2 + tail.size());
    auto* head = reinterpret_cast<float*>(lists_.data() + start);
    std::fill_n(head, head_size, 1.0F);
    for (const SparseFactor& entry : factors.first(in_head)) {
      head[entry.column - first_column] = entry.factor;
    }
    std::ranges::copy(tail, reinterpret_cast<SparseFactor*>(head + head_size));
    list.head_sizes_[part] = head_size;
    list.tail_sizes_[part] = static_cast<std::uint32_t>(tail.size());
    cost += head_size / kSparseCost + tail.size();
  }
  std::memcpy(&lists_[place], &list, sizeof list);

  constexpr int kCostShift = ListStore::kSegmentBits + ListStore::kPlaceBits;
  return std::min(cost, ~ListKey{0} >> kCostShift) << kCostShift |
         segment_ << ListStore::kPlaceBits | place;
}

}  // namespace pds
