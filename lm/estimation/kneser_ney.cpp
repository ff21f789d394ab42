#include "lm/estimation/kneser_ney.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "lm/estimation/context_part.hpp"
#include "lm/estimation/memory_plan.hpp"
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

float probability_of(const TalliedNgram& interpolated) {
  return std::bit_cast<float>(interpolated.suffix);
}

/// Gives the n-grams of whole contexts their probabilities and back-offs. `shorter` have theirs.
void interpolate(std::span<TalliedNgram> ngrams, std::span<const TalliedNgram> shorter,
                 const Discounts& discounts) {
  constexpr std::size_t kAhead = 24;
  for (std::size_t begin = 0, end = 0; begin < ngrams.size(); begin = end) {
    std::uint32_t total = 0;
    double freed = 0;
    do {
      const TalliedNgram& ngram = ngrams[end];
      __builtin_prefetch(shorter.data() + ngrams[std::min(end + kAhead, ngrams.size() - 1)].suffix);
      total += ngram.count;
      freed += ngram.last_word == TalliedNgram::kPruned ? ngram.count : discounts.of(ngram.count);
    } while (++end < ngrams.size() && !ngrams[end].starts_context);

    const double scale = 1.0 / total;
    for (TalliedNgram& ngram : ngrams.subspan(begin, end - begin)) {
      if (ngram.last_word == TalliedNgram::kPruned) continue;
      // `freed * scale` is backoff(h).
      const double mass =
          ngram.count - discounts.of(ngram.count) + freed * probability_of(shorter[ngram.suffix]);
      ngram.suffix = std::bit_cast<std::uint32_t>(
          std::min(static_cast<float>(mass * scale), kLargestProbability));
    }
    ngrams[begin].count = std::bit_cast<std::uint32_t>(log10_of(static_cast<float>(freed * scale)));
  }
}

/// Counts the corpus a ContextPart at a time, since the discounts need the counts of all. Then, one
/// length after another, it interpolates each part and merges them into a level of the trie.
class Estimator {
 public:
  /// `plan` has the parts that are not `counted` yet.
  Estimator(const Corpus& corpus, const KneserNeySettings& settings, CountedParts counted,
            std::span<const WordRange> plan, const Runtime& runtime)
      : corpus_(corpus),
        settings_(settings),
        runtime_(runtime),
        plan_(plan),
        progress_(runtime, "Estimating the language model",
                  (plan.empty() ? 1 : 2) * corpus.tokens().size() * (settings.order - 1)),
        tallies_(std::move(counted.tallies)),
        parts_(std::move(counted.parts)) {}

  LanguageModel model() {
    return {corpus_.vocabulary(), run(), {settings_.to_string(), corpus_.fingerprint()}};
  }

 private:
  /// A history's back-off depends on the n-grams that are a word longer, so each level is packed
  /// one round after its probabilities are known.
  std::vector<TrieLevel> run() {
    for (const WordRange words : plan_)
      parts_.push_back(count_part(corpus_, words, settings_, tallies_, runtime_, progress_));
    estimate_unigrams();
    std::vector<TrieLevel> levels;
    PlainLevel level = unigram_level();
    for (int length = 2; length <= settings_.order; ++length) {
      interpolate_parts(length);
      add_children(level, length);
      levels.push_back(pack_level(level, runtime_.threads, progress_));
      const BigVector<WordId> last_words = std::exchange(level, {}).words;
      level = merge_parts(last_words, length);
      progress_.advance(corpus_.tokens().size());
    }
    parts_.clear();
    levels.push_back(pack_level(level, runtime_.threads, progress_));
    return levels;
  }

  Discounts discounts_for(int length, const CountsOfCounts& counts) const {
    return estimate_discounts(settings_.discount, length, counts, *runtime_.observer);
  }

  /// Unigrams interpolate with the uniform distribution over every word but <s>.
  void estimate_unigrams() {
    const Vocabulary& vocabulary = corpus_.vocabulary();
    // Without a discount, an unseen word needs a count to have a probability.
    const std::uint32_t least = settings_.discount.kind == DiscountRule::Kind::kSingle ? 1 : 0;
    std::vector<std::uint32_t> counts(vocabulary.size());
    CountsOfCounts counts_of_counts{};
    for (WordId word = 0; word < counts.size(); ++word) {
      const auto adjusted = static_cast<std::uint32_t>(
          settings_.order == 1 ? vocabulary.count(word) : tallies_.left_words[word]);
      if (word != kSentenceStart) counts[word] = std::max(adjusted, least);
      ++counts_of_counts[std::min(counts[word], 5U)];
    }
    const Discounts discounts = discounts_for(1, counts_of_counts);
    double total = 0;
    double freed = 0;
    for (const std::uint32_t count : counts) {
      total += count;
      freed += discounts.of(count);
    }
    const double even_share = freed / static_cast<double>(counts.size() - 1);
    for (WordId word = 0; word < counts.size(); ++word) {
      // <s> is given, never predicted.
      const double probability =
          word == kSentenceStart ? 1
                                 : (counts[word] - discounts.of(counts[word]) + even_share) / total;
      unigrams_.push_back(
          {word, 0, 0, std::bit_cast<std::uint32_t>(static_cast<float>(probability))});
    }
  }

  PlainLevel unigram_level() const {
    PlainLevel level;
    for (const TalliedNgram& unigram : unigrams_) {
      level.words.push_back(unigram.last_word);
      level.log10_probabilities.push_back(log10_of(probability_of(unigram)));
    }
    return level;
  }

  void interpolate_parts(int length) {
    constexpr std::size_t kTaskNgrams = 1 << 16;
    const Discounts discounts = discounts_for(length, tallies_.counts_of_counts[length]);
    for (ContextPart& part : parts_) {
      const std::span<TalliedNgram> ngrams = part.ngrams[length];
      const BigVector<TalliedNgram> shorter = std::move(part.ngrams[length - 1]);
      const auto context_from = [&](std::size_t place) {
        while (place < ngrams.size() && !ngrams[place].starts_context) ++place;
        return place;
      };
      parallel_blocks(ngrams.size(), kTaskNgrams, runtime_.threads, [&](auto begin, auto end, int) {
        const std::size_t first = context_from(begin);
        interpolate(ngrams.subspan(first, context_from(end) - first),
                    length == 2 ? std::span<const TalliedNgram>(unigrams_) : shorter, discounts);
        progress_.advance(0);
      });
    }
  }

  /// The merge. Each part has its contexts in the order of the trie, and a context's last word
  /// names its part. So the n-grams that continue the next of `last_words` are the next ones of
  /// that part, and nothing is compared. Gives them to `visit`, unless no word follows the context.
  template <class Visit>
  void for_each_context(std::span<const WordId> last_words, int length, Visit visit) const {
    std::vector<std::span<const TalliedNgram>> unread(1);
    std::vector<std::uint32_t> part_of(corpus_.vocabulary().size());
    for (const ContextPart& part : parts_) {
      for (WordId word = part.words.begin; word < part.words.end; ++word) {
        if (word != kSentenceEnd && corpus_.vocabulary().count(word) > 0)
          part_of[word] = unread.size();
      }
      unread.emplace_back(part.ngrams[length]);
    }
    for (std::size_t node = 0; node < last_words.size(); ++node) {
      std::span<const TalliedNgram>& rest = unread[part_of[last_words[node]]];
      if (rest.empty()) continue;
      std::size_t size = 1;
      while (size < rest.size() && !rest[size].starts_context) ++size;
      visit(node, rest.first(size));
      rest = rest.subspan(size);
    }
  }

  void add_children(PlainLevel& level, int length) const {
    const std::size_t size = level.words.size();
    level.log10_backoffs.assign(size, 0);
    level.child_counts.assign(size, 0);
    for_each_context(level.words, length, [&](NodeId node, std::span<const TalliedNgram> ngrams) {
      level.log10_backoffs[node] = std::bit_cast<float>(ngrams[0].count);
      level.child_counts[node] =
          ngrams.size() - (ngrams[0].last_word == TalliedNgram::kPruned ? 1 : 0);
    });
  }

  PlainLevel merge_parts(std::span<const WordId> last_words, int length) const {
    const std::size_t size = tallies_.kept[length];
    PlainLevel level{BigVector<WordId>(size), BigVector<float>(size)};
    std::size_t place = 0;
    for_each_context(last_words, length, [&](NodeId, std::span<const TalliedNgram> ngrams) {
      for (const TalliedNgram& ngram : ngrams) {
        if (ngram.last_word == TalliedNgram::kPruned) continue;
        level.words[place] = ngram.last_word;
        level.log10_probabilities[place++] = log10_of(probability_of(ngram));
      }
    });
    return level;
  }

  const Corpus& corpus_;
  const KneserNeySettings& settings_;
  const Runtime& runtime_;
  std::span<const WordRange> plan_;
  Progress progress_;
  Tallies tallies_;
  std::vector<ContextPart> parts_;
  std::vector<TalliedNgram> unigrams_;
};

}  // namespace

LanguageModel estimate_kneser_ney(const Corpus& corpus, const KneserNeySettings& settings,
                                  const Runtime& runtime) {
  settings.check();
  if (corpus.tokens().empty()) throw Error("a language model needs at least one sentence");
  return estimate_in_parts(
      corpus, settings, plan_parts(corpus.vocabulary(), settings.order, runtime.threads), runtime);
}

LanguageModel estimate_in_parts(const Corpus& corpus, const KneserNeySettings& settings,
                                std::span<const WordRange> parts, const Runtime& runtime) {
  return Estimator(corpus, settings, {settings.order, corpus.vocabulary().size()}, parts, runtime)
      .model();
}

LanguageModel estimate_from_counts(const Corpus& corpus, const KneserNeySettings& settings,
                                   CountedParts counted, const Runtime& runtime) {
  return Estimator(corpus, settings, std::move(counted), {}, runtime).model();
}

}  // namespace pds
