#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/query.hpp"

namespace pds::cli {

void add_terms_command(Command program) {
  Command command =
      program.subcommand("terms", "Rank the corpus's own terminology, or print it as a glossary");
  const auto query = add_folder(command);
  const auto format = std::make_shared<std::string>("table");
  const auto reference = std::make_shared<std::vector<std::string>>();
  add_top_or_all(command, *query, static_cast<int>(TermOptions().top), "How many terms to show");
  add_pos(command, *query);
  command
      .option("--reference", *reference,
              "General language to compare with, if not English: text, a stored corpus or a "
              "thesaurus; repeat it for more text")
      .value_name("INPUT");
  command.option("--format", *format, "How to print the terms; csv and skos give a glossary")
      .choices({"table", "tsv", "json", "csv", "skos"});
  command.action([query, format, reference] {
    const TermOptions options{query->top_or_all(), query->pos, *reference};
    if (*format == "csv" || *format == "skos")
      return query->open().export_glossary(print, *format, options);
    const std::vector<Term> terms = query->open().terms(options);
    TableWriter table({"term", "score", "frequency", "pos", "variants"}, table_format(*format),
                      print);
    for (const Term& term : terms)
      table.add_row({term.word.lemma, term.score, cell_of(term.word.frequency), term.word.pos,
                     fmt::format("{}", fmt::join(term.variants, "; "))});
    table.finish();
  });
}

}  // namespace pds::cli
