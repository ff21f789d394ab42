#include <limits>
#include <memory>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/concordance.hpp"
#include "cli/console.hpp"
#include "cli/explanation.hpp"

namespace pds::cli {
namespace {

constexpr std::int64_t kMostRows = std::numeric_limits<int>::max();

/// The arguments of any query.
struct Query {
  std::string folder;
  std::string a;
  std::string b;
  std::string pos;
  int top = 10;
  TableFormat format = TableFormat::kTable;
  Runtime runtime;

  Thesaurus open() const { return Thesaurus(folder, runtime); }
};

std::shared_ptr<Query> add_folder(Command& command) {
  auto query = std::make_shared<Query>();
  command.option("DIR", query->folder, "A thesaurus from 'pds build'").required();
  command.threads_option(query->runtime);
  return query;
}

std::shared_ptr<Query> add_query(Command& command) {
  auto query = add_folder(command);
  command.option("--pos", query->pos, "Take words as this part of speech, such as VERB")
      .value_name("TAG");
  command.format_option(query->format);
  return query;
}

void add_pair(Command& command, Query& query) {
  command.option("A", query.a, "A word").required();
  command.option("B", query.b, "Another, of the same part of speech").required();
}

void add_top(Command& command, Query& query, const std::string& help) {
  command.option("--top", query.top, help).range(1, kMostRows).value_name("K");
}

TableCell support_cell(const ScoredWord& entry) {
  return entry.support ? TableCell(std::int64_t{*entry.support}) : TableCell();
}

/// For people, each list under its word. For programs, one table in which `pos` and `query` tell
/// the lists apart. The last column is the command's own.
void print_lists(const std::vector<WordList>& lists, TableFormat format, const std::string& last,
                 const std::function<TableCell(const ScoredWord&)>& last_cell) {
  const auto frequency = [](const ScoredWord& entry) {
    return static_cast<std::int64_t>(entry.word.frequency);
  };
  if (format == TableFormat::kTable) {
    for (const auto& [word, entries] : lists) {
      print(fmt::format("{}{} (frequency {})\n", &word == &lists.front().word ? "" : "\n",
                        printable(word.token()), word.frequency));
      TableWriter table({"word", "score", "frequency", last}, format, print);
      for (const ScoredWord& entry : entries)
        table.add_row({entry.word.lemma, entry.score, frequency(entry), last_cell(entry)});
      table.finish();
    }
    return;
  }
  TableWriter table({"word", "score", "frequency", "pos", "query", last}, format, print);
  for (const auto& [word, entries] : lists) {
    for (const ScoredWord& entry : entries) {
      table.add_row({entry.word.lemma, entry.score, frequency(entry), word.pos, word.lemma,
                     last_cell(entry)});
    }
  }
  table.finish();
}

void add_similar(Command command) {
  const auto query = add_query(command);
  command.option("WORD", query->a, "As you would type it: Acquired, acquire, acquire/VERB")
      .required();
  add_top(command, *query, "How many neighbours to show");
  command.action([query] {
    print_lists(query->open().similar(query->a, query->top, query->pos), query->format, "support",
                support_cell);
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
                "inflected", &ScoredWord::inflected);
  });
}

void add_concordance(Command command) {
  const auto query = add_query(command);
  const auto where = std::make_shared<std::vector<std::string>>();
  command.option("WORD", query->a, "Any word of the text, in any inflection").required();
  command.option("--where", *where, "Only in documents that meet this, such as 'year>=1990'")
      .value_name("CONDITION");
  query->top = 25;
  command.option("--top", query->top, "How many lines to show; 0 is all")
      .range(0, kMostRows)
      .value_name("K");
  command.action([query, where] {
    const Thesaurus thesaurus = query->open();
    const Concordance found =
        thesaurus.concordance(query->a, query->top > 0 ? query->top : SIZE_MAX, *where, query->pos);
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
  command.action([query, format] {
    const auto top = query->top > 0 ? std::optional<std::size_t>(query->top) : std::nullopt;
    query->open().export_to(print, *format, top);
  });
}

}  // namespace

void add_query_commands(Command program) {
  add_similar(program.subcommand("similar", "List the words that are used like a word"));
  add_score(program.subcommand("score", "Say how alike two words are"));
  add_explain(program.subcommand("explain", "Show the contexts that make two words alike, or not"));
  add_substitute(program.subcommand("substitute", "Rank replacements for a word in a sentence"));
  add_concordance(program.subcommand("concordance", "Print the lines in which a word occurs"));
  add_export(program.subcommand("export", "Print a thesaurus's lists, embeddings or model"));
}

}  // namespace pds::cli
