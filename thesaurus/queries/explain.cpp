#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.hpp"
#include "lm/kernel/slot_model.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/pair_score.hpp"

namespace pds {
namespace {

/// A context fits one word only if that word is so many times likelier in it than the other.
constexpr double kExclusiveOdds = 100;
/// A quotation shows at most about so many tokens on each side of the word.
constexpr std::size_t kQuotedTokens = 100;

/// `sentence` around the word at `place` among `words`, which are views of it.
std::string clip(std::string_view sentence, std::span<const std::string_view> words,
                 std::size_t place) {
  place = std::min(place, words.size());
  const auto start_of = [&](std::size_t word) { return words[word].data() - sentence.data(); };
  const bool cut_end = place + kQuotedTokens < words.size();
  const bool cut_start = place > kQuotedTokens;
  std::string_view quoted = sentence;
  if (cut_end) quoted = quoted.substr(0, start_of(place + kQuotedTokens));
  if (cut_start) quoted.remove_prefix(start_of(place - kQuotedTokens));
  return fmt::format("{}{}{}", cut_start ? "… " : "", quoted, cut_end ? "…" : "");
}

/// The sampled contexts of a word that have the same window.
struct SameContexts {
  Position first;
  std::size_t times;
  double probability;
  double odds;

  double contribution() const { return probability * static_cast<double>(times); }
};

std::vector<SameContexts> merge_contexts(const ContextTerms& terms, std::span<const WordId> tokens,
                                         int window) {
  std::vector<SameContexts> merged;
  std::map<std::pair<std::size_t, std::vector<WordId>>, std::size_t> places;
  for (std::size_t i = 0; i < terms.positions.size(); ++i) {
    const auto [left, right] = context_at(tokens, terms.positions[i], window);
    std::vector<WordId> words(left.data(), right.data() + right.size());
    const auto [place, is_new] = places.try_emplace({left.size(), std::move(words)}, merged.size());
    if (is_new) {
      const double probability = terms.probabilities[i];
      const double odds = std::pow(10.0, terms.log10_observed[i]) / probability;
      merged.push_back({terms.positions[i], 0, probability, odds});
    }
    ++merged[place->second].times;
  }
  return merged;
}

/// Finds the best contexts of each direction, and puts them into words.
class Explainer {
 public:
  Explainer(const StoredThesaurus& thesaurus, const StoredEvidence& evidence, std::size_t top)
      : index_(thesaurus.index()),
        evidence_(evidence),
        corpus_(thesaurus.corpus()),
        sources_(thesaurus.sources()),
        top_(top) {
    const auto tokens = corpus_.tokens();
    sentence_starts_.reserve(corpus_.sentence_count());
    for (Position at = 0; at < tokens.size(); ++at) {
      if (tokens[at] == kSentenceStart) sentence_starts_.push_back(at);
    }
  }

  Direction direction(WordId word, WordId other) const {
    const auto tokens = corpus_.tokens();
    const ContextTerms terms = evidence_.terms(corpus_, word, other);
    Direction result{index_.word(word), index_.word(other), terms.mean(), terms.positions.size()};
    const double total = result.probability * static_cast<double>(result.contexts);
    std::vector<SameContexts> contexts = merge_contexts(terms, tokens, evidence_.window());

    std::ranges::stable_sort(contexts, std::greater(), &SameContexts::contribution);
    const std::size_t shared = std::min(top_, contexts.size());
    for (std::size_t i = 0; i < shared; ++i) result.shared.push_back(describe(contexts[i], total));

    // One set phrase would fill the list, so no two of these have the same word next to the slot.
    std::ranges::stable_sort(contexts, std::greater(), &SameContexts::odds);
    std::set<WordId> before;
    std::set<WordId> after;
    for (const SameContexts& context : contexts) {
      if (result.exclusive.size() == top_ || context.odds < kExclusiveOdds) break;
      const WordId left = tokens[context.first - 1];
      const WordId right = tokens[context.first + 1];
      if (before.contains(left) || after.contains(right)) continue;
      before.insert(left);
      after.insert(right);
      result.exclusive.push_back(describe(context, total));
    }
    return result;
  }

 private:
  std::string lemmas(std::span<const WordId> words) const {
    std::string text;
    for (const WordId word : words) {
      text.append(text.empty() ? "" : " ").append(index_.vocabulary().lemma(word));
    }
    return text;
  }

  ContextEvidence describe(const SameContexts& context, double total) const {
    const auto [left, right] = context_at(corpus_.tokens(), context.first, evidence_.window());
    ContextEvidence found{lemmas(left) + " _ " + lemmas(right), context.times, context.probability,
                          total > 0 ? context.contribution() / total : 0, context.odds};
    const auto start = std::ranges::upper_bound(sentence_starts_, context.first) - 1;
    const std::size_t place = context.first - *start - 1;
    if (sources_.empty()) {
      const auto rest = corpus_.tokens().subspan(*start + 1);
      const std::string sentence = lemmas({rest.begin(), std::ranges::find(rest, kSentenceEnd)});
      found.sentence = clip(sentence, split_words(sentence), place);
      return found;
    }
    SourceSentence source = sources_.sentence(start - sentence_starts_.begin());
    found.file = std::move(source.file);
    found.line = source.line;
    found.sentence = clip(source.text, index_.preprocessor().words(source.text), place);
    return found;
  }

  const ThesaurusIndex& index_;
  const StoredEvidence& evidence_;
  const Corpus& corpus_;
  Sources sources_;
  std::size_t top_;
  std::vector<Position> sentence_starts_;
};

}  // namespace

Explanation Thesaurus::explain(std::string_view a, std::string_view b, std::size_t top,
                               std::string_view pos) const {
  const StoredTerm& pds = stored_->pds_term("explain");
  const ThesaurusIndex& index = stored_->index();
  const auto [first, second] = require_pairs(index, a, b, pos).front();
  if (first == second) {
    throw UsageError("both words are {}; give two different words", index.word(first).token());
  }
  const Explainer explainer(*stored_, stored_->evidence(pds), top);
  Explanation explanation{{index.word(first), index.word(second)},
                          score_terms(*stored_, first, second),
                          explainer.direction(first, second),
                          explainer.direction(second, first)};
  for (const auto& [name, value] : explanation.terms) explanation.pair.score += value;
  return explanation;
}

}  // namespace pds
