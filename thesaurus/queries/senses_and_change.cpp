// The options and records of senses, compare, compare-word and follow. uses/ works them out.

#include "base/text.hpp"
#include "thesaurus/queries/query.hpp"

namespace pds::queries {
namespace {

Value first_example(const std::vector<ConcordanceLine>& examples) {
  return examples.empty() ? Value() : marked_sentence(examples.front());
}

}  // namespace

template <>
Record record_of(const Sense& sense) {
  return {"Sense",
          {{"number", sense.number},
           {"share", sense.share},
           {"occurrences", sense.occurrences},
           {"words", sense.words},
           {"example", first_example(sense.examples)},
           {"neighbors", sense.neighbors},
           {"name", sense.name()}},
          {{"examples", sense.examples},
           {"display_words", sense.display_words},
           {"is_edited", !sense.given_name.empty()}}};
}

template <>
Record record_of(const Change& one) {
  return {"Change",
          {{"word", one.word},
           {"pos", one.word.pos},
           {"change", one.change},
           {"q", one.q},
           {"frequency_a", one.frequency_a},
           {"frequency_b", one.frequency_b},
           {"display", one.word.display},
           {"measure", one.measure},
           {"typical", one.typical},
           {"stands_out", one.stands_out},
           {"lost", one.lost},
           {"gained", one.gained}}};
}

template <>
Record record_of(const PartOfUse& part) {
  const auto& change = part.change;
  return {"Part",
          {{"name", part.name},
           {"tokens", part.tokens},
           {"frequency", part.frequency},
           {"change", change ? change->change : Value()},
           {"q", change ? change->q : Value()},
           {"shares", part.shares},
           {"neighbors", part.neighbors},
           {"example", first_example(part.examples)}},
          {{"against_others", change},
           {"examples", part.examples},
           {"where", part.where},
           {"from", part.from},
           {"to", part.to},
           {"sense_words", part.sense_words}}};
}

namespace {

/// Its table has a row for each part and sense.
Answer answer_of_parts(const WordComparison& found) {
  const Word& word = found.senses.word;
  const std::vector<Sense>& senses = found.senses.senses;
  std::vector<Record> rows;
  for (const PartOfUse& part : found.parts) {
    for (const Sense& sense : senses) {
      rows.push_back(record_of(part).with(
          {{"word", word},
           {"pos", word.pos},
           {"part", part.name},
           {"sense", sense.number},
           {"share", part.shares[sense.number - 1]},
           {"words", part.sense_words[sense.number - 1]},
           {"name", sense.name()},
           {"measure", part.change ? part.change->measure : Value()},
           {"frequency_a", part.change ? part.change->frequency_a : Value()},
           {"frequency_b", part.change ? part.change->frequency_b : Value()}}));
    }
  }
  return {
      {"Comparison",
       {{"word", word}},
       {{"senses", senses}, {"parts", found.parts}, {"step", found.step}}},
      {split_words("word pos change q frequency_a frequency_b part tokens frequency sense share "
                   "words neighbors example name measure"),
       std::move(rows)},
      found};
}

Option parts_top_option(std::size_t& top) {
  Option option = top_option(top, "How many neighbours to show");
  option.traits = kTakesAll;
  return option;
}

std::vector<Option> two_part_options(CompareOptions& given, const Option& top) {
  return {
      {"a", &given.a, "CONDITION",
       "One part: a condition such as 'year<1900', or a folder; repeat it for 'and'", kRequired},
      {"b", &given.b, "CONDITION", "The other part", kRequired},
      top,
      pos_option(given.pos),
      {"pretrained", &given.pretrained, "", "Fail unless the thesaurus has a pretrained model",
       kLocal},
      where_option(given.where),
      {"divide", &given.divide, "N|PATTERN",
       "Count passages as documents: of N tokens, or from each sentence that starts so"}};
}

}  // namespace

Query senses() {
  const auto given = std::make_shared<SensesOptions>();
  return {
      .name = "senses",
      .help = "Divide a word's occurrences into senses",
      .options = {word_option(given->word, "A word or pattern"),
                  top_option(given->top, "How many neighbours of each sense to show"),
                  pos_option(given->pos), where_option(given->where)},
      .gives = "senses",
      .answer = [given](const Thesaurus& thesaurus) {
        const WordSenses found = thesaurus.senses(*given);
        std::vector<Record> rows;
        for (const Sense& sense : found.senses) {
          rows.push_back(record_of(sense).with({{"sense", sense.number},
                                                {"pos", found.word.pos},
                                                {"query", found.word},
                                                {"sampled", found.sampled}}));
        }
        return Answer{
            {.columns = {{"word", found.word},
                         {"senses", found.senses},
                         {"sampled", found.sampled}}},
            {split_words("sense share occurrences words example neighbors pos query sampled name"),
             std::move(rows)},
            found};
      }};
}

Query compare() {
  const auto given = std::make_shared<CompareOptions>();
  std::vector<Option> options = two_part_options(
      *given, long_top_option(given->top, "How many words to rank, or neighbours to show"));
  options.push_back(
      {"all", &given->all, "", "Also rank the words that changed no more than others do"});
  options.push_back({"from_scratch", &given->from_scratch, "",
                     "Rank by the corpus's own model, and not by a pretrained one"});
  return {.name = "compare",
          .help = "Find how words' uses differ between parts of the corpus",
          .options = options,
          .gives = "changes",
          .is_slow = true,
          .answer = [given](const Thesaurus& thesaurus) {
            const std::vector<Change> changes = thesaurus.compare(*given);
            Answer answer = list_answer("changes", changes);
            answer.result = changes;
            return answer;
          }};
}

Query compare_word() {
  const auto given = std::make_shared<CompareOptions>(CompareOptions{.top = FollowOptions().top});
  const auto word = std::make_shared<std::string>();
  std::vector<Option> options = two_part_options(*given, parts_top_option(given->top));
  options.insert(options.begin(),
                 word_option(*word, "A word or pattern to look at; without one, all are ranked"));
  return {.name = "compare-word",
          .command = "compare",
          .help = "Show one word's senses, neighbours and sentences in two parts of the corpus",
          .options = options,
          .answer = [given, word](const Thesaurus& thesaurus) {
            return answer_of_parts(thesaurus.compare_word(*word, *given));
          }};
}

Query follow() {
  const auto given = std::make_shared<FollowOptions>();
  return {.name = "follow",
          .command = "compare",
          .help = "Show one word's senses, neighbours and sentences for each value of a field",
          .options = {word_option(given->word, "A word or pattern"),
                      {"by", &given->by, "FIELD", "Follow WORD over the values of this field",
                       kRequired},
                      parts_top_option(given->top),
                      where_option(given->where),
                      pos_option(given->pos),
                      {"step", &given->step, "N",
                       "Join numbers, or years of dates, into ranges of this width"},
                      {"value", &given->values, "VALUE",
                       "Show this value of the field; repeat it for others"}},
          .answer = [given](const Thesaurus& thesaurus) {
            return answer_of_parts(thesaurus.follow(*given));
          }};
}

}  // namespace pds::queries
