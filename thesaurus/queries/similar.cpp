// The queries that score words: similar, score and substitute.

#include "base/text.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/pair_score.hpp"
#include "thesaurus/queries/query.hpp"

namespace pds {

std::vector<WordList> Thesaurus::similar(const SimilarOptions& options) const {
  if (options.sense) {
    const WordSenses found = senses(options.word, options.top, options.pos);
    require_sense(found.word, *options.sense, found.senses.size());
    return {{found.word, found.senses[*options.sense - 1].neighbors}};
  }
  const ThesaurusIndex& index = stored_->index();
  std::vector<WordList> lists;
  for (const WordId reading : require_readings(index, options.word, options.pos)) {
    lists.push_back({index.word(reading), {}});
    lists.back().agreement = index.agreement(reading);
    const std::size_t count = stored_->available(reading, options.top);
    for (std::size_t place = 0; place < count; ++place)
      lists.back().entries.push_back(index.neighbor(reading, place));
  }
  return lists;
}

std::vector<PairScore> Thesaurus::score(const ScoreOptions& options) const {
  const ThesaurusIndex& index = stored_->index();
  std::vector<PairScore> scores;
  for (const auto& [first, second] : require_pairs(index, options.a, options.b, options.pos)) {
    scores.push_back({index.word(first), index.word(second), pair_score(*stored_, first, second)});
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
                                   "query_frequency sampled display agreement");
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
