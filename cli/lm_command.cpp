#include <memory>
#include <string>
#include <vector>

#include "base/io/line_reader.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "corpus/store/corpus_file.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/ngram/sentence_scores.hpp"

namespace pds::cli {
namespace {

constexpr const char* kModelHelp = "A file from 'pds lm train' or 'pds lm import'";

/// The arguments of a command that makes a model from one file.
struct MakeArguments {
  std::string input;
  std::string output;
  Runtime runtime;

  void add_options(Command& command) {
    command.option("-o,--output", output, "The model to write").required().value_name("MODEL");
    command.threads_option(runtime);
    command.memory_option(runtime);
  }

  /// An output that cannot be written fails before the work.
  void check_output() const {
    const std::filesystem::path source = input;
    check_replaceable(output, kLanguageModelKind, std::span(&source, 1));
    const AtomicFile trial(output);
  }

  void save(const LanguageModel& model) const {
    model.save(output);
    std::string sizes;
    for (int length = 1; length <= model.order(); ++length) {
      sizes +=
          fmt::format("{}{} {}-grams", length > 1 ? ", " : "", model.level(length).size(), length);
    }
    runtime.observer->note(fmt::format("{}: {} in {}", output, sizes, format_bytes(model.bytes())));
  }
};

void add_lm_train(Command command) {
  struct Arguments : MakeArguments {
    KneserNeySettings settings;
    std::string discount = settings.discount.to_string();
    std::string prune = settings.prune.to_string();
  };
  const auto arguments = std::make_shared<Arguments>();
  command.option("CORPUS", arguments->input, "A file from 'pds corpus prepare'").required();
  command.option("--order", arguments->settings.order, "Words in the longest n-grams")
      .range(1, kMaxOrder);
  command.option("--discount", arguments->discount, "single, modified, or a number such as 0.75")
      .value_name("RULE");
  command
      .option("--prune", arguments->prune,
              "none, berkeley, or the largest count to drop at each order, such as 0,0,1")
      .value_name("RULE");
  arguments->add_options(command);
  command.action([arguments] {
    arguments->settings.discount = DiscountRule::parse(arguments->discount);
    arguments->settings.prune = PruneRule::parse(arguments->prune);
    arguments->check_output();
    const Corpus corpus = load_corpus(arguments->input, arguments->runtime.threads);
    arguments->save(estimate_kneser_ney(corpus, arguments->settings, arguments->runtime));
  });
}

void add_import(Command command) {
  const auto arguments = std::make_shared<MakeArguments>();
  command.option("ARPA", arguments->input, "Plain or compressed; - is standard input").required();
  arguments->add_options(command);
  command.action([arguments] {
    arguments->check_output();
    arguments->save(read_arpa(arguments->input, arguments->runtime));
  });
}

void add_lm_export(Command command) {
  struct Arguments {
    std::string model;
    Runtime runtime;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.option("MODEL", arguments->model, kModelHelp).required();
  command.threads_option(arguments->runtime);
  command.action([arguments] {
    const Runtime& runtime = arguments->runtime;
    write_arpa(LanguageModel::load(arguments->model, runtime.threads), print, runtime);
  });
}

/// Answers all the lines that have come before it waits for more, so that it can hold a dialogue.
void print_scores(TextScorer& scorer, LineReader& input, TableFormat format) {
  TableWriter table({"log10", "tokens", "unknown"}, format, print);
  std::vector<std::string> lines;
  const auto answer = [&] {
    for (const SentenceScore& score : scorer.score(lines)) {
      table.add_row({score.log10_probability, score.tokens, score.unknown});
    }
    lines.clear();
    table.flush();
    flush_output();
  };
  for (std::string_view line; input.next(line);) {
    lines.emplace_back(line);
    if (!input.line_at_hand()) answer();
  }
  answer();
  table.finish();
}

void add_lm_score(Command command) {
  struct Arguments {
    std::string model;
    std::string text = "-";
    TableFormat format = TableFormat::kTable;
    Runtime runtime;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.option("MODEL", arguments->model, kModelHelp).required();
  command.option("TEXT", arguments->text, "Tokens, a sentence a line; - is standard input");
  command.format_option(arguments->format);
  command.threads_option(arguments->runtime);
  command.action([arguments] {
    const int threads = arguments->runtime.threads;
    TextScorer scorer(LanguageModel::load(arguments->model, threads), threads);
    LineReader input(arguments->text, "UTF-8", /*decompress=*/arguments->text != "-");
    print_scores(scorer, input, arguments->format);
  });
}

}  // namespace

void add_lm_commands(Command program) {
  Command lm = program.subcommand("lm", "Make and query n-gram language models");
  add_lm_train(lm.subcommand("train", "Estimate a Kneser-Ney model from a corpus"));
  add_import(lm.subcommand("import", "Store a model from an ARPA file"));
  add_lm_export(lm.subcommand("export", "Print a model as an ARPA file"));
  add_lm_score(lm.subcommand("score", "Print the log10 probability of each sentence"));
  add_fill_command(lm);
}

}  // namespace pds::cli
