#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "eval/pairs/pair_layout.hpp"
#include "eval/pairs/vector_evaluation.hpp"
#include "report/report.hpp"

namespace pds::cli {

void add_eval_command(Command program) {
  Command command = program.subcommand("eval", "Score word vectors on a file of rated word pairs");
  const auto& vectors =
      command.required("--vectors", "word2vec's text or binary form, or GloVe's", "FILE");
  const auto& pairs = command.required("--pairs", "Two words and a score a line", "FILE");
  const auto& tag =
      command.text("--pos", "The pairs' part of speech, if the vectors' keys have tags", "TAG");
  int& top = command.make<int>(kDefaultTop);
  command.option("--top", top, "The n of spearman@n").range(1, 1'000'000);
  const TableFormat& format = command.format_option();
  const Runtime& runtime = command.threads_option();
  command.action([&] {
    using std::filesystem::path;
    if (vectors == "-" && pairs == "-")
      throw UsageError("only one of --vectors and --pairs can be standard input");
    const std::optional<Pos> pos = parse_pos_cell(tag);
    if (!tag.empty() && !pos)
      throw UsageError("--pos: '{}' is not a Universal POS tag, such as VERB or NOUN", tag);
    Results results;
    results.cells.push_back({.id = {vectors == "-" ? "vectors" : path(vectors).filename().string()},
                             .scores = evaluate_vector_file(
                                 vectors, pairs == "-" ? "pairs" : path(pairs).stem().string(),
                                 read_word_pairs(pairs, pos, *runtime.observer), top, runtime)});
    for (const std::string& caveat : caveats_of(results)) runtime.observer->warning(caveat);
    print_scores(results, format, print);
  });
}

}  // namespace pds::cli
