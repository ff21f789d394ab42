#include "similarity/relations/pair_uses.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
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
    slots_.resize(std::bit_ceil(pairs.pairs().size() * 3 / 2 + 1), kNoPair);
    listed_.resize(slots_.size());
    for (std::uint32_t number = 0; const auto& [a, b, score] : pairs.pairs()) {
      const std::uint64_t hash = hash_of(a, b);
      listed_[first_slot(hash)] |= mark_of(hash);
      slots_[slot_of(hash, a, b)] = number++;
    }
    counts_.of_pairs.resize(pairs.pairs().size());
    counts_.of_words.resize(targets.size());
  }

  /// The uses that end in [begin, end). Safe from several threads at once.
  void count(Position begin, Position end) {
    // The targets, from as far back as a pair reaches. They are picked out without a branch.
    const Position from = begin - std::min(begin, kFarDistance);
    std::vector<Use> uses(end - from + 1);
    std::size_t count = 0;
    for (Position at = from, sentence = 0; at < end; ++at) {
      sentence = tokens_[at] == kSentenceStart ? at : sentence;
      uses[count] = {at, sentence, target_of_[tokens_[at]]};
      count += uses[count].target != kNoTarget ? 1 : 0;
    }
    std::vector<std::array<std::uint32_t, kWordUses>> of_words(counts_.of_words.size());
    std::vector<Position> anew_from(of_words.size());
    std::array<Candidate, kAtOnce + kFarDistance> candidates;
    std::size_t waiting = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [second, sentence, b] = uses[i];
      if (second < begin) continue;
      of_words[b][kAnew] += second >= std::exchange(anew_from[b], second + kPassage) ? 1 : 0;
      count_word(second, b, of_words[b]);
      const Position reach = std::max(sentence, second - std::min(second, kFarDistance));
      for (std::size_t first = i; first-- > 0 && uses[first].at >= reach;) {
        const TargetIndex a = uses[first].target;
        const std::uint64_t hash = hash_of(a, b);
        __builtin_prefetch(&listed_[first_slot(hash)]);
        candidates[waiting++] = {hash, uses[first].at, second, a, b};
      }
      if (waiting >= kAtOnce)
        count_candidates(std::span(candidates).first(std::exchange(waiting, 0)));
    }
    count_candidates(std::span(candidates).first(waiting));
    const std::scoped_lock lock(mutex_);
    for (std::size_t word = 0; word < of_words.size(); ++word) {
      for (std::size_t use = 0; use < kWordUses; ++use)
        counts_.of_words[word][use] += of_words[word][use];
    }
  }

  UseCounts finish() { return std::move(counts_); }

 private:
  static constexpr TargetIndex kNoTarget = UINT32_MAX;
  static constexpr std::uint32_t kNoPair = UINT32_MAX;
  static constexpr std::size_t kAtOnce = 128;

  struct Use {
    Position at;
    Position sentence;
    TargetIndex target;
  };

  /// Two targets that meet in a sentence.
  struct Candidate {
    std::uint64_t hash;
    Position first;
    Position second;
    TargetIndex a;
    TargetIndex b;
  };

  static std::uint64_t hash_of(TargetIndex a, TargetIndex b) {
    return (std::uint64_t{std::min(a, b)} << 32 | std::max(a, b)) * 0x9e3779b97f4a7c15;
  }
  std::size_t first_slot(std::uint64_t hash) const { return hash >> 32 & (slots_.size() - 1); }
  static std::uint8_t mark_of(std::uint64_t hash) { return 1U << (hash >> 61); }
  /// The one that holds the pair, or else a free one.
  std::size_t slot_of(std::uint64_t hash, TargetIndex a, TargetIndex b) const {
    for (std::size_t slot = first_slot(hash);; slot = (slot + 1) & (slots_.size() - 1)) {
      if (slots_[slot] == kNoPair) return slot;
      const ScoredPair& pair = pairs_.pairs()[slots_[slot]];
      if (pair.a == std::min(a, b) && pair.b == std::max(a, b)) return slot;
    }
  }

  void count_word(Position at, TargetIndex word, std::array<std::uint32_t, kWordUses>& counts) {
    const Cue& before = cue(at - 1);
    const Cue& after = cue(at + 1);
    if (before.opens_frame || before.offers_choice || after.offers_choice)
      ++counts[kAmongAlternatives];
    counts[kAfterNegation] += before.negates ? 1 : 0;
    counts[kAfterDegree] += before.grades ? 1 : 0;
    if (before.is_conjunction) count_shortened(at, at - 1, word);
    if (after.is_conjunction) count_shortened(at, at + 1, word);
  }

  /// Each step asks memory for what the next one reads, for all of them.
  void count_candidates(std::span<Candidate> candidates) {
    std::size_t kept = 0;
    for (const Candidate one : candidates) {
      candidates[kept] = one;
      kept += (listed_[first_slot(one.hash)] & mark_of(one.hash)) != 0 ? 1 : 0;
    }
    candidates = candidates.first(kept);
    for (const Candidate& one : candidates) __builtin_prefetch(&slots_[first_slot(one.hash)]);
    for (const Candidate& one : candidates) {
      const std::uint32_t likely = slots_[first_slot(one.hash)];
      __builtin_prefetch(&pairs_.pairs()[likely]);
      __builtin_prefetch(&counts_.of_pairs[likely][kNear], 1);
    }
    for (const auto& [hash, first, second, a, b] : candidates) {
      if (const std::uint32_t pair = slots_[slot_of(hash, a, b)]; pair != kNoPair)
        count_pair(first, second, counts_.of_pairs[pair]);
    }
  }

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
  /// A hash table of the pairs' numbers.
  std::vector<std::uint32_t> slots_;
  /// The marks of the pairs that start at each slot. Few targets that meet are a pair.
  std::vector<std::uint8_t> listed_;
  std::mutex mutex_;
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
