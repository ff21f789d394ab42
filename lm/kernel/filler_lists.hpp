#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "lm/ngram/trie_level.hpp"

namespace pds {

/// The kernel's numbering of the vocabulary: first the words whose sums are asked for, then the
/// others. Each part keeps the order of the ids, so its frequent words come first, and is padded
/// to a multiple of kDenseStep.
class ColumnOrder {
 public:
  ColumnOrder(std::size_t vocabulary_size, std::span<const WordId> chosen);

  std::uint32_t column_of(WordId word) const { return columns_[word]; }
  /// Where the second part starts.
  std::uint32_t chosen_width() const { return chosen_width_; }
  std::uint32_t width() const { return width_; }

 private:
  std::vector<std::uint32_t> columns_;
  std::uint32_t chosen_width_;
  std::uint32_t width_;
};

/// A word that fills a template, and the n-grams that continue the filled template.
struct Filler {
  WordId word;
  float log10_weight;
  NodeRange children;
};

struct SparseFactor {
  std::uint32_t column;
  float factor;
};

/// A template's weights for one part of the columns, as factors. The first columns, where most
/// words are fillers, are a dense row with 1 for the rest. Later fillers are listed, by column.
struct FactorRow {
  std::span<const float> head;
  std::span<const SparseFactor> tail;

  std::size_t size() const { return head.size() + tail.size(); }
};

/// A template's weights for all columns. The rows follow it in memory. A weight so far from 1 that
/// sums over it could lose their precision is NaN, which marks every sum that it enters.
class FillerList {
 public:
  FactorRow chosen() const { return row(this + 1, head_sizes_[0], tail_sizes_[0]); }
  FactorRow others() const {
    const auto before = chosen().tail;
    return row(before.data() + before.size(), head_sizes_[1], tail_sizes_[1]);
  }
  float factor(std::uint32_t column, const ColumnOrder& order) const;

 private:
  friend class ListWriter;

  static FactorRow row(const void* start, std::size_t head_size, std::size_t tail_size) {
    const auto* head = static_cast<const float*>(start);
    return {{head, head_size},
            {reinterpret_cast<const SparseFactor*>(head + head_size), tail_size}};
  }

  std::uint32_t head_sizes_[2] = {};
  std::uint32_t tail_sizes_[2] = {};
};

/// Names a list: its cost to apply, the number of its segment, and its place there. So a larger key
/// is a heavier list, and keys do not depend on which thread made them. 0 is no list.
using ListKey = std::uint64_t;

/// The lists of a pass have outgrown their room.
class TooManyLists : public std::exception {};

/// Holds lists in numbered segments, each filled by one ListWriter.
/// A task of a trie walk writes one segment, whose number is fixed beforehand, so a list has its
/// key before its segment has an address.
class ListStore {
 public:
  static constexpr int kSegmentBits = 18;
  static constexpr int kPlaceBits = 30;

  ListStore(std::size_t segments, std::uint64_t most_bytes);

  const FillerList& operator[](ListKey key) const {
    const std::uint64_t* segment = segments_[(key >> kPlaceBits) & ((1U << kSegmentBits) - 1)];
    return *reinterpret_cast<const FillerList*>(segment + (key & ((1U << kPlaceBits) - 1)));
  }
  /// Copies a segment's lists in, or throws TooManyLists. Safe from several threads at once.
  void keep(std::size_t segment, std::span<const std::uint64_t> lists);
  std::uint64_t bytes() const { return bytes_; }

 private:
  std::vector<const std::uint64_t*> segments_;
  std::uint64_t most_bytes_;
  std::mutex mutex_;
  std::uint64_t bytes_ = 0;
  std::vector<WorkVector<std::uint64_t>> slabs_;  ///< Large, so as to lie on huge pages.
  std::span<std::uint64_t> free_;
};

class ListWriter {
 public:
  ListWriter(const ColumnOrder& order, double temperature)
      : order_(order), power_(1 / temperature) {}

  void start_segment(std::size_t segment);
  /// `fillers` are in rising order.
  ListKey add(std::span<const Filler> fillers);
  void finish_segment(ListStore& store) const { store.keep(segment_, lists_); }

 private:
  const ColumnOrder& order_;
  double power_;  ///< To which each weight is raised.
  std::size_t segment_ = 0;
  WorkVector<std::uint64_t> lists_;
  WorkVector<SparseFactor> parts_[2];
};

}  // namespace pds
