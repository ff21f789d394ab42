#include <memory>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "corpus/languages/tagger/training.hpp"
#include "corpus/languages/tagger/treebank.hpp"
#include "corpus/prepare/prepare.hpp"

namespace pds::cli {
namespace {

struct TreebankArguments {
  std::vector<std::string> inputs;
  std::string encoding = "UTF-8";
  Runtime runtime;

  void add_to(Command& command) {
    command.option("TREEBANK", inputs, "CoNLL-U files, folders or patterns").required();
    command.option("--encoding", encoding, "The encoding of the treebank").value_name("NAME");
    command.threads_option(runtime);
  }
};

void add_train(Command command) {
  struct Arguments : TreebankArguments {
    std::string output;
    TaggerTraining training;
  };
  const auto arguments = std::make_shared<Arguments>();
  arguments->add_to(command);
  command.option("-o,--output", arguments->output, "The tagger to write")
      .required()
      .value_name("FILE");
  command.option("--epochs", arguments->training.epochs, "Passes over the treebank").range(1, 1000);
  command.option("--seed", arguments->training.seed, "Seeds the order of the sentences");
  command.action([arguments] {
    const auto files = expand_inputs(arguments->inputs, arguments->runtime);
    check_replaceable(arguments->output, kTaggerFile, files);
    const TaggerTraining& training = arguments->training;
    const Provenance provenance{fmt::format("epochs={} seed={}", training.epochs, training.seed),
                                fingerprint_inputs(files).value_or(0)};
    const auto sentences = read_treebank(files, arguments->encoding);
    const Tagger tagger = train_tagger(sentences, training, arguments->runtime);
    tagger.save(arguments->output, provenance);
    arguments->runtime.observer->note(fmt::format("{}: {} features from {} sentences",
                                                  arguments->output, tagger.model().features.size(),
                                                  sentences.size()));
  });
}

void print_treebank_scores(const TreebankScores& scores, TableFormat format) {
  TableWriter table({"metric", "value", "n"}, format, print);
  const auto add = [&](const std::string& metric, const Agreement& agreement) {
    table.add_row({metric, agreement.expected > 0 ? TableCell(agreement.f1()) : TableCell(),
                   static_cast<std::int64_t>(agreement.expected)});
  };
  add("upos_accuracy", scores.tags);
  add("lemma_accuracy", scores.lemmas);
  add("token_f1", scores.tokens);
  add("sentence_f1", scores.sentences);
  add("upos_f1", scores.tagged_tokens);
  table.finish();
}

void add_test(Command command) {
  struct Arguments : TreebankArguments {
    std::string tagger;
    TableFormat format = TableFormat::kTable;
  };
  const auto arguments = std::make_shared<Arguments>();
  arguments->add_to(command);
  command.option("--tagger", arguments->tagger, "A tagger to test in place of the built-in one")
      .value_name("FILE");
  command.format_option(arguments->format);
  command.action([arguments] {
    const Preprocessor preprocessor({.tagger = arguments->tagger});
    const auto sentences =
        read_treebank(expand_inputs(arguments->inputs, arguments->runtime), arguments->encoding);
    print_treebank_scores(score_on_treebank(preprocessor.tagger(), sentences), arguments->format);
  });
}

}  // namespace

void add_tagger_commands(Command program) {
  Command tagger = program.subcommand("tagger", "Train or test a part-of-speech tagger");
  add_train(tagger.subcommand("train", "Train a tagger on a treebank"));
  add_test(tagger.subcommand("test", "Score the tokeniser, tagger and lemmatiser on a treebank"));
}

}  // namespace pds::cli
