// The queries that score words: similar, score and substitute.

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/on_demand.hpp"
#include "thesaurus/queries/pair_score.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/synonyms/stated.hpp"
#include "thesaurus/queries/uses/word_study.hpp"

namespace pds {

std::vector<WordList> Thesaurus::similar(const SimilarOptions& options) const {
  if (options.sense) {
    const auto study = WordStudy::of(*stored_, options.word, options.pos);
    require_sense(study->word(), *options.sense, study->sense_count());
    const WordSenses found = study->describe(options.top, options.where);
    const auto sense =
        std::ranges::find(found.senses, static_cast<int>(*options.sense), &Sense::number);
    if (sense == found.senses.end()) {
      throw UnknownWord("sense {} of {} was not found where {}; widen the condition",
                        *options.sense, found.word.token(), conjunction_of(options.where));
    }
    const double sampled = sense->share * static_cast<double>(found.sampled);
    return {{.word = found.word, .entries = sense->neighbors, .sampled = std::llround(sampled)}};
  }
  std::vector<WordList> lists;
  for (const Subject& reading :
       Subject::readings(*stored_, options.word, options.pos, options.where)) {
    lists.push_back(neighbors_of(reading, reading.is_stored()
                                              ? stored_->available(reading.id(), options.top)
                                              : options.top));
    if (options.where.empty()) add_stated_synonyms(*stored_, options.top, lists.back());
  }
  return lists;
}

std::vector<PairScore> Thesaurus::score(const ScoreOptions& options) const {
  std::vector<PairScore> scores;
  for (const auto& [a, b] : Subject::pairs(*stored_, options)) {
    scores.push_back({a.word(), b.word(),
                      a.is_stored() && b.is_stored() ? pair_score(*stored_, a.id(), b.id())
                                                     : score_of(a, b).sum()});
  }
  return scores;
}

namespace queries {

template <>
Record record_of(const WordList& list) {
  return {.columns = {{"word", list.word},
                      {"entries", list.entries},
                      {"sampled", list.sampled},
                      {"agreement", list.agreement}}};
}

template <>
Record record_of(const PairScore& pair) {
  return {.columns = {{"a", pair.a},
                      {"b", pair.b},
                      {"score", pair.score},
                      {"pos", pair.a.pos},
                      {"display_a", pair.a.display},
                      {"display_b", pair.b.display},
                      {"frequency_a", pair.a.frequency},
                      {"frequency_b", pair.b.frequency}}};
}

namespace {

/// One table for all the lists, which `pos` and `query` tell apart.
Answer answer_of_lists(Record record, const std::vector<WordList>& lists,
                       std::string_view columns) {
  std::vector<Record> rows;
  for (const WordList& list : lists) {
    for (const ScoredWord& entry : list.entries)
      rows.push_back(record_of(entry).with({{"query", list.word},
                                            {"query_frequency", list.word.frequency},
                                            {"sampled", list.sampled},
                                            {"agreement", list.agreement}}));
  }
  return {std::move(record), {split_words(columns), std::move(rows)}, lists};
}

}  // namespace

Query similar() {
  const auto given = std::make_shared<SimilarOptions>();
  return {.name = "similar",
          .help = "List the words that are used like a word, a phrase or any pattern",
          .options = {word_option(
                          given->word,
                          "A word or pattern: Acquired, acquire/VERB, 'armed forces', 'terror*'"),
                      top_option(given->top, "How many neighbours to show"), pos_option(given->pos),
                      sense_option(given->sense), where_option(given->where)},
          .gives = "readings",
          .answer = [given](const Thesaurus& thesaurus) {
            const std::vector<WordList> lists = thesaurus.similar(*given);
            return answer_of_lists({.columns = {{"readings", lists}}}, lists,
                                   "word score frequency pos query support confidence relation "
                                   "query_frequency sampled display agreement statement");
          }};
}

Query score() {
  const auto given = std::make_shared<ScoreOptions>();
  return {.name = "score",
          .help = "Say how alike two words are",
          .options = {{"a", &given->a, "A", "A word or pattern", kPositional | kRequired},
                      {"b", &given->b, "B", "Another, of the same part of speech",
                       kPositional | kRequired},
                      pos_option(given->pos),
                      where_option(given->where)},
          .gives = "pairs",
          .answer = [given](const Thesaurus& thesaurus) {
            return list_answer("pairs", thesaurus.score(*given));
          }};
}

Query substitute() {
  const auto given = std::make_shared<SubstituteOptions>();
  return {.name = "substitute",
          .help = "Rank replacements for a word in a sentence",
          .options = {{"sentence", &given->sentence, "SENTENCE",
                       "With one word in brackets: \"They [bought] a house.\"",
                       kPositional | kRequired},
                      top_option(given->top, "How many replacements to show"),
                      pos_option(given->pos)},
          .answer = [given](const Thesaurus& thesaurus) {
            const WordList list = thesaurus.substitute(*given);
            return answer_of_lists(record_of(list), {list},
                                   "word score frequency pos query inflected display");
          }};
}

}  // namespace queries
}  // namespace pds
