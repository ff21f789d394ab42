#include <memory>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "eval/pairs/pair_layout.hpp"
#include "eval/pairs/vector_evaluation.hpp"
#include "report/report.hpp"

namespace pds::cli {
namespace {

struct EvalOptions {
  std::string vectors;
  std::string pairs;
  std::string pos;
  int top = kDefaultTop;
  TableFormat format = TableFormat::kTable;
  Runtime runtime;
};

void evaluate(const EvalOptions& options) {
  if (options.vectors == "-" && options.pairs == "-") {
    throw UsageError("only one of --vectors and --pairs can be standard input");
  }
  const std::optional<Pos> pos = parse_pos_cell(options.pos);
  if (!options.pos.empty() && !pos) {
    throw UsageError("--pos: '{}' is not a Universal POS tag, such as VERB or NOUN", options.pos);
  }
  const std::filesystem::path vectors = options.vectors;
  const std::filesystem::path pairs = options.pairs;
  Results results;
  results.cells.push_back(
      {.id = {vectors == "-" ? "vectors" : vectors.filename().string()},
       .scores = evaluate_vector_file(vectors, pairs == "-" ? "pairs" : pairs.stem().string(),
                                      read_word_pairs(pairs, pos, *options.runtime.observer),
                                      options.top, options.runtime)});
  for (const std::string& caveat : caveats_of(results)) options.runtime.observer->warning(caveat);
  print_scores(results, options.format, print);
}

}  // namespace

void add_eval_command(Command program) {
  const auto options = std::make_shared<EvalOptions>();
  Command command = program.subcommand("eval", "Score word vectors on a file of rated word pairs");
  command.option("--vectors", options->vectors, "word2vec's text or binary form, or GloVe's")
      .value_name("FILE")
      .required();
  command.option("--pairs", options->pairs, "Two words and a score a line")
      .value_name("FILE")
      .required();
  command.option("--pos", options->pos, "The pairs' part of speech, if the vectors' keys have tags")
      .value_name("TAG");
  command.option("--top", options->top, "The n of spearman@n").range(1, 1'000'000);
  command.format_option(options->format);
  command.threads_option(options->runtime);
  command.action([options] { evaluate(*options); });
}

}  // namespace pds::cli
