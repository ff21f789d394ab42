#include "corpus/terms/finding.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/spelling_table.hpp"
#include "corpus/terms/patterns.hpp"

namespace pds {
namespace {

// How many times more often than by chance the two halves of a term come together. A link word
// between them, or the lack of tags, makes chance a weaker rival.
constexpr double kLeastLift = 6;
constexpr double kLeastLiftOfVerb = 8;
constexpr double kLeastLiftWithGenitive = 60;
constexpr double kLeastLiftWithLink = 200;
constexpr double kLeastLiftUntagged = 60;
/// A phrase is a fragment if one longer phrase has this share of its occurrences.
constexpr double kFragmentShare = 0.9;

/// Tells the terms among phrases of the right shape.
class TermJudge {
 public:
  TermJudge(const Corpus& corpus, const TermPatterns& patterns, std::span<const Phrase> phrases)
      : corpus_(corpus), patterns_(patterns), tags_(tags_of(corpus.vocabulary())) {
    for (const Phrase& phrase : phrases) {
      std::size_t& count = by_tokens_[text_of(tokens_of(phrase))];
      count = std::max(count, phrase.occurrences.size());
    }
    for (const Phrase& phrase : phrases) {
      if (lift(phrase) < 1 || !ends_a_phrase(phrase)) continue;
      const auto tokens = tokens_of(phrase);
      // "blood cell" is no fragment of a phrase with a preposition, however often it is in one.
      const bool is_linked =
          std::ranges::any_of(tokens, [&](WordId word) { return patterns_.is_link(word); });
      if (is_linked && phrase.occurrences.size() < 3) continue;
      for (std::size_t length = 2; length < tokens.size(); ++length) {
        for (std::size_t first = 0; first + length <= tokens.size(); ++first) {
          std::size_t& most = in_longer_[text_of(tokens.subspan(first, length))];
          most = std::max(most, phrase.occurrences.size());
        }
      }
    }
  }

  /// At least 1 for a term; the more, the more firmly it holds together.
  double strength(const Phrase& phrase) const {
    const auto longer = in_longer_.find(text_of(tokens_of(phrase)));
    const bool is_fragment = longer != in_longer_.end() &&
                             static_cast<double>(longer->second) >=
                                 kFragmentShare * static_cast<double>(phrase.occurrences.size());
    return (is_fragment && phrase.pos != Pos::kAdj) || !ends_a_phrase(phrase) ? 0 : lift(phrase);
  }

 private:
  std::span<const WordId> tokens_of(const Phrase& phrase) const {
    return corpus_.tokens().subspan(phrase.occurrences[0].start, phrase.occurrences[0].length);
  }
  std::string text_of(std::span<const WordId> tokens) const {
    std::string text;
    for (const WordId word : tokens) text.append(corpus_.vocabulary().lemma(word)).push_back(' ');
    return text;
  }
  /// 0 for several words that are no phrase.
  double count_of(std::span<const WordId> tokens) const {
    if (tokens.size() == 1) return static_cast<double>(corpus_.vocabulary().count(tokens[0]));
    const auto found = by_tokens_.find(text_of(tokens));
    return found == by_tokens_.end() ? 0 : static_cast<double>(found->second);
  }

  /// Whether a noun is now and then a whole phrase: "red blood" is not. Nor is "containing oxygen",
  /// since no article comes before it.
  bool ends_a_phrase(const Phrase& phrase) const {
    if (!is_nominal(phrase.pos)) return true;
    const auto tag_at = [&](Position at) { return tags_[corpus_.tokens()[at]]; };
    const auto whole = std::ranges::count_if(phrase.occurrences, [&](Span span) {
      const Pos before = tag_at(span.start - 1);
      return !is_nominal(tag_at(span.start + span.length)) &&
             (tag_at(span.start) != Pos::kVerb || before == Pos::kDet || before == Pos::kAdj);
    });
    return 8 * whole >= std::ssize(phrase.occurrences);
  }

  /// At the weakest place between two of its words, over the least that a term needs there.
  double lift(const Phrase& phrase) const {
    const auto tokens = tokens_of(phrase);
    const Vocabulary& vocabulary = corpus_.vocabulary();
    const CueWords& genitives = corpus_.language().function_words().genitives;
    const double seen = static_cast<double>(phrase.occurrences.size() * corpus_.word_count());
    const double plain = phrase.pos == Pos::kVerb   ? kLeastLiftOfVerb
                         : phrase.pos == Pos::kNone ? kLeastLiftUntagged
                                                    : kLeastLift;
    // A writer who joins words by a hyphen vouches for them.
    double weakest = 100;
    for (std::size_t left = 1; left < tokens.size(); ++left) {
      if (patterns_.is_link(tokens[left - 1]) || vocabulary.lemma(tokens[left - 1]) == "-" ||
          vocabulary.lemma(tokens[left]) == "-")
        continue;
      std::size_t right = left;
      while (right + 1 < tokens.size() && patterns_.is_link(tokens[right])) ++right;
      const double least = right == left                                   ? plain
                           : genitives.has(vocabulary.lemma(tokens[left])) ? kLeastLiftWithGenitive
                                                                           : kLeastLiftWithLink;
      if (right > left && phrase.occurrences.size() == 1) return 0;
      const double by_chance = count_of(tokens.first(left)) * count_of(tokens.subspan(right));
      if (by_chance > 0) weakest = std::min(weakest, seen / by_chance / least);
    }
    return weakest;
  }

  const Corpus& corpus_;
  const TermPatterns& patterns_;
  std::vector<Pos> tags_;
  /// By the lemmas of a phrase: its count, and that of the commonest longer phrase that has it.
  std::unordered_map<std::string, std::size_t> by_tokens_;
  std::unordered_map<std::string, std::size_t> in_longer_;
};

}  // namespace

std::vector<Phrase> find_terms(const Corpus& corpus, std::uint64_t least, const Runtime& runtime,
                               const Preprocessor& preprocessor) {
  const TermPatterns patterns(corpus, least, runtime.threads);
  PhraseRule rule{std::cref(patterns), std::bind_front(&TermPatterns::spell, &patterns)};
  if (!preprocessor.spellings().empty())
    rule.respell = [&](std::string_view form) { return preprocessor.respell(form); };
  std::vector<Phrase> phrases = gather_phrases(corpus, rule, least, runtime);
  const TermJudge judge(corpus, patterns, phrases);
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    const double strength = judge.strength(phrases[i]);
    if (strength >= 1)
      ranking.emplace_back(
          static_cast<double>(phrases[i].occurrences.size()) * std::log(2 * strength), i);
  }
  std::ranges::sort(ranking, std::greater());
  if (ranking.size() > kMostFoundTerms) {
    runtime.observer->note(
        fmt::format("terms: keeping the best {} of {}; a list given by --terms may be longer",
                    kMostFoundTerms, ranking.size()));
    ranking.resize(kMostFoundTerms);
  }
  std::vector<Phrase> terms;
  for (const auto& [merit, i] : ranking) terms.push_back(std::move(phrases[i]));
  return terms;
}

TermChoice::TermChoice(const std::string& choice) : is_auto_(to_lower(choice) == "auto") {
  if (is_auto_ || to_lower(choice) == "none") return;
  if (!std::filesystem::exists(choice))
    throw UsageError("--terms takes auto, none or a list of terms, and there is no file '{}'",
                     choice);
  list_ = read_term_list(choice);
}

std::uint64_t TermChoice::bytes(std::uint64_t tokens, std::uint64_t min_count) const {
  if (is_none()) return 0;
  // Measured. Under this count, TermPatterns cannot pass over rare pairs of words.
  constexpr std::uint64_t kLeastCountToFilter = 20;
  return tokens * (!is_auto_ ? 5 : min_count < kLeastCountToFilter ? 28 : 6);
}

std::vector<Phrase> TermChoice::find(const Corpus& plain, std::uint64_t min_count,
                                     const Preprocessor& preprocessor,
                                     const Runtime& runtime) const {
  require_memory("finding terms", bytes(plain.tokens().size(), min_count), "use --terms none");
  std::vector<Phrase> phrases = is_auto_ ? find_terms(plain, min_count, runtime, preprocessor)
                                         : find_listed_terms(plain, list_, preprocessor, runtime);
  runtime.observer->note(fmt::format("terms: {} of several words", phrases.size()));
  return phrases;
}

Corpus TermChoice::apply(Corpus plain, std::uint64_t min_count, const Preprocessor& preprocessor,
                         const Runtime& runtime) const {
  if (is_none()) return plain;
  return join_terms(plain, find(plain, min_count, preprocessor, runtime), min_count,
                    runtime.threads);
}

}  // namespace pds
