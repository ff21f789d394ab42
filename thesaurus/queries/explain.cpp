#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "lm/kernel/window_model.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/on_demand.hpp"
#include "thesaurus/queries/query.hpp"

namespace pds {
namespace {

/// A context fits one word only if that word is so many times likelier in it than the other.
constexpr double kExclusiveOdds = 100;
/// A quotation shows at most about so many tokens on each side of the word.
constexpr std::size_t kQuotedTokens = 100;
/// The words a side that OwnCounts reads.
constexpr int kCountedWindow = 2;

/// Occurrences of one word that have the same window, as a place for another.
struct SameContexts {
  /// In the plain text.
  Span first;
  WindowKey window;
  double probability;
  double odds;
  std::size_t times = 1;

  double contribution() const { return probability * static_cast<double>(times); }
};

/// By the slot model, for two entries.
std::vector<SameContexts> stored_contexts(const Subject& word, const Subject& other) {
  const StoredThesaurus& thesaurus = word.thesaurus();
  const Evidence& evidence = thesaurus.evidence("explain");
  const JoinedCorpus& text = thesaurus.joined();
  const ContextTerms terms = evidence.terms(word.id(), other.id());
  std::vector<SameContexts> contexts;
  for (std::size_t i = 0; i < terms.positions.size(); ++i) {
    const double probability = terms.probabilities[i];
    const double odds =
        std::pow(std::pow(10.0, terms.log10_observed[i]) / probability, evidence.temperature());
    contexts.push_back({text.span_of(terms.positions[i]), terms.windows[i], probability, odds});
  }
  return contexts;
}

/// By the two groups' own occurrences, since the slot model knows at most their words.
std::vector<SameContexts> counted_contexts(const Subject& word, const Subject& other) {
  const StoredThesaurus& thesaurus = word.thesaurus();
  const TokenPages& tokens = thesaurus.corpus().tokens();
  const auto size = static_cast<double>(
      word.part() != nullptr ? word.part()->tokens() : thesaurus.index().manifest().facts.tokens);
  const auto counts_of = [&](const Subject& subject) {
    return OwnCounts(word_traits(thesaurus), surroundings_of(tokens, sample_of(subject)),
                     static_cast<double>(subject.word().frequency) / size);
  };
  const OwnCounts of_word = counts_of(word);
  const OwnCounts of_other = counts_of(other);
  const std::vector<Span> sample = sample_of(word);
  std::vector<SameContexts> contexts;
  for (std::size_t i = 0; const Surroundings& use : surroundings_of(tokens, sample)) {
    const SlotContext window{std::span(use[0]).first(kCountedWindow),
                             std::span(use[1]).first(kCountedWindow)};
    const double probability = of_other.probability(use, false);
    contexts.push_back({sample[i++],
                        {window.identity(), use[0][0], use[1][0]},
                        probability,
                        of_word.probability(use, true) / probability});
  }
  return contexts;
}

std::vector<SameContexts> merge_contexts(const std::vector<SameContexts>& all) {
  std::vector<SameContexts> merged;
  std::unordered_map<std::uint64_t, std::size_t> places;
  for (const SameContexts& context : all) {
    const auto [place, is_new] = places.try_emplace(context.window.fingerprint, merged.size());
    if (is_new) {
      merged.push_back(context);
    } else {
      ++merged[place->second].times;
    }
  }
  return merged;
}

/// Finds the best contexts of each direction, and puts them into words.
class Explainer {
 public:
  Explainer(const StoredThesaurus& thesaurus, std::size_t top, bool is_stored)
      : index_(thesaurus.index()),
        window_(is_stored ? thesaurus.evidence("explain").window() : kCountedWindow),
        joined_(thesaurus.joined()),
        corpus_(thesaurus.corpus()),
        top_(top),
        is_stored_(is_stored) {}

  Direction direction(const Subject& word, const Subject& other) const {
    const std::vector<SameContexts> all =
        is_stored_ ? stored_contexts(word, other) : counted_contexts(word, other);
    double total = 0;
    for (const SameContexts& context : all) total += context.probability;
    Direction result{word.word(), other.word(), total / static_cast<double>(all.size()),
                     all.size()};
    std::vector<SameContexts> contexts = merge_contexts(all);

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
      if (before.contains(context.window.before) || after.contains(context.window.after)) continue;
      before.insert(context.window.before);
      after.insert(context.window.after);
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
    return corpus_.cited_fields(at);
  }

  ContextEvidence describe(const SameContexts& context, double total) const {
    const Span span = context.first;
    const Slot slot = is_stored_ ? joined_.slot_around(span, kUnknownWord)
                                 : corpus_.slot(span.start, span.length);
    const auto [left, right] = context_of(slot, window_);
    const auto [text, file, line] = corpus_.quote(span.start, span.length, kQuotedTokens);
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
  int window_;
  const JoinedCorpus& joined_;
  const StoredCorpus& corpus_;
  std::size_t top_;
  bool is_stored_;
};

}  // namespace

Explanation Thesaurus::explain(const ExplainOptions& options) const {
  const StoredThesaurus& thesaurus = *stored_;
  const auto pairs = Subject::pairs(thesaurus, {options.a, options.b, options.pos, options.where});
  const std::array words{pairs.front().first, pairs.front().second};
  const bool is_stored = words[0].is_stored() && words[1].is_stored();
  const Explainer explainer(thesaurus, options.top, is_stored);
  if (is_stored ? words[0].id() == words[1].id()
                : std::ranges::equal(words[0].occurrences(), words[1].occurrences()))
    throw UsageError("both words are {}; give two different words", words[0].word().token());
  const ExplainedScore score = score_of(words[0], words[1]);
  Explanation explanation{{words[0].word(), words[1].word(), score.sum()}, score.parts};
  explanation.outside_share = score.outside_share;
  const std::array directions{&explanation.a_to_b, &explanation.b_to_a};
  parallel_for(2, thesaurus.runtime().threads, [&](std::size_t i, int) {
    *directions[i] = explainer.direction(words[i], words[1 - i]);
  });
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
