#include "lm/ngram/plain_level.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <vector>

#include "base/parallel.hpp"

namespace pds {
namespace {

/// Nodes a task. A multiple of 64, so that every task writes whole 64-bit words.
constexpr std::size_t kTaskNodes = std::size_t{1024} * TrieLevel::kBlock;

/// Numbers distinct floats, told apart by their bits, in the order of their coming.
class FloatNumbering {
 public:
  void add(std::uint32_t bits) {
    Slot& slot = slots_[place_of(bits)];
    if (slot.number != kFree) return;
    slot = {bits, static_cast<std::uint32_t>(values_.size())};
    values_.push_back(bits);
    if (4 * values_.size() > slots_.size()) grow();
  }
  /// Of a value that was added.
  std::uint32_t number(std::uint32_t bits) const { return slots_[place_of(bits)].number; }
  const std::vector<std::uint32_t>& values() const { return values_; }

 private:
  static constexpr std::uint32_t kFree = std::numeric_limits<std::uint32_t>::max();
  struct Slot {
    std::uint32_t bits = 0;
    std::uint32_t number = kFree;
  };

  std::size_t place_of(std::uint32_t bits) const {
    for (std::size_t place = (bits * 0x9e3779b97f4a7c15) >> 32;; ++place) {
      const Slot& slot = slots_[place & (slots_.size() - 1)];
      if (slot.bits == bits || slot.number == kFree) return place & (slots_.size() - 1);
    }
  }
  void grow() {
    slots_.assign(2 * slots_.size(), {});
    for (std::uint32_t number = 0; number < values_.size(); ++number) {
      slots_[place_of(values_[number])] = {values_[number], number};
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::vector<std::uint32_t> values_;
};

/// What decides the widths of the fields.
struct Extremes {
  WordId largest_word = 0;
  std::uint32_t least_probability = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t largest_probability = 0;
  FloatNumbering backoffs;

  void include(const PlainLevel& plain, std::size_t begin, std::size_t end) {
    WordId word = largest_word;
    std::uint32_t least = least_probability;
    std::uint32_t largest = largest_probability;
    for (std::size_t node = begin; node < end; ++node) {
      const auto bits = std::bit_cast<std::uint32_t>(plain.log10_probabilities[node]);
      word = std::max(word, plain.words[node]);
      least = std::min(least, bits);
      largest = std::max(largest, bits);
    }
    largest_word = word;
    least_probability = least;
    largest_probability = largest;
    if (plain.log10_backoffs.empty()) return;
    for (std::size_t node = begin; node < end; ++node) {
      backoffs.add(std::bit_cast<std::uint32_t>(plain.log10_backoffs[node]));
    }
  }
};

struct Storage {
  BigVector<std::uint64_t> words;
  BigVector<std::uint64_t> records;
  std::vector<NodeId> child_bases;
  std::vector<float> backoffs;
};

/// Packs in two passes: the first finds the width of each field, the second writes. No value is
/// rounded. A first child counts from its block's base, so it needs only the bits of one block's
/// children. A back-off is an index among the distinct values. A probability is a float's bits less
/// the level's least: the logarithms share their sign and most of their exponent.
class LevelPacker {
 public:
  LevelPacker(const PlainLevel& plain, int threads, Progress& progress)
      : plain_(plain), size_(plain.words.size()), threads_(threads), progress_(progress) {}

  TrieLevel pack() {
    choose_layout();
    const auto allocate = [](BigVector<std::uint64_t>& array, std::size_t length) {
      array.resize(length);
      array.back() = 0;
    };
    allocate(storage_->words, packed_length(size_, layout_.word_bits));
    allocate(storage_->records, packed_length(size_ + 1, layout_.record_bits()));
    parallel_blocks(size_ + 1, kTaskNodes, threads_, [&](std::size_t begin, std::size_t end, int) {
      write_nodes(begin, end);
      progress_.advance(0);
    });
    return {layout_,
            {storage_->words, storage_->records, storage_->child_bases, storage_->backoffs},
            storage_};
  }

 private:
  void choose_layout() {
    std::vector<NodeId>& bases = storage_->child_bases;
    bases.assign(size_ / TrieLevel::kBlock + 1, 0);
    std::vector<Extremes> seen(threads_);
    parallel_blocks(
        size_, kTaskNodes, threads_, [&](std::size_t begin, std::size_t end, int worker) {
          seen[worker].include(plain_, begin, end);
          progress_.advance(0);
          if (plain_.child_counts.empty()) return;
          const std::uint32_t* counts = plain_.child_counts.data();
          for (std::size_t node = begin; node < end; node += TrieLevel::kBlock) {
            bases[node / TrieLevel::kBlock] =
                std::reduce(counts + node, counts + std::min(end, node + TrieLevel::kBlock));
          }
        });
    layout_.child_bits = std::bit_width(std::ranges::max(bases));
    std::exclusive_scan(bases.begin(), bases.end(), bases.begin(), NodeId{0});

    Extremes all;
    // Number 0 is always the back-off 0, which a field of no bits reads as.
    std::vector<std::uint32_t> backoffs = {0};
    for (const Extremes& part : seen) {
      all.largest_word = std::max(all.largest_word, part.largest_word);
      all.least_probability = std::min(all.least_probability, part.least_probability);
      all.largest_probability = std::max(all.largest_probability, part.largest_probability);
      backoffs.insert(backoffs.end(), part.backoffs.values().begin(), part.backoffs.values().end());
    }
    std::ranges::sort(backoffs);  // So that the numbers do not depend on the threads.
    for (const std::uint32_t bits : backoffs) backoffs_.add(bits);
    for (const std::uint32_t bits : backoffs_.values()) {
      storage_->backoffs.push_back(std::bit_cast<float>(bits));
    }

    layout_.size = static_cast<std::uint32_t>(size_);
    layout_.probability_base = std::min(all.least_probability, all.largest_probability);
    layout_.word_bits = std::bit_width(all.largest_word);
    layout_.backoff_bits = std::bit_width(storage_->backoffs.size() - 1);
    layout_.probability_bits = std::bit_width(all.largest_probability - layout_.probability_base);
    layout_.implied_bits = std::ranges::count(plain_.implied, 1) > 0 ? 1 : 0;
  }

  /// `end` may take in the record that follows the last node.
  void write_nodes(std::size_t begin, std::size_t end) const {
    const TrieLevel::Layout layout = layout_;
    BitWriter words(storage_->words.data() + begin * layout.word_bits / 64);
    BitWriter records(storage_->records.data() + begin * layout.record_bits() / 64);
    std::uint32_t child = 0;
    for (std::size_t node = begin; node < std::min(end, size_); ++node) {
      words.put(plain_.words[node], layout.word_bits);
      if (layout.child_bits > 0) {
        records.put(child, layout.child_bits);
        child = (node + 1) % TrieLevel::kBlock == 0 ? 0 : child + plain_.child_counts[node];
      }
      if (layout.backoff_bits > 0) {
        records.put(backoffs_.number(std::bit_cast<std::uint32_t>(plain_.log10_backoffs[node])),
                    layout.backoff_bits);
      }
      records.put(
          std::bit_cast<std::uint32_t>(plain_.log10_probabilities[node]) - layout.probability_base,
          layout.probability_bits);
      if (layout.implied_bits > 0) records.put(plain_.implied[node], layout.implied_bits);
    }
    if (end > size_) {
      records.put(child, layout.child_bits);
      records.put(0, layout.backoff_bits);
      records.put(0, layout.probability_bits);
      records.put(0, layout.implied_bits);
    }
    words.finish();
    records.finish();
  }

  const PlainLevel& plain_;
  std::size_t size_;
  int threads_;
  Progress& progress_;
  TrieLevel::Layout layout_{};
  FloatNumbering backoffs_;
  std::shared_ptr<Storage> storage_ = std::make_shared<Storage>();
};

}  // namespace

TrieLevel pack_level(const PlainLevel& plain, int threads, Progress& progress) {
  return LevelPacker(plain, threads, progress).pack();
}

}  // namespace pds
