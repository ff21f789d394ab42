#include "lm/ngram/dense_packing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "lm/ngram/quantizer.hpp"

namespace pds {
namespace {

using DenseHead = DenseLevel::Head;

/// Evenly spread nodes, enough to tell which values are common.
std::vector<NodeId> sampled_nodes(const TrieLevel& level) {
  constexpr std::uint64_t kMost = 1 << 19;
  std::vector<NodeId> nodes(std::min<std::uint64_t>(level.size(), kMost));
  for (std::uint64_t i = 0; i < nodes.size(); ++i) nodes[i] = i * level.size() / nodes.size();
  return nodes;
}

Quantizer probability_quantizer(const TrieLevel& level, std::span<const NodeId> sample, int bits) {
  std::vector<float> values;
  for (const NodeId node : sample) values.push_back(level.log10_probability(node));
  if (sample.size() < level.size()) {
    float least = values.front();  // A rare one, such as -99, can be far from all the others.
    for (NodeId node = 0; node < level.size(); ++node) {
      least = std::min(least, level.log10_probability(node));
    }
    values.push_back(least);
  }
  return {std::move(values), std::size_t{1} << bits};
}

/// A level's back-offs, the commonest first, so that most indexes are 0 and the others small.
struct BackoffCodes {
  std::vector<float> values;
  /// By TrieLevel::backoff_index, the index into `values`.
  std::vector<std::uint32_t> indexes;

  BackoffCodes(const TrieLevel& level, std::span<const NodeId> sample, std::optional<int> bits)
      : values(level.backoffs().begin(), level.backoffs().end()), indexes(values.size()) {
    std::iota(indexes.begin(), indexes.end(), 0);
    if (bits) round(level, sample, *bits);
    std::vector<std::uint32_t> uses(values.size());
    for (const NodeId node : sample) ++uses[indexes[level.backoff_index(node)]];
    std::vector<std::uint32_t> by_use(values.size());
    std::iota(by_use.begin(), by_use.end(), 0);
    std::ranges::stable_sort(by_use, std::greater(), [&](std::uint32_t old) { return uses[old]; });
    const std::vector<float> unsorted = values;
    std::vector<std::uint32_t> places(values.size());
    for (std::uint32_t place = 0; place < values.size(); ++place) {
      values[place] = unsorted[by_use[place]];
      places[by_use[place]] = place;
    }
    for (std::uint32_t& index : indexes) index = places[index];
  }

 private:
  void round(const TrieLevel& level, std::span<const NodeId> sample, int bits) {
    std::vector<float> seen = {std::ranges::min(values), std::ranges::max(values)};
    for (const NodeId node : sample) seen.push_back(level.log10_backoff(node));
    std::erase(seen, 0.0F);
    const Quantizer quantizer(std::move(seen), (std::size_t{1} << bits) - 1);
    const auto zero = static_cast<std::uint32_t>(quantizer.centers().size());
    for (std::uint32_t& index : indexes) {
      index = values[index] == 0 ? zero : quantizer.index(values[index]);
    }
    values = quantizer.centers();
    values.push_back(0);
  }
};

/// Makes the head and the body of one block, a run of values at a time, in the body's order.
class BlockEncoder {
 public:
  BlockEncoder() = default;
  BlockEncoder(const BlockEncoder&) = delete;
  BlockEncoder& operator=(const BlockEncoder&) = delete;

  void add_keys(std::span<const SiblingKey> keys) {
    if (keys.empty()) return;
    // Within a long run of siblings, keys are large but close together.
    const bool relative = keys.front() == std::ranges::min(keys);
    const SiblingKey base = relative ? keys.front() : 0;
    head_[DenseHead::kFirsts] |= keys.front();
    head_[DenseHead::kShape] |= std::uint64_t{relative ? 1U : 0U} << DenseHead::kRelative;
    std::array<std::uint32_t, DenseLevel::kBlock> rest{};
    std::ranges::transform(keys, rest.begin(), [&](SiblingKey key) { return key - base; });

    const std::uint32_t low_bits = cheapest_low_bits(rest);
    head_[DenseHead::kShape] |= std::uint64_t{low_bits} << DenseHead::kLowKey;
    for (std::uint32_t place = 0; place < rest.size(); ++place) {
      const auto high = static_cast<std::uint32_t>(std::uint64_t{rest[place]} >> low_bits);
      writer_.put(rest[place] & ((std::uint64_t{1} << low_bits) - 1), low_bits);
      mark_if(high != 0, place, high);
    }
    bits_ += DenseLevel::kBlock * low_bits;
    end_run(DenseHead::kKeyMarks, DenseHead::kHighKey);
  }

  void add_children(const TrieLevel& level, NodeRange nodes, std::uint32_t usual) {
    head_[DenseHead::kFirsts] |= std::uint64_t{level.first_child(nodes.begin)} << 32;
    std::uint32_t sum = 0;
    for (NodeId node = nodes.begin; node < nodes.end; ++node) {
      const std::uint32_t count = level.children(node).size();
      sum += count != usual ? count : 0;
      mark_if(count != usual, node - nodes.begin, sum);
    }
    end_run(DenseHead::kChildMarks, DenseHead::kChildren);
  }

  void add_backoffs(const TrieLevel& level, NodeRange nodes, const BackoffCodes& codes) {
    for (NodeId node = nodes.begin; node < nodes.end; ++node) {
      const std::uint32_t index = codes.indexes[level.backoff_index(node)];
      mark_if(index != 0, node - nodes.begin, index);
    }
    end_run(DenseHead::kBackoffMarks, DenseHead::kBackoff);
  }

  /// Writes as much of the head as `head` takes, and appends the body.
  void finish(std::span<std::uint64_t> head, BigVector<std::uint8_t>& bodies) {
    writer_.finish();
    head_[DenseHead::kShape] |= std::uint64_t{bodies.size()} << DenseHead::kBodyStart;
    std::copy_n(head_.begin(), head.size(), head.begin());
    const std::size_t start = bodies.size();
    bodies.resize(start + (bits_ + 7) / 8);
    std::copy_n(reinterpret_cast<const std::uint8_t*>(body_.data()), bodies.size() - start,
                bodies.data() + start);
  }

 private:
  /// Every key pays for the low bits, and each that does not fit them for all the high bits.
  static std::uint32_t cheapest_low_bits(std::span<const std::uint32_t> keys) {
    std::array<std::uint8_t, 33> of_width{};
    std::uint32_t all = 0;
    for (const std::uint32_t key : keys) {
      ++of_width[std::bit_width(2 * std::uint64_t{key} + 1) - 1];  // No branch for a key of 0.
      all |= key;
    }
    const std::uint32_t widest = std::bit_width(all);
    std::uint32_t best = widest;
    std::uint32_t most_saved = 0;
    for (std::uint32_t low = widest, fitting = keys.size(); low-- > 0;) {
      fitting -= of_width[low + 1];
      if (const std::uint32_t saved = fitting * (widest - low); saved > most_saved) {
        most_saved = saved;
        best = low;
      }
    }
    return best;
  }

  void mark_if(bool marked, std::uint32_t place, std::uint32_t value) {
    run_[run_size_] = value;
    run_size_ += marked ? 1 : 0;
    marks_ |= std::uint64_t{marked ? 1U : 0U} << place;
  }

  void end_run(DenseHead::Word mask, DenseHead::Width width) {
    const auto values = std::span(run_).first(run_size_);
    const std::uint32_t bits =
        std::bit_width(std::accumulate(values.begin(), values.end(), 0U, std::bit_or()));
    for (const std::uint32_t value : values) writer_.put(value, bits);
    bits_ += run_size_ * bits;
    head_[mask] = marks_;
    head_[DenseHead::kShape] |= std::uint64_t{bits} << width;
    marks_ = 0;
    run_size_ = 0;
  }

  std::array<std::uint64_t, DenseHead::kWords> head_{};
  std::array<std::uint64_t, packed_length(DenseLevel::kBlock, 3 * 32)> body_;
  BitWriter writer_{body_.data()};
  std::uint32_t bits_ = 0;
  // The run that is being collected.
  std::array<std::uint32_t, DenseLevel::kBlock> run_;
  std::uint32_t run_size_ = 0;
  std::uint64_t marks_ = 0;
};

class DenseLevelPacker {
 public:
  DenseLevelPacker(const TrieLevel& level, std::span<const SiblingKey> keys, bool top_order,
                   std::optional<int> bits)
      : level_(level), keys_(keys), sample_(sampled_nodes(level)), backoffs_(level, sample_, bits) {
    const auto with_children = [&](std::uint32_t count) {
      return std::ranges::count(sample_, count,
                                [&](NodeId node) { return level.children(node).size(); });
    };
    layout_ = {.size = level.size(),
               .head_words = top_order ? DenseHead::kLeafWords : DenseHead::kWords,
               .usual_children = with_children(1) > with_children(0) ? 1U : 0U,
               .probability_base = level.layout().probability_base,
               .probability_bits = level.layout().probability_bits,
               .implied_bits = level.layout().implied_bits};
    if (bits) {
      quantizer_ = probability_quantizer(level, sample_, *bits);
      owned_->probabilities = quantizer_->centers();
      layout_.probability_base = 0;
      layout_.probability_bits = std::bit_width(owned_->probabilities.size() - 1);
    }
    owned_->backoffs = backoffs_.values;
  }

  DenseLevel pack(int threads, Progress& progress) {
    const std::size_t blocks = level_.size() / DenseLevel::kBlock + 1;
    owned_->heads.resize(blocks * layout_.head_words);
    owned_->records.resize(packed_length(level_.size(), record_bits()));
    owned_->records.back() = 0;
    std::vector<BigVector<std::uint8_t>> parts((blocks + kTaskBlocks - 1) / kTaskBlocks);
    parallel_blocks(blocks, kTaskBlocks, threads, [&](std::size_t begin, std::size_t end, int) {
      BigVector<std::uint8_t> bodies;
      for (std::size_t block = begin; block < end; ++block) {
        write_block(block, bodies);
        write_records(block);
      }
      bodies.shrink_to_fit();
      parts[begin / kTaskBlocks] = std::move(bodies);
      progress.advance(nodes_of(end - 1).end - nodes_of(begin).begin);
    });
    join(parts, blocks);
    return {
        layout_,
        {owned_->heads, owned_->bodies, owned_->records, owned_->probabilities, owned_->backoffs},
        owned_};
  }

 private:
  static constexpr std::size_t kTaskBlocks = 4096;

  struct Owned {
    BigVector<std::uint64_t> heads, records;
    BigVector<std::uint8_t> bodies;
    std::vector<float> probabilities, backoffs;
  };

  std::uint32_t record_bits() const { return layout_.probability_bits + layout_.implied_bits; }
  NodeRange nodes_of(std::size_t block) const {
    const auto begin = static_cast<NodeId>(block * DenseLevel::kBlock);
    return {begin, begin + std::min(DenseLevel::kBlock, level_.size() - begin)};
  }

  void write_block(std::size_t block, BigVector<std::uint8_t>& bodies) const {
    const NodeRange nodes = nodes_of(block);
    BlockEncoder encoder;
    encoder.add_keys(keys_.subspan(nodes.begin, nodes.size()));
    if (layout_.head_words == DenseHead::kWords) {
      encoder.add_children(level_, nodes, layout_.usual_children);
      encoder.add_backoffs(level_, nodes, backoffs_);
    }
    encoder.finish(std::span(owned_->heads).subspan(block * layout_.head_words, layout_.head_words),
                   bodies);
  }

  /// The 64 records of a block fill whole words.
  void write_records(std::size_t block) const {
    const NodeRange nodes = nodes_of(block);
    BitWriter records(owned_->records.data() + block * record_bits());
    for (NodeId node = nodes.begin; node < nodes.end; ++node) {
      const float value = level_.log10_probability(node);
      records.put(quantizer_ ? quantizer_->index(value)
                             : std::bit_cast<std::uint32_t>(value) - layout_.probability_base,
                  layout_.probability_bits);
      if (layout_.implied_bits > 0) records.put(level_.is_implied(node) ? 1 : 0, 1);
    }
    records.finish();
  }

  /// Until now, each task has counted its bodies' starts from its own part.
  void join(std::span<BigVector<std::uint8_t>> parts, std::size_t blocks) const {
    std::size_t bytes = DenseLevel::kSpareBytes;
    for (const auto& part : parts) bytes += part.size();
    owned_->bodies.resize(bytes);
    std::uint64_t start = 0;
    for (std::size_t first = 0; auto& part : parts) {
      for (std::size_t block = first; block < std::min(blocks, first + kTaskBlocks); ++block) {
        owned_->heads[block * layout_.head_words] += start << DenseHead::kBodyStart;
      }
      std::ranges::copy(part, owned_->bodies.data() + start);
      start += part.size();
      first += kTaskBlocks;
      part = BigVector<std::uint8_t>();
    }
    std::fill_n(owned_->bodies.data() + start, DenseLevel::kSpareBytes, 0);
  }

  const TrieLevel& level_;
  std::span<const SiblingKey> keys_;
  std::vector<NodeId> sample_;
  BackoffCodes backoffs_;
  std::optional<Quantizer> quantizer_;
  DenseLevel::Layout layout_{};
  std::shared_ptr<Owned> owned_ = std::make_shared<Owned>();
};

}  // namespace

DenseLevel pack_dense_level(const TrieLevel& level, std::span<const SiblingKey> keys,
                            bool top_order, std::optional<int> bits, int threads,
                            Progress& progress) {
  return DenseLevelPacker(level, keys, top_order, bits).pack(threads, progress);
}

}  // namespace pds
