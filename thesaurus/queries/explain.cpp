#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "lm/kernel/window_model.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/pair_score.hpp"
#include "thesaurus/queries/query.hpp"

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

  Direction direction(WordId word, WordId other) const {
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
    if (!keeps_fields(corpus_.file())) return {};
    return corpus_.documents().document(corpus_.document_of(at)).fields;
  }

  ContextEvidence describe(const SameContexts& context, double total) const {
    const Slot slot = joined_.slot(context.first);
    const Span span = joined_.span_of(context.first);
    const auto [left, right] = context_of(slot, evidence_.window());
    const auto [text, file, line] =
        corpus_.quote(span.start, span.length, kQuotedTokens, index_.vocabulary());
    return {lemmas(left) + " _ " + lemmas(right),
            context.times,
            context.probability,
            total > 0 ? context.contribution() / total : 0,
            context.odds,
            file,
            line,
            text.left + text.inside + text.right,
            fields_at(span.start),
            text.left.size(),
            text.inside.size()};
  }

  const ThesaurusIndex& index_;
  const Evidence& evidence_;
  const JoinedCorpus& joined_;
  const StoredCorpus& corpus_;
  std::size_t top_;
};

}  // namespace

Explanation Thesaurus::explain(const ExplainOptions& options) const {
  const StoredThesaurus& thesaurus = *stored_;
  const Explainer explainer(thesaurus, options.top);
  const ThesaurusIndex& index = thesaurus.index();
  const auto [first, second] = require_pairs(index, options.a, options.b, options.pos).front();
  if (first == second) {
    throw UsageError("both words are {}; give two different words", index.word(first).token());
  }
  const PairScoring scored = scored_pair(thesaurus, first, second);
  Explanation explanation{{index.word(first), index.word(second)}, scored.parts};
  explanation.outside_share = scored.outside_share;
  const std::array words{first, second};
  const std::array directions{&explanation.a_to_b, &explanation.b_to_a};
  parallel_for(2, thesaurus.runtime().threads, [&](std::size_t i, int) {
    *directions[i] = explainer.direction(words[i], words[1 - i]);
  });
  for (const auto& [name, value] : explanation.terms) explanation.pair.score += value;
  return explanation;
}

namespace queries {

template <>
Record record_of(const ContextEvidence& found) {
  const std::string_view text = found.sentence;
  const bool is_cited = !found.file.empty();
  return {"Context",
          {{"share", found.share},
           {"probability", found.probability},
           {"odds", found.odds},
           {"times", found.times},
           {"context", found.context},
           {"file", is_cited ? found.file : Value()},
           {"line", is_cited ? found.line : Value()},
           {"sentence", text},
           {"fields", found.fields}},
          {{"left", trim(text.substr(0, found.word_begin))},
           {"word", text.substr(found.word_begin, found.word_size)},
           {"right", trim(text.substr(found.word_begin + found.word_size))}}};
}

template <>
Record record_of(const Direction& way) {
  return {"Direction",
          {{"word", way.word},
           {"other", way.other},
           {"probability", way.probability},
           {"contexts", way.contexts}},
          {{"shared", way.shared}, {"exclusive", way.exclusive}}};
}

template <>
Record record_of(const Explanation& found) {
  std::vector<Record> terms;
  for (const auto& [name, value] : found.terms)
    terms.push_back({.columns = {{"name", name}, {"value", value}}});
  return {"Explanation",
          {{"score", found.pair.score}, {"outside_share", found.outside_share}},
          {{"terms", terms}, {"directions", std::vector{found.a_to_b, found.b_to_a}}}};
}

namespace {

Table table_of(const Explanation& found) {
  std::vector<Record> rows;
  for (const bool shared : {true, false}) {
    for (const Direction* way : {&found.a_to_b, &found.b_to_a}) {
      for (const ContextEvidence& context : shared ? way->shared : way->exclusive) {
        rows.push_back(record_of(context).with({{"kind", shared ? "shared" : "exclusive"},
                                                {"word", way->word.token()},
                                                {"other", way->other.token()}}));
      }
    }
  }
  return {
      split_words("kind word other share probability odds times context file line sentence fields"),
      rows};
}

}  // namespace

Query explain() {
  const auto given = std::make_shared<ExplainOptions>();
  return {.name = "explain",
          .help = "Show the contexts that make two words alike, or not",
          .options = {{"a", &given->a, "A", "A word or pattern", kPositional | kRequired},
                      {"b", &given->b, "B", "Another, of the same part of speech",
                       kPositional | kRequired},
                      top_option(given->top, "How many contexts to show in each list"),
                      pos_option(given->pos),
                      where_option(given->where)},
          .answer = [given](const Thesaurus& thesaurus) {
            const Explanation found = thesaurus.explain(*given);
            return Answer{record_of(found), table_of(found), found};
          }};
}

}  // namespace queries
}  // namespace pds
