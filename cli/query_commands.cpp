#include <limits>
#include <map>
#include <memory>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/concordance.hpp"
#include "cli/console.hpp"
#include "cli/explanation.hpp"
#include "cli/query.hpp"

namespace pds::cli {
namespace {

void add_pair(Command& command, Query& query) {
  command.option("A", query.a, "A word").required();
  command.option("B", query.b, "Another, of the same part of speech").required();
}

void add_sense(Command& command, Query& query) {
  command.option("--sense", query.sense, "Only in the sense with this number; see 'pds senses'")
      .range(1, kMostRows)
      .value_name("N");
}

void add_top(Command& command, Query& query, const std::string& help) {
  command.option("--top", query.top, help).range(1, kMostRows).value_name("K");
}

TableCell list_cell(const std::string& column, const ScoredWord& of) {
  static const std::map<std::string, std::function<TableCell(const ScoredWord&)>> cells = {
      {"word", [](const ScoredWord& entry) { return entry.word.lemma; }},
      {"score", &ScoredWord::score},
      {"frequency", [](const ScoredWord& entry) { return cell_of(entry.word.frequency); }},
      {"pos", [](const ScoredWord& entry) { return entry.word.pos; }},
      {"support", [](const ScoredWord& entry) { return cell_of(entry.support); }},
      {"confidence", [](const ScoredWord& entry) { return cell_of(entry.confidence); }},
      {"relation",
       [](const ScoredWord& entry) {
         return entry.confidence ? TableCell(entry.relation) : TableCell();
       }},
      {"inflected", &ScoredWord::inflected}};
  return cells.at(column)(of);
}

/// For people, each list under its word. For programs, one table in which `pos` and `query` tell
/// the lists apart. `last` are the command's own columns.
void print_lists(const std::vector<WordList>& lists, TableFormat format,
                 const std::vector<std::string>& last) {
  std::vector<std::string> columns = {"word", "score", "frequency", "pos", "query"};
  columns.insert(columns.end(), last.begin(), last.end());
  const auto add_rows = [&](TableWriter& table, const WordList& list) {
    for (const ScoredWord& entry : list.entries) {
      std::vector<TableCell> row;
      for (const std::string& name : columns)
        row.push_back(name == "query" ? list.word.lemma : list_cell(name, entry));
      table.add_row(row);
    }
  };
  if (format != TableFormat::kTable) {
    TableWriter table(columns, format, print);
    for (const WordList& list : lists) add_rows(table, list);
    return table.finish();
  }
  for (const WordList& list : lists) {
    print(fmt::format("{}{} (frequency {})\n", &list == lists.data() ? "" : "\n",
                      printable(list.word.token()), list.word.frequency));
    columns = {"word", "score", "frequency", last.front()};
    if (!list.entries.empty() && list.entries[0].confidence)
      columns = {"word", "confidence", "frequency", "support", "relation"};
    TableWriter table(columns, format, print);
    add_rows(table, list);
    table.finish();
  }
}

void add_similar(Command command) {
  const auto query = add_query(command);
  command.option("WORD", query->a, "As you would type it: Acquired, acquire, acquire/VERB")
      .required();
  add_top(command, *query, "How many neighbours to show");
  add_sense(command, *query);
  command.action([query] {
    const Thesaurus thesaurus = query->open();
    const std::vector<std::string> last = {"support", "confidence", "relation"};
    if (query->sense == 0)
      return print_lists(thesaurus.similar(query->a, query->top, query->pos), query->format, last);
    const auto [word, senses] = thesaurus.senses(query->a, query->top, query->pos);
    if (query->sense > std::ssize(senses))
      throw UsageError("{} has no sense {}; its senses go from 1 to {}", word.token(), query->sense,
                       senses.size());
    print_lists({{word, senses[query->sense - 1].neighbors}}, query->format, last);
  });
}

void add_score(Command command) {
  const auto query = add_query(command);
  add_pair(command, *query);
  command.action([query] {
    const std::vector<PairScore> pairs = query->open().score(query->a, query->b, query->pos);
    TableWriter table({"a", "b", "score", "pos"}, query->format, print);
    for (const auto& [a, b, score] : pairs) table.add_row({a.lemma, b.lemma, score, a.pos});
    table.finish();
  });
}

void add_explain(Command command) {
  const auto query = add_query(command);
  add_pair(command, *query);
  query->top = 3;
  add_top(command, *query, "How many contexts to show in each list");
  command.action([query] {
    print_explanation(query->open().explain(query->a, query->b, query->top, query->pos),
                      query->format);
  });
}

void add_substitute(Command command) {
  const auto query = add_query(command);
  command.option("SENTENCE", query->a, "With one word in brackets: \"They [bought] a house.\"")
      .required();
  add_top(command, *query, "How many replacements to show");
  command.action([query] {
    print_lists({query->open().substitute(query->a, query->top, query->pos)}, query->format,
                {"inflected"});
  });
}

void add_concordance(Command command) {
  const auto query = add_query(command);
  const auto where = std::make_shared<std::vector<std::string>>();
  command.option("WORD", query->a, "Any word of the text, in any inflection").required();
  command.option("--where", *where, "Only in documents that meet this, such as 'year>=1990'")
      .value_name("CONDITION");
  add_top_or_all(command, *query, 25, "How many lines to show");
  add_sense(command, *query);
  command.action([query, where] {
    const Thesaurus thesaurus = query->open();
    const Concordance found =
        query->sense > 0 ? thesaurus.sense_concordance(query->a, query->sense, query->top_or_all(),
                                                       *where, query->pos)
                         : thesaurus.concordance(query->a, query->top_or_all(), *where, query->pos);
    print_concordance(found, thesaurus.field_names(), query->format);
    flush_output();
    if (found.has_more)
      console_observer().note(
          fmt::format("there are more lines than --top {}; --top 0 gives all", query->top));
    if (found.lines.empty())
      console_observer().note(fmt::format("'{}' does not occur in those documents", query->a));
  });
}

void add_export(Command command) {
  const auto query = add_folder(command);
  const auto format = std::make_shared<std::string>("tsv");
  command.option("--format", *format, "What to write, and how")
      .choices(Thesaurus::export_formats());
  query->top = 0;
  command.option("--top", query->top, "How many neighbours of each word; 0 is all that are stored")
      .range(0, kMostRows)
      .value_name("K");
  const auto least = std::make_shared<std::string>();
  const auto review = std::make_shared<std::string>();
  command
      .option("--min-confidence", *least,
              fmt::format("For solr and review: the least confidence of a pair, if not {}",
                          SynonymOptions().min_confidence))
      .value_name("P");
  command
      .option("--review", *review,
              "For solr and review: a review sheet, whose decisions are obeyed")
      .value_name("SHEET");
  command.action([query, format, least, review] {
    const auto top = query->top > 0 ? std::optional<std::size_t>(query->top) : std::nullopt;
    if (least->empty() && review->empty()) return query->open().export_to(print, *format, top);
    if (top || (*format != "solr" && *format != "review"))
      throw UsageError(
          "--min-confidence and --review go with --format solr or review, and without --top");
    const auto confidence =
        least->empty() ? SynonymOptions().min_confidence : parse_number<double>(*least);
    if (!confidence)
      throw UsageError("--min-confidence must be a number such as 0.5, not '{}'", *least);
    query->open().export_synonyms(print, *format, {*confidence, *review});
  });
}

}  // namespace

void add_query_commands(Command program) {
  add_similar(program.subcommand("similar", "List the words that are used like a word"));
  add_score(program.subcommand("score", "Say how alike two words are"));
  add_explain(program.subcommand("explain", "Show the contexts that make two words alike, or not"));
  add_substitute(program.subcommand("substitute", "Rank replacements for a word in a sentence"));
  add_concordance(program.subcommand("concordance", "Print the lines in which a word occurs"));
  add_export(program.subcommand("export",
                                "Print a thesaurus's lists, synonyms file, embeddings or model"));
}

}  // namespace pds::cli
