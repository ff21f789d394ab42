#include "lm/estimation/kneser_ney.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "base/error.hpp"
#include "lm/estimation/discounts.hpp"
#include "lm/estimation/memory_plan.hpp"
#include "lm/estimation/ngram_counter.hpp"
#include "lm/ngram/plain_level.hpp"

// Interpolated Kneser-Ney (Chen and Goodman 1998). With a(x) the adjusted count of the n-gram x:
//
//   p(w | h)   = (a(hw) - D(a(hw))) / total(h) + backoff(h) p(w | h without its first word)
//   total(h)   = the sum of a(hv) over all words v
//   backoff(h) = (the sum of D(a(hv)) over the hv that stay, and of a(hv) over the pruned)
//                / total(h)
namespace pds {
namespace {

/// A probability that rounds to 1 would cost every node of its level four more bits.
constexpr float kLargestProbability = 1 - 0x1p-24F;

/// Several times faster than std::log10.
float log10_of(float value) {
  return static_cast<float>(std::log2(value) * (std::numbers::ln2 / std::numbers::ln10));
}

/// Estimates one order after another, and holds no more than two of them unpacked.
class Estimator {
 public:
  Estimator(const Corpus& corpus, const KneserNeySettings& settings, const Runtime& runtime)
      : settings_(settings),
        runtime_(runtime),
        progress_(runtime, "Estimating the language model", settings.order),
        counter_(corpus, settings.order, runtime.threads, progress_) {}

  /// A history's back-off depends on the n-grams that are a word longer, so each level is packed
  /// one round after its probabilities are known.
  std::vector<TrieLevel> run() {
    while (true) {
      if (!at_top()) left_extensions_ = counter_.count_left_extensions();
      if (counter_.length() == 1) {
        estimate_unigrams();
      } else {
        estimate_ngrams();
      }
      left_extensions_ = BigVector<std::uint32_t>();
      if (counter_.length() > 1) pack_waiting_level();
      if (at_top()) break;
      counter_.lengthen([&] { make_waiting_level(); });
    }
    make_waiting_level();
    pack_waiting_level();
    return std::move(levels_);
  }

 private:
  bool at_top() const { return counter_.length() == settings_.order; }
  std::uint32_t threshold(int length) const {
    return settings_.prune.threshold(length, settings_.order);
  }
  std::uint32_t adjusted_count(NodeId node) {
    return left_extensions_.empty() ? counter_.ngrams()[node].count : left_extensions_[node];
  }
  Discounts discounts_for(const CountsOfCounts& counts) const {
    return estimate_discounts(settings_.discount, counter_.length(), counts, *runtime_.observer);
  }

  /// Unigrams interpolate with the uniform distribution over every word but <s>.
  void estimate_unigrams() {
    const std::span<CountedNgram> unigrams = counter_.ngrams();
    // Without a discount, an unseen word needs a count to have a probability.
    const std::uint32_t least = settings_.discount.kind == DiscountRule::Kind::kSingle ? 1 : 0;
    std::vector<std::uint32_t> counts(unigrams.size());
    CountsOfCounts counts_of_counts{};
    for (WordId word = 0; word < counts.size(); ++word) {
      if (word != kSentenceStart) counts[word] = std::max(adjusted_count(word), least);
      ++counts_of_counts[std::min(counts[word], 5U)];
    }
    const Discounts discounts = discounts_for(counts_of_counts);
    double total = 0;
    double freed = 0;
    for (const std::uint32_t count : counts) {
      total += count;
      freed += discounts.of(count);
    }
    const double even_share = freed / static_cast<double>(counts.size() - 1);
    for (WordId word = 0; word < counts.size(); ++word) {
      unigrams[word].probability =
          static_cast<float>((counts[word] - discounts.of(counts[word]) + even_share) / total);
    }
    unigrams[kSentenceStart].probability = 1;  // It is given, never predicted.
    kept_.resize(counter_.part_count() + 1);
    counter_.for_each_part([&](std::size_t part, NodeRange nodes) { kept_[part + 1] = nodes.end; });
  }

  void estimate_ngrams() {
    const std::vector<NodeId> first_parents = kept_;
    const Discounts discounts = discounts_for(tally_counts_of_counts());
    counter_.for_each_part([&](std::size_t part, NodeRange nodes) {
      interpolate(nodes, first_parents[part], discounts);
    });
  }

  /// Counts the counts, the pruned n-grams' too, and sets `kept_`.
  CountsOfCounts tally_counts_of_counts() {
    const std::span<const CountedNgram> ngrams = counter_.ngrams();
    const std::uint32_t pruned_up_to = threshold(counter_.length());
    std::vector<CountsOfCounts> by_part(counter_.part_count());
    counter_.for_each_part([&](std::size_t part, NodeRange nodes) {
      CountsOfCounts counts{};
      NodeId kept = 0;
      for (NodeId node = nodes.begin; node < nodes.end; ++node) {
        ++counts[std::min(adjusted_count(node), 5U)];
        kept += ngrams[node].count > pruned_up_to ? 1 : 0;
      }
      by_part[part] = counts;
      kept_[part + 1] = kept;
    });
    std::partial_sum(kept_.begin(), kept_.end(), kept_.begin());
    CountsOfCounts all{};
    for (const CountsOfCounts& counts : by_part) {
      std::ranges::transform(all, counts, all.begin(), std::plus());
    }
    return all;
  }

  /// Gives `nodes` their probabilities, and their contexts, which wait from `parent` on in the
  /// same order, their back-offs and children.
  void interpolate(NodeRange nodes, NodeId parent, const Discounts& discounts) {
    const std::span<CountedNgram> ngrams = counter_.ngrams();
    const std::uint32_t pruned_up_to = threshold(counter_.length());
    const std::uint32_t contexts_pruned_up_to = threshold(counter_.length() - 1);
    for (NodeId begin = nodes.begin, end = begin; begin < nodes.end; begin = end) {
      std::uint32_t context_count = 0;
      std::uint32_t total = 0;
      std::uint32_t children = 0;
      double freed = 0;
      do {
        const std::uint32_t count = adjusted_count(end);
        const bool stays = ngrams[end].count > pruned_up_to;
        context_count += ngrams[end].count;
        total += count;
        children += stays ? 1 : 0;
        freed += stays ? discounts.of(count) : count;
      } while (++end < nodes.end && !ngrams[end].starts_context);
      // A pruned history has no node, and as thresholds never fall, none of its n-grams stays.
      if (context_count <= contexts_pruned_up_to) continue;

      const double scale = 1.0 / total;
      for (NodeId node = begin; node < end; ++node) {
        const std::uint32_t count = adjusted_count(node);
        // `probability` still holds the suffix's, and `freed * scale` is backoff(h).
        const double mass = count - discounts.of(count) + freed * ngrams[node].probability;
        ngrams[node].probability = std::min(static_cast<float>(mass * scale), kLargestProbability);
      }
      // Histories come in the order of the waiting level, so the next node that some word follows
      // is this one, and no search is needed.
      while (waiting_.child_counts[parent] == 0) ++parent;
      waiting_.child_counts[parent] = children;
      waiting_.log10_backoffs[parent++] = log10_of(static_cast<float>(freed * scale));
    }
  }

  /// Copies the n-grams that stay. Until `interpolate` knows better, those that some word follows
  /// in the corpus have a child count of 1.
  void make_waiting_level() {
    const std::span<const CountedNgram> ngrams = counter_.ngrams();
    const bool keep_all = counter_.length() == 1;
    const bool has_children = !at_top();
    const std::uint32_t pruned_up_to = threshold(counter_.length());
    waiting_.words.resize(kept_.back());
    waiting_.log10_probabilities.resize(kept_.back());
    waiting_.log10_backoffs.resize(has_children ? kept_.back() : 0);
    waiting_.child_counts.resize(has_children ? kept_.back() : 0);
    counter_.for_each_part([&](std::size_t part, NodeRange nodes) {
      NodeId place = kept_[part];
      for (const CountedNgram& ngram : ngrams.subspan(nodes.begin, nodes.size())) {
        if (ngram.count <= pruned_up_to && !keep_all) continue;
        waiting_.words[place] = ngram.last_word;
        waiting_.log10_probabilities[place] = log10_of(ngram.probability);
        if (has_children) {
          waiting_.log10_backoffs[place] = 0;
          waiting_.child_counts[place] = ngram.count > 0 && ngram.last_word != kSentenceEnd ? 1 : 0;
        }
        ++place;
      }
    });
  }

  void pack_waiting_level() {
    levels_.push_back(pack_level(waiting_, runtime_.threads, progress_));
    waiting_ = {};
    progress_.advance();
  }

  const KneserNeySettings& settings_;
  const Runtime& runtime_;
  Progress progress_;
  NgramCounter counter_;
  /// The adjusted counts of the present n-grams; empty on the top order, which uses raw counts.
  BigVector<std::uint32_t> left_extensions_;
  /// For each of the counter's parts, the n-grams that stay in the parts before it; then all.
  std::vector<NodeId> kept_;
  /// The level below the present one, which waits for its back-offs.
  PlainLevel waiting_;
  std::vector<TrieLevel> levels_;
};

}  // namespace

LanguageModel estimate_kneser_ney(const Corpus& corpus, const KneserNeySettings& settings,
                                  const Runtime& runtime) {
  settings.check();
  if (corpus.tokens().empty()) throw Error("a language model needs at least one sentence");
  require_memory_to_estimate(corpus, settings, runtime);
  return {corpus.vocabulary(),
          Estimator(corpus, settings, runtime).run(),
          {settings.to_string(), corpus.fingerprint()}};
}

}  // namespace pds
