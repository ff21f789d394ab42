#include "baselines/ppmi/ppmi.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "baselines/ppmi/feature_counts.hpp"
#include "corpus/vocabulary_growth.hpp"

namespace pds {
namespace {

/// Turns the counts of features into the PPMI vectors of each target set.
class PpmiVectors {
 public:
  /// `word_totals` has each word's count with all features.
  PpmiVectors(std::span<const TargetSet> targets, std::vector<std::uint64_t> word_totals)
      : word_totals_(std::move(word_totals)),
        total_(static_cast<double>(std::reduce(word_totals_.begin(), word_totals_.end()))),
        wanted_(word_totals_.size()),
        scratch_(kFeatureParts) {
    for (const TargetSet& set : targets) {
      Set& added = sets_.emplace_back(Set{std::vector(word_totals_.size(), kNoTarget),
                                          std::vector(kFeatureParts, FeatureColumns(set.size()))});
      for (TargetIndex target = 0; target < set.size(); ++target) {
        added.target_of[set.words[target]] = target;
        wanted_[set.words[target]] = true;
      }
    }
  }

  const std::vector<bool>& wanted() const { return wanted_; }

  /// PPMI(w, f) = max(0, log(p(w, f) / (p(w) p(f)))).
  void add(std::size_t part, std::uint64_t feature_total, SparseRow counts) {
    std::vector<SparseEntry>& weights = scratch_[part].weights;
    for (Set& set : sets_) {
      weights.clear();
      for (const auto [word, count] : counts) {
        if (set.target_of[word] == kNoTarget) continue;
        const double ratio =
            count * total_ /
            (static_cast<double>(word_totals_[word]) * static_cast<double>(feature_total));
        if (ratio <= 1) continue;
        weights.push_back({set.target_of[word], static_cast<float>(std::log(ratio))});
      }
      set.parts[part].add(weights);
    }
  }

  SparseSimilarities cosines(const Runtime& runtime) && {
    SparseSimilarities similarities;
    Progress progress(runtime, "indexing features", sets_.size());
    for (Set& set : sets_) {
      similarities.push_back(sparse_cosine(std::move(set.parts), runtime.threads));
      progress.advance();
    }
    return similarities;
  }

 private:
  static constexpr TargetIndex kNoTarget = ~TargetIndex{0};

  struct Set {
    std::vector<TargetIndex> target_of;
    std::vector<FeatureColumns> parts;
  };
  /// One a part, each in a cache line of its own, since parts are filled by different threads.
  struct alignas(64) Scratch {
    std::vector<SparseEntry> weights;
  };

  std::vector<std::uint64_t> word_totals_;
  double total_;
  std::vector<bool> wanted_;
  std::vector<Set> sets_;
  std::vector<Scratch> scratch_;
};

/// In bytes. IFV holds up to three copies of its entries, and varied text has more of them.
struct PpmiSizes {
  std::uint64_t tables;
  std::uint64_t positions = 0;
  std::uint64_t entries = 0;
};

PpmiSizes sizes_of(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                   const PpmiSettings& settings) {
  const std::uint64_t slots = 2 * static_cast<std::uint64_t>(settings.window);
  const bool positional = settings.features == FeatureKind::kPositional;
  std::uint64_t target_count = 0;
  std::uint64_t target_tokens = 0;
  double entries = 0;
  for (const TargetSet& set : targets) {
    target_count += set.size();
    for (const WordId word : set.words) {
      target_tokens += vocabulary.count(word);
      // Distinct words among n, levelling off at the vocabulary's size.
      const auto n = static_cast<double>(vocabulary.count(word) * (positional ? 1 : slots));
      const double distinct = std::min(n, expected_words(n));
      const auto most = static_cast<double>(vocabulary.size());
      entries += distinct * most / (distinct + most) * static_cast<double>(positional ? slots : 1);
    }
  }
  const std::uint64_t lengths = target_count * kFeatureParts * sizeof(double);
  if (settings.features == FeatureKind::kComposite) {
    // A hash and a position for each window, and at most one entry for each token of a target.
    return {lengths + 8 * vocabulary.total() + sizeof(SparseEntry) * target_tokens};
  }
  return {lengths + 32 * slots * vocabulary.size(), sizeof(Position) * target_tokens,
          sizeof(SparseEntry) * static_cast<std::uint64_t>(entries)};
}

}  // namespace

SparseSimilarities ppmi_similarities(const Corpus& corpus, std::span<const TargetSet> targets,
                                     const PpmiSettings& settings, const Runtime& runtime) {
  if (settings.window < 1 || settings.window > PpmiSettings::kMaxWindow) {
    throw Error("the window of IFV and CFV must be from 1 to {}, not {}", PpmiSettings::kMaxWindow,
                settings.window);
  }
  std::optional<IndependentFeatures> independent;
  if (settings.features != FeatureKind::kComposite) {
    independent.emplace(corpus, settings.window, settings.features == FeatureKind::kPositional,
                        runtime);
  }
  // In CFV every token has exactly one feature.
  std::vector<std::uint64_t> word_totals(corpus.vocabulary().size());
  for (WordId word = 0; word < word_totals.size(); ++word) {
    if (word == kSentenceStart || word == kSentenceEnd) continue;
    word_totals[word] =
        independent ? independent->word_total(word) : corpus.vocabulary().count(word);
  }

  PpmiVectors vectors(targets, std::move(word_totals));
  const FeatureSink sink = std::bind_front(&PpmiVectors::add, &vectors);
  if (independent) {
    independent->count(vectors.wanted(), sink);
  } else {
    count_composite_features(corpus, vectors.wanted(), settings.window, sink, runtime);
  }
  return std::move(vectors).cosines(runtime);
}

StageSize ppmi_size(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                    const PpmiSettings& settings) {
  const auto [tables, positions, entries] = sizes_of(vocabulary, targets, settings);
  // The positions take turns with the tokens, and so does the second copy of the entries.
  const std::uint64_t tokens = vocabulary.total() * sizeof(WordId);
  const Bytes work{tables + positions + 4 * entries,
                   tables + 2 * entries - std::min(entries, tokens)};
  // Spilled, the finished vectors take turns with them too.
  return {work, {work.usual, std::max(work.least, tokens) - tokens}};
}

}  // namespace pds
