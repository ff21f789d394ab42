#include <memory>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "eval/pair_layout.hpp"
#include "experiments/report/report.hpp"
#include "experiments/vector_evaluation.hpp"

namespace pds::cli {
namespace {

struct EvalOptions {
  std::string vectors;
  std::string pairs;
  std::string pos;
  int top = PairsEvaluation().top;
  TableFormat format = TableFormat::kTable;
  Runtime runtime;
};

void evaluate(const EvalOptions& options) {
  if (options.vectors == "-" && options.pairs == "-") {
    throw UsageError("only one of --vectors and --pairs can be standard input");
  }
  const std::filesystem::path file = options.pairs;
  const PairsEvaluation pairs{file == "-" ? "pairs" : file.stem().string(), file,
                              parse_pos_cell(options.pos), options.top};
  if (!options.pos.empty() && !pairs.pos) {
    throw UsageError("--pos: '{}' is not a Universal POS tag, such as VERB or NOUN", options.pos);
  }
  const Results results = evaluate_vector_file(options.vectors, pairs, options.runtime);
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
