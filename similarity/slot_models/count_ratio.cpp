// p(b|c) = count(b, c) / count(*, c), the unsmoothed estimate of the paper's section 3.2. A context
// counts only where it is a word's whole window.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "lm/kernel/window_model.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {
namespace {

/// A context is known by a hash of 64 bits, so the model needs no corpus. Among 100 million
/// contexts, the chance that any two are confused is 1 in 3,000.
struct FillerCount {
  std::uint64_t context;
  WordId word;
  std::uint32_t count;
  bool operator<(const FillerCount& other) const {
    return std::tie(context, word) < std::tie(other.context, other.word);
  }
};

/// Sorted. They are first dealt by their top bits, so that threads can share the sorting.
BigVector<FillerCount> count_fillers(const Corpus& corpus, int window, const Runtime& runtime) {
  constexpr int kBucketShift = 54;
  const auto tokens = corpus.tokens();
  Progress progress(runtime, "context counts", 2 * tokens.size() + corpus.word_count());
  const auto for_each_slot = [&](auto&& visit) {
    parallel_blocks(tokens.size(), 1 << 20, 1, [&](Position begin, Position end, int) {
      for (Position at = begin; at < end; ++at) {
        if (is_filler(tokens[at]))
          visit(FillerCount{context_at(tokens, at, window).identity(), tokens[at], 1});
      }
      progress.advance(end - begin);
    });
  };
  std::vector<std::size_t> ends(std::size_t{1} << (64 - kBucketShift));
  for_each_slot([&](FillerCount seen) { ++ends[seen.context >> kBucketShift]; });
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
  BigVector<FillerCount> counts(corpus.word_count());
  for_each_slot([&](FillerCount seen) { counts[ends[seen.context >> kBucketShift]++] = seen; });
  parallel_for(ends.size(), runtime.threads, [&](std::size_t bucket, int) {
    const std::size_t begin = bucket == 0 ? 0 : ends[bucket - 1];
    std::sort(counts.data() + begin, counts.data() + ends[bucket]);
    progress.advance(ends[bucket] - begin);
  });

  std::size_t kept = 0;
  for (const FillerCount seen : counts) {
    if (kept > 0 && counts[kept - 1].context == seen.context &&
        counts[kept - 1].word == seen.word) {
      ++counts[kept - 1].count;
    } else {
      counts[kept++] = seen;
    }
  }
  counts.resize(kept);
  return counts;
}

class CountRatioModel final : public SlotModel {
 public:
  CountRatioModel(const Corpus& corpus, int window, const Runtime& runtime)
      : fitted_(count_fillers(corpus, window, runtime)),
        counts_(fitted_),
        words_(corpus.vocabulary().size()),
        window_(window) {}
  CountRatioModel(const Container& file, int window)
      : file_(file),
        counts_(file.read<FillerCount>("counts")),
        words_(file.read_value<std::uint64_t>("words")),
        window_(window) {
    file.require(std::ranges::all_of(counts_, [&](const auto& seen) { return seen.word < words_; }),
                 "a count is of an unknown word");
  }

  std::size_t vocabulary_size() const override { return words_; }
  void write(ContainerWriter& writer) const override {
    writer.add("counts", counts_);
    writer.add_value("words", words_);
  }
  void log10_weights(const Slot& slot, std::span<double> weights) const override {
    std::ranges::fill(weights, -std::numeric_limits<double>::infinity());
    for (const FillerCount& seen : fillers_of(context_of(slot, window_)))
      weights[seen.word] = std::log10(seen.count);
  }

  /// Touches only the words that each context was seen with.
  void sum_distributions(const Corpus& corpus, const SumRequest& request, const Runtime& runtime,
                         const GroupSink& sink) const override {
    const bool exclude_observed = request.normalization.exclude_observed;
    const auto weight = [power = 1 / request.normalization.temperature](const FillerCount& seen) {
      return power == 1 ? seen.count : std::pow(seen.count, power);
    };
    Progress progress(runtime, "slot distributions", request.groups.size());
    parallel_for(request.groups.size(), runtime.threads, [&](std::size_t index, int) {
      const Group& group = request.groups[index];
      std::vector<double> by_word(words_);
      std::vector<float> log10_observed;
      for (std::size_t c = 0; c < group.size(); ++c) {
        const auto fillers =
            fillers_of(context_at(corpus.tokens(), group[c].start, window_, group[c].length));
        double total = 0;
        double observed = 0;
        for (const FillerCount& seen : fillers) {
          if (seen.word == group.word) observed = weight(seen);
          if (seen.word != group.word || !exclude_observed) total += weight(seen);
        }
        log10_observed.push_back(static_cast<float>(std::log10(observed / total)));
        if (total == 0) continue;
        for (const FillerCount& seen : fillers) by_word[seen.word] += weight(seen) / total;
      }
      if (exclude_observed) by_word[group.word] = 0;
      std::vector<double> sums;
      for (const WordId word : request.columns) sums.push_back(by_word[word]);
      sink({index, sums, log10_observed});
      progress.advance();
    });
  }

 private:
  std::span<const FillerCount> fillers_of(const SlotContext& context) const {
    const std::uint64_t identity = context.identity();
    const auto begin = std::ranges::lower_bound(counts_, identity, {}, &FillerCount::context);
    return {begin,
            std::ranges::upper_bound(begin, counts_.end(), identity, {}, &FillerCount::context)};
  }

  BigVector<FillerCount> fitted_;
  std::optional<Container> file_;
  std::span<const FillerCount> counts_;  ///< In one of the two above.
  std::uint64_t words_;
  int window_;
};

SlotModelRecipe read_count_ratio(SettingsReader& /*settings*/, int window) {
  return {[=](const Corpus& corpus, const ContextsWanted& /*wanted*/, const Runtime& runtime) {
            return std::make_unique<CountRatioModel>(corpus, window, runtime);
          },
          [](const Vocabulary& vocabulary) {
            const std::uint64_t counts = vocabulary.total() * sizeof(FillerCount);
            return Bytes{counts};
          }};
}

std::unique_ptr<SlotModel> open_count_ratio(const Container& file, int window,
                                            const Runtime& /*runtime*/) {
  return std::make_unique<CountRatioModel>(file, window);
}

}  // namespace

extern const SlotModelType kCountRatioModel{"count-ratio", "similarity/slot_models/count_ratio.cpp",
                                            read_count_ratio, open_count_ratio};

}  // namespace pds
