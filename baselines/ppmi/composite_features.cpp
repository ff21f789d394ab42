#include <algorithm>
#include <bit>
#include <utility>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "baselines/ppmi/feature_counts.hpp"

// Every window of the corpus is dealt by its hash into a bucket small enough for the cache, and
// each bucket's windows are then grouped on their own.
namespace pds {
namespace {

constexpr int kBucketBits = 11;
constexpr std::size_t kBuckets = std::size_t{1} << kBucketBits;
constexpr std::size_t kBlockTokens = std::size_t{1} << 20;

/// The windows of a corpus, each named by the position of its centre.
class Windows {
 public:
  Windows(std::span<const WordId> tokens, int reach, std::uint64_t hash_mask)
      : tokens_(tokens), reach_(reach), hash_mask_(hash_mask), factors_(2 * reach_) {
    std::ranges::generate(factors_, [random = Random(0)]() mutable { return random.next() | 1; });
  }

  std::size_t size() const { return tokens_.size(); }
  WordId center(Position position) const { return tokens_[position]; }

  /// Each offset has a random odd factor of its own, so the order of the words counts, and no
  /// product waits for another.
  std::uint64_t hash(Position position) const {
    std::uint64_t sum = 0;
    for (std::size_t d = 1; d <= reach_ && tokens_[position - d] != kSentenceStart; ++d) {
      sum += (tokens_[position - d] + 1) * factors_[d - 1];
    }
    for (std::size_t d = 1; d <= reach_ && tokens_[position + d] != kSentenceEnd; ++d) {
      sum += (tokens_[position + d] + 1) * factors_[reach_ + d - 1];
    }
    return mix_bits(sum) & hash_mask_;
  }

  bool equal(Position a, Position b) const {
    return equal_side(&tokens_[a], &tokens_[b], -1, kSentenceStart) &&
           equal_side(&tokens_[a], &tokens_[b], 1, kSentenceEnd);
  }

  const WordId* address(Position position) const { return &tokens_[position]; }

 private:
  bool equal_side(const WordId* a, const WordId* b, int direction, WordId boundary) const {
    for (std::size_t d = 0; d < reach_; ++d) {
      a += direction;
      b += direction;
      if (*a != *b) return false;
      if (*a == boundary) break;
    }
    return true;
  }

  std::span<const WordId> tokens_;
  std::size_t reach_;
  std::uint64_t hash_mask_;
  std::vector<std::uint64_t> factors_;
};

struct HashedWindow {
  std::uint32_t hash;
  Position position;
};

/// All windows, by bucket, and within a bucket in corpus order.
/// A counting sort: windows are hashed once to count and again to place, so that no unsorted copy
/// is held. The hash's high bits choose the bucket, and its low bits serve the table within it.
class Buckets {
 public:
  Buckets(const Windows& windows, const Runtime& runtime) {
    Progress progress(runtime, "hashing windows", 2 * windows.size());
    std::vector<std::vector<Position>> places(windows.size() / kBlockTokens + 1,
                                              std::vector<Position>(kBuckets));
    const auto for_each_window = [&](const auto& visit) {
      const auto block = [&](std::size_t begin, std::size_t end, int /*worker*/) {
        Position* const place = places[begin / kBlockTokens].data();
        for (auto position = static_cast<Position>(begin); position < end; ++position) {
          const WordId center = windows.center(position);
          if (center == kSentenceStart || center == kSentenceEnd) continue;
          const std::uint64_t hash = windows.hash(position);
          visit(place[hash >> (64 - kBucketBits)],
                HashedWindow{static_cast<std::uint32_t>(hash), position});
        }
        progress.advance(end - begin);
      };
      parallel_blocks(windows.size(), kBlockTokens, runtime.threads, block);
    };
    for_each_window([](Position& count, HashedWindow) { ++count; });
    Position total = 0;
    for (std::size_t bucket = 0; bucket < kBuckets; ++bucket) {
      for (auto& place : places) total += std::exchange(place[bucket], Position{total});
      starts_.push_back(total);
    }
    windows_.resize(total);
    for_each_window([&](Position& place, HashedWindow window) { windows_[place++] = window; });
  }

  std::span<const HashedWindow> operator[](std::size_t bucket) const {
    return {windows_.data() + starts_[bucket], windows_.data() + starts_[bucket + 1]};
  }

 private:
  std::vector<Position> starts_ = {0};
  BigVector<HashedWindow> windows_;
};

/// Finds the equal windows of one bucket after another.
class Grouper {
 public:
  Grouper(const Windows& windows, const std::vector<bool>& wanted)
      : windows_(windows), wanted_(wanted) {}

  void group(std::span<const HashedWindow> bucket) {
    constexpr std::size_t kAhead = 24;
    features_.clear();
    pairs_.clear();
    table_.assign(std::bit_ceil(2 * bucket.size()), kFree);
    for (std::size_t i = 0; i < bucket.size(); ++i) {
      const HashedWindow ahead = bucket[std::min(i + kAhead, bucket.size() - 1)];
      __builtin_prefetch(windows_.address(ahead.position - 1));
      __builtin_prefetch(windows_.address(ahead.position + 1));
      __builtin_prefetch(&table_[ahead.hash & (table_.size() - 1)]);
      const std::uint32_t feature = feature_of(bucket[i]);
      ++features_[feature].total;
      const WordId word = windows_.center(bucket[i].position);
      if (wanted_[word]) pairs_.push_back(std::uint64_t{feature} << 32 | word);
    }
    std::ranges::sort(pairs_);
  }

  /// A pair has its feature in the high half, so once sorted, a feature's pairs lie together by
  /// rising word, and the length of a run of equal pairs is that word's count.
  void deliver(std::size_t part, const FeatureSink& sink) const {
    std::vector<SparseEntry> counts;
    for (std::size_t first = 0, end = 0; first < pairs_.size(); first = end) {
      while (end < pairs_.size() && pairs_[end] == pairs_[first]) ++end;
      counts.push_back({static_cast<WordId>(pairs_[first]), static_cast<float>(end - first)});
      const std::uint64_t feature = pairs_[first] >> 32;
      if (end == pairs_.size() || pairs_[end] >> 32 != feature) {
        sink(part, features_[feature].total, counts);
        counts.clear();
      }
    }
  }

 private:
  static constexpr std::uint32_t kFree = ~std::uint32_t{0};

  struct Feature {
    HashedWindow example;
    std::uint32_t total;
  };

  std::uint32_t feature_of(HashedWindow window) {
    for (std::size_t probe = window.hash;; ++probe) {
      std::uint32_t& feature = table_[probe & (table_.size() - 1)];
      if (feature == kFree) {
        feature = static_cast<std::uint32_t>(features_.size());
        features_.push_back({window, 0});
        return feature;
      }
      const HashedWindow example = features_[feature].example;
      if (example.hash == window.hash && windows_.equal(example.position, window.position)) {
        return feature;
      }
    }
  }

  const Windows& windows_;
  const std::vector<bool>& wanted_;
  std::vector<std::uint32_t> table_;  ///< Open addressing, into `features_`.
  std::vector<Feature> features_;
  std::vector<std::uint64_t> pairs_;  ///< Feature and word, for each token of a wanted word.
};

}  // namespace

void count_composite_features(const Corpus& corpus, const std::vector<bool>& wanted, int window,
                              const FeatureSink& sink, const Runtime& runtime,
                              std::uint64_t hash_mask) {
  const Windows windows(corpus.tokens(), window, hash_mask);
  const Buckets buckets(windows, runtime);
  Progress progress(runtime, "counting windows", corpus.word_count());
  parallel_for(kFeatureParts, runtime.threads, [&](std::size_t part, int /*worker*/) {
    Grouper grouper(windows, wanted);
    for (std::size_t bucket = part; bucket < kBuckets; bucket += kFeatureParts) {
      grouper.group(buckets[bucket]);
      grouper.deliver(part, sink);
      progress.advance(buckets[bucket].size());
    }
  });
}

}  // namespace pds
