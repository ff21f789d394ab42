#include "similarity/relations/pair_uses.hpp"

#include <atomic>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/parallel.hpp"
#include "corpus/languages/language.hpp"

namespace pds {
namespace {

constexpr Position kNearDistance = 5;
constexpr Position kFarDistance = 30;
constexpr Position kPassage = 500;

/// What the frames need to know of a token.
struct Cue {
  std::string_view lemma;
  bool is_skipped;
  bool is_content;
  bool is_mark;
  bool is_conjunction;
  bool concedes;
  bool negates;
  bool grades;
  bool offers_choice;
  bool opens_frame;

  Cue(const TaggedLemma& token, const Contrasts& words)
      : lemma(token.lemma),
        is_skipped(token.pos == Pos::kDet || lemma == "\"" || words.articles.has(lemma)),
        is_content(token.pos == Pos::kNoun || token.pos == Pos::kVerb || token.pos == Pos::kAdj),
        is_mark(token.pos == Pos::kPunct),
        is_conjunction(token.pos == Pos::kCconj || words.conjunctions.has(lemma)),
        concedes(words.concessions.has(lemma)),
        negates(words.negations.has(lemma)),
        grades(words.degrees.has(lemma)),
        offers_choice(words.choices.has(lemma)),
        opens_frame(words.frame_openers.has(lemma)) {}
};

class UseCounter {
 public:
  UseCounter(const Corpus& corpus, const TargetSet& targets, const PairIndex& pairs)
      : words_(corpus.language().contrasts()),
        tokens_(corpus.tokens()),
        pairs_(pairs),
        target_of_(corpus.vocabulary().size(), kNoTarget) {
    for (WordId word = 0; word < target_of_.size(); ++word)
      cues_.emplace_back(split_token(corpus.vocabulary().token(word)), words_);
    for (TargetIndex target = 0; target < targets.size(); ++target) {
      target_of_[targets.words[target]] = target;
      const std::string_view lemma = cues_[targets.words[target]].lemma;
      if (lemma.find('_') != std::string_view::npos) terms_.emplace(lemma, target);
    }
    counts_.of_pairs.resize(pairs.pairs().size());
    counts_.of_words.resize(targets.size());
  }

  /// The uses that end in [begin, end). Safe from several threads at once.
  void count(Position begin, Position end) {
    std::vector<Position> anew_from(counts_.of_words.size());
    for (Position second = begin; second < end; ++second) {
      const TargetIndex b = target_of_[tokens_[second]];
      if (b == kNoTarget) continue;
      if (second >= std::exchange(anew_from[b], second + kPassage)) add(counts_.of_words[b][kAnew]);
      const Cue& before = cue(second - 1);
      if (before.opens_frame || before.offers_choice || cue(second + 1).offers_choice)
        add(counts_.of_words[b][kAmongAlternatives]);
      if (before.negates) add(counts_.of_words[b][kAfterNegation]);
      if (before.grades) add(counts_.of_words[b][kAfterDegree]);
      if (before.is_conjunction) count_shortened(second, second - 1, b);
      if (cue(second + 1).is_conjunction) count_shortened(second, second + 1, b);
      for (Position first = second - 1;
           tokens_[first] != kSentenceStart && second - first <= kFarDistance; --first) {
        const TargetIndex a = target_of_[tokens_[first]];
        // The rarer word has the fewer partners.
        const auto pair =
            a == kNoTarget ? std::nullopt : pairs_.find(std::max(a, b), std::min(a, b));
        if (pair) count_pair(first, second, counts_.of_pairs[*pair]);
      }
    }
  }

  UseCounts finish() { return std::move(counts_); }

 private:
  static constexpr TargetIndex kNoTarget = UINT32_MAX;

  static void add(std::uint32_t& count) {
    std::atomic_ref(count).fetch_add(1, std::memory_order_relaxed);
  }
  const Cue& cue(Position at) const { return cues_[tokens_[at]]; }

  std::optional<PairUse> frame_of(Position first, Position second) const {
    std::string between;
    for (Position at = first + 1; at < second; ++at) {
      if (!cue(at).is_skipped) between.append(between.empty() ? "" : " ").append(cue(at).lemma);
    }
    const Cue& before =
        cue(first - (cue(first - 1).is_skipped && !cue(first - 1).opens_frame ? 2 : 1));
    if ((before.opens_frame && words_.frame_links.has(between)) ||
        (before.lemma == words_.range.first && between == words_.range.second))
      return kFramed;
    if (words_.setting_against.has(between)) return kSetAgainst;
    if (words_.offering.has(between)) return kAlternatives;
    const bool conjoins =
        words_.conjoining.has(between) || (second == first + 2 && cue(first + 1).is_conjunction);
    if (before.grades && (conjoins || between == ",")) return kIntensified;
    if (conjoins) return kConjoined;
    if (between == ",") return kInSeries;
    if (between.empty()) return kAdjacent;
    if (words_.slashing.has(between)) return kSlashed;
    if (words_.glossing.has(between)) return kGlossed;
    return std::nullopt;
  }

  /// "left and right ventricle" sets two terms side by side, and so does "ventricule gauche et
  /// droit". The whole one is the target `whole`, at `at`.
  void count_shortened(Position at, Position conjunction, TargetIndex whole) {
    const std::string_view term = cue(at).lemma;
    if (term.find('_') == std::string_view::npos) return;
    const std::string other =
        conjunction < at
            ? std::string(cue(at - 2).lemma).append(term.substr(term.find('_')))
            : std::string(term.substr(0, term.rfind('_') + 1)).append(cue(at + 2).lemma);
    const auto found = terms_.find(other);
    const auto pair = found == terms_.end() ? std::nullopt : pairs_.find(whole, found->second);
    if (!pair) return;
    add(counts_.of_pairs[*pair][kNear]);
    add(counts_.of_pairs[*pair][cue(conjunction).offers_choice ? kAlternatives : kConjoined]);
  }

  void count_pair(Position first, Position second,
                  std::array<std::uint32_t, kPairUses>& counts) const {
    const bool is_near = second - first <= kNearDistance;
    add(counts[is_near ? kNear : kFar]);
    if (const auto frame = is_near ? frame_of(first, second) : std::nullopt) add(counts[*frame]);
    if (second - first <= 2) return;
    const bool same_before = tokens_[first - 1] == tokens_[second - 1];
    const bool same_after = tokens_[first + 1] == tokens_[second + 1] && !cue(first + 1).is_mark;
    if (same_before || same_after) {
      const bool tells =
          (same_before && same_after) || cue(same_before ? first - 1 : first + 1).is_content;
      add(counts[tells ? kParallel : kHalfParallel]);
    }
    if (std::any_of(&tokens_[first], &tokens_[second],
                    [&](WordId word) { return cues_[word].concedes; }))
      add(counts[kAcrossBut]);
    const auto is_negated = [&](Position at) {
      return cue(at - 1).negates || (at > 1 && cue(at - 2).negates);
    };
    if (is_negated(first) || is_negated(second)) add(counts[kNegated]);
  }

  const Contrasts& words_;
  std::span<const WordId> tokens_;
  const PairIndex& pairs_;
  std::vector<TargetIndex> target_of_;
  std::unordered_map<std::string_view, TargetIndex> terms_;
  std::vector<Cue> cues_;
  UseCounts counts_;
};

}  // namespace

UseCounts count_uses(const Corpus& corpus, const TargetSet& targets, const PairIndex& pairs,
                     const Runtime& runtime) {
  UseCounter counter(corpus, targets, pairs);
  Progress progress(runtime, "pairs in sentences", corpus.tokens().size());
  parallel_blocks(corpus.tokens().size(), 1 << 17, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int) {
                    counter.count(begin, end);
                    progress.advance(end - begin);
                  });
  return counter.finish();
}

}  // namespace pds
