#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "base/parallel.hpp"
#include "lm/kernel/window_model.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/browse/browsable.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/pair_score.hpp"

namespace pds {
namespace {

/// A context fits one word only if that word is so many times likelier in it than the other.
constexpr double kExclusiveOdds = 100;
/// A quotation shows at most about so many tokens on each side of the word.
constexpr std::size_t kQuotedTokens = 100;

/// The sampled contexts of a word that have the same window.
struct SameContexts {
  Position first;
  /// The tokens next to the slot.
  WordId before;
  WordId after;
  std::size_t times;
  double probability;
  double odds;

  double contribution() const { return probability * static_cast<double>(times); }
};

std::vector<SameContexts> merge_contexts(const ContextTerms& terms, const Evidence& evidence) {
  std::vector<SameContexts> merged;
  std::unordered_map<std::uint64_t, std::size_t> places;
  for (std::size_t i = 0; i < terms.positions.size(); ++i) {
    const WindowKey& window = terms.windows[i];
    const auto [place, is_new] = places.try_emplace(window.fingerprint, merged.size());
    if (is_new) {
      const double probability = terms.probabilities[i];
      const double odds =
          std::pow(std::pow(10.0, terms.log10_observed[i]) / probability, evidence.temperature());
      merged.push_back({terms.positions[i], window.before, window.after, 0, probability, odds});
    }
    ++merged[place->second].times;
  }
  return merged;
}

/// Finds the best contexts of each direction, and puts them into words.
class Explainer {
 public:
  Explainer(const StoredThesaurus& thesaurus, std::size_t top)
      : index_(thesaurus.index()),
        evidence_(thesaurus.evidence("explain")),
        joined_(thesaurus.joined()),
        corpus_(thesaurus.corpus()),
        top_(top) {}

  /// Of the contexts that have been described, in their order.
  const std::vector<WordMark>& marks() const { return marks_; }

  Direction direction(WordId word, WordId other) {
    const ContextTerms terms = evidence_.terms(word, other);
    Direction result{index_.word(word), index_.word(other), terms.mean(), terms.positions.size()};
    const double total = result.probability * static_cast<double>(result.contexts);
    std::vector<SameContexts> contexts = merge_contexts(terms, evidence_);

    std::ranges::stable_sort(contexts, std::greater(), &SameContexts::contribution);
    for (const SameContexts& context : contexts) {
      if (result.shared.size() == top_ || context.probability == 0) break;
      result.shared.push_back(describe(context, total));
    }

    // One set phrase would fill the list, so no two of these have the same word next to the slot.
    std::ranges::stable_sort(contexts, std::greater(), &SameContexts::odds);
    std::set<WordId> before;
    std::set<WordId> after;
    for (const SameContexts& context : contexts) {
      if (result.exclusive.size() == top_ || context.odds < kExclusiveOdds) break;
      if (before.contains(context.before) || after.contains(context.after)) continue;
      before.insert(context.before);
      after.insert(context.after);
      result.exclusive.push_back(describe(context, total));
    }
    return result;
  }

 private:
  std::string lemmas(std::span<const WordId> words) const {
    std::string text;
    for (const WordId word : words) {
      text.append(text.empty() ? "" : " ").append(index_.word(word).lemma);
    }
    return text;
  }

  /// Fields that only repeat the file's name are left out, since that is cited anyway.
  Fields fields_at(Position at) const {
    if (!corpus_.layout().keeps_fields) return {};
    return corpus_.documents().document(corpus_.document_of(at)).fields;
  }

  ContextEvidence describe(const SameContexts& context, double total) {
    const Slot slot = joined_.slot(context.first);
    const Span span = joined_.span_of(context.first);
    const auto [left, right] = context_of(slot, evidence_.window());
    const auto [text, file, line] =
        corpus_.quote(span.start, span.length, kQuotedTokens, index_.vocabulary());
    marks_.push_back({text.left.size(), text.inside.size()});
    return {lemmas(left) + " _ " + lemmas(right),
            context.times,
            context.probability,
            total > 0 ? context.contribution() / total : 0,
            context.odds,
            file,
            line,
            text.left + text.inside + text.right,
            fields_at(span.start)};
  }

  const ThesaurusIndex& index_;
  const Evidence& evidence_;
  const JoinedCorpus& joined_;
  const StoredCorpus& corpus_;
  std::size_t top_;
  std::vector<WordMark> marks_;
};

MarkedExplanation explain_pair(const StoredThesaurus& thesaurus, std::string_view a,
                               std::string_view b, std::size_t top, std::string_view pos) {
  std::array explainers{Explainer(thesaurus, top), Explainer(thesaurus, top)};
  const ThesaurusIndex& index = thesaurus.index();
  const auto [first, second] = require_pairs(index, a, b, pos).front();
  if (first == second) {
    throw UsageError("both words are {}; give two different words", index.word(first).token());
  }
  Explanation explanation{{index.word(first), index.word(second)},
                          score_terms(thesaurus, first, second)};
  const std::array words{first, second};
  const std::array directions{&explanation.a_to_b, &explanation.b_to_a};
  parallel_for(2, thesaurus.runtime().threads, [&](std::size_t i, int) {
    *directions[i] = explainers[i].direction(words[i], words[1 - i]);
  });
  std::vector<WordMark> marks = explainers[0].marks();
  std::ranges::copy(explainers[1].marks(), std::back_inserter(marks));
  for (const auto& [name, value] : explanation.terms) explanation.pair.score += value;
  return {std::move(explanation), std::move(marks)};
}

}  // namespace

Explanation Thesaurus::explain(std::string_view a, std::string_view b, std::size_t top,
                               std::string_view pos) const {
  return explain_pair(*stored_, a, b, top, pos).explanation;
}

MarkedExplanation BrowsableThesaurus::explain_marked(std::string_view a, std::string_view b,
                                                     std::size_t top) const {
  return explain_pair(*stored_, a, b, top, "");
}

}  // namespace pds
