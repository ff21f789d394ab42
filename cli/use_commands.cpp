// pds senses and pds compare.

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/query.hpp"
#include "report/comparison_page.hpp"

namespace pds::cli {
namespace {

std::string neighbors_in_line(const Sense& sense) {
  std::vector<Word> words;
  for (const ScoredWord& entry : sense.neighbors) words.push_back(entry.word);
  return list_words(words);
}

void print_item(std::string_view label, const std::string& text) {
  if (!text.empty()) print(fmt::format("  {:<11} {}\n", label, printable(text)));
}

void print_senses(const WordSenses& found, TableFormat format) {
  if (format != TableFormat::kTable) {
    TableWriter table(
        {"sense", "share", "occurrences", "words", "example", "neighbors", "pos", "query"}, format,
        print);
    for (const Sense& sense : found.senses) {
      table.add_row({cell_of(sense.number), sense.share, cell_of(sense.occurrences),
                     fmt::format("{}", fmt::join(sense.words, ", ")),
                     marked_sentence(sense.examples.front()), neighbors_in_line(sense),
                     found.word.pos, found.word.lemma});
    }
    return table.finish();
  }
  print(fmt::format("{} (frequency {})\n", printable(found.word.token()), found.word.frequency));
  for (const Sense& sense : found.senses) {
    print(fmt::format("\nsense {}: {:.0f}%, {} occurrences\n", sense.number, 100 * sense.share,
                      sense.occurrences));
    print_item("words", fmt::format("{}", fmt::join(sense.words, ", ")));
    print_item("neighbours", neighbors_in_line(sense));
    for (const ConcordanceLine& line : sense.examples) print_item("example", marked_sentence(line));
  }
}

std::vector<TableCell> change_cells(const Word& word, const std::optional<Change>& change) {
  if (!change) return {word.lemma, word.pos, {}, {}, {}, {}};
  return {word.lemma,
          word.pos,
          change->change,
          change->q,
          cell_of(change->frequency_a),
          cell_of(change->frequency_b)};
}

const std::vector<std::string> kChangeColumns = {"word", "pos",         "change",
                                                 "q",    "frequency_a", "frequency_b"};

/// A row for each part and sense.
void print_part_rows(const WordComparison& found, TableFormat format) {
  std::vector<std::string> columns = kChangeColumns;
  columns.insert(columns.end(), {"part", "tokens", "frequency", "sense", "share", "words",
                                 "neighbors", "example"});
  TableWriter table(columns, format, print);
  for (const PartOfUse& part : found.parts) {
    for (const Sense& sense : found.senses.senses) {
      std::vector<TableCell> row = change_cells(found.senses.word, part.change);
      row.insert(row.end(),
                 {part.name, cell_of(part.tokens), cell_of(part.frequency), cell_of(sense.number),
                  part.shares[sense.number - 1], fmt::format("{}", fmt::join(sense.words, ", ")),
                  list_words(part.neighbors),
                  part.examples.empty() ? "" : marked_sentence(part.examples[0])});
      table.add_row(row);
    }
  }
  table.finish();
}

void print_parts(const WordComparison& found, bool is_a_and_b) {
  const auto figures = [](const std::optional<Change>& change) {
    return change ? fmt::format("change {:.3f}, q {:.2g}", change->change, change->q)
                  : "too rare to compare";
  };
  print(printable(found.senses.word.token()) +
        (is_a_and_b ? ": " + figures(found.parts[0].change) : "") + '\n');
  for (const Sense& sense : found.senses.senses)
    print(printable("  sense " + sense_label(sense)) + '\n');
  for (const PartOfUse& part : found.parts) {
    print(fmt::format("\n{}: {} occurrences{}\n", printable(part.name), part.frequency,
                      is_a_and_b ? "" : ", " + figures(part.change)));
    std::string shares;
    for (std::size_t sense = 0; part.frequency > 0 && sense < part.shares.size(); ++sense)
      shares +=
          fmt::format("{}{}: {:.0f}%", sense == 0 ? "" : ", ", sense + 1, 100 * part.shares[sense]);
    print_item("senses", shares);
    print_item(!is_a_and_b                   ? "neighbours"
               : &part == found.parts.data() ? "lost"
                                             : "gained",
               list_words(part.neighbors));
    for (const ConcordanceLine& line :
         std::span(part.examples)
             .first(std::min<std::size_t>(is_a_and_b ? 3 : 1, part.examples.size())))
      print_item("example", marked_sentence(line));
  }
}

struct CompareArguments {
  CompareOptions options;
  std::string by;
  std::vector<std::string> where;
  std::string format = "table";
};

void run_compare(const Query& query, CompareArguments given) {
  CompareOptions& options = given.options;
  const bool has_sides = !options.a.empty() || !options.b.empty();
  if (given.by.empty() ? !has_sides || !given.where.empty() : has_sides || query.a.empty())
    throw UsageError(
        "give two parts, as in --a 'year<1900' --b 'year>=1900', or else a WORD with --by FIELD "
        "and perhaps --where");
  options.pos = query.pos;
  options.top = query.top_or_all();
  const TableFormat format = table_format(given.format);
  const Thesaurus thesaurus = query.open();
  if (query.a.empty()) {
    if (given.format == "html") return print(changes_page(thesaurus, options));
    const std::vector<Change> changes = thesaurus.compare(options);
    TableWriter table(kChangeColumns, format, print);
    for (const Change& change : changes) table.add_row(change_cells(change.word, change));
    return table.finish();
  }
  const WordComparison found =
      has_sides ? thesaurus.compare_word(query.a, options)
                : thesaurus.follow(query.a, given.by, options.top, given.where, query.pos);
  if (given.format == "html") return print(word_page(found, has_sides ? "Part" : given.by));
  format == TableFormat::kTable ? print_parts(found, has_sides) : print_part_rows(found, format);
}

}  // namespace

void add_use_commands(Command program) {
  Command senses = program.subcommand("senses", "Divide a word's occurrences into senses");
  const auto of_senses = add_query(senses);
  senses.option("WORD", of_senses->a, "A word or term").required();
  senses.option("--top", of_senses->top, "How many neighbours of each sense to show")
      .range(1, kMostRows)
      .value_name("K");
  senses.action([query = of_senses] {
    print_senses(query->open().senses(query->a, query->top, query->pos), query->format);
  });

  Command compare =
      program.subcommand("compare", "Find how words' uses differ between parts of the corpus");
  const auto query = add_folder(compare);
  const auto given = std::make_shared<CompareArguments>();
  compare.option("WORD", query->a, "A word or term to look at; without one, all are ranked");
  compare
      .option("--a", given->options.a,
              "One part: a condition such as 'year<1900', or a folder; repeat it for 'and'")
      .value_name("CONDITION");
  compare.option("--b", given->options.b, "The other part").value_name("CONDITION");
  compare
      .option("--by", given->by,
              "In place of --a and --b: follow WORD over the values of this field")
      .value_name("FIELD");
  compare.option("--where", given->where, "With --by: only in documents that meet this")
      .value_name("CONDITION");
  add_top_or_all(compare, *query, 20, "How many words to rank, or neighbours to show");
  add_pos(compare, *query);
  compare.flag("--pretrained", given->options.pretrained,
               "Rank all words by the thesaurus's pretrained model, which is slow");
  compare.option("--format", given->format, "How to print the results; html is a page with plots")
      .choices({"table", "tsv", "json", "html"});
  compare.action([query, given] { run_compare(*query, *given); });
}

}  // namespace pds::cli
