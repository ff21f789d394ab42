#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "corpus/languages/tagger/training.hpp"
#include "corpus/languages/tagger/treebank.hpp"
#include "corpus/prepare/prepare.hpp"

namespace pds::cli {
namespace {

struct TreebankArguments {
  std::vector<std::string>& inputs;
  const std::string& encoding;
  const Runtime& runtime;

  explicit TreebankArguments(Command& command)
      : inputs(command.make<std::vector<std::string>>()),
        encoding(command.text("--encoding", "The encoding of the treebank", "NAME", "UTF-8")),
        runtime(command.threads_option()) {
    command.option("TREEBANK", inputs, "CoNLL-U files, folders or patterns").required();
  }
};

void add_train(Command command) {
  const TreebankArguments given(command);
  const auto& output = command.required("-o,--output", "The tagger to write", "FILE");
  auto& training = command.make<TaggerTraining>();
  command.option("--epochs", training.epochs, "Passes over the treebank").range(1, 1000);
  command.option("--seed", training.seed, "Seeds the order of the sentences");
  command.action([&, given] {
    const auto files = expand_inputs(given.inputs, given.runtime);
    check_replaceable(output, kTaggerFile, files);
    const Provenance provenance{fmt::format("epochs={} seed={}", training.epochs, training.seed),
                                fingerprint_inputs(files).value_or(0)};
    const auto sentences = read_treebank(files, given.encoding);
    const Tagger tagger = train_tagger(sentences, training, given.runtime);
    tagger.save(output, provenance);
    given.runtime.observer->note(fmt::format("{}: {} features from {} sentences", output,
                                             tagger.model().features.size(), sentences.size()));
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
  const TreebankArguments given(command);
  const auto& tagger =
      command.text("--tagger", "A tagger to test in place of the built-in one", "FILE");
  const TableFormat& format = command.format_option();
  command.action([&, given] {
    const Preprocessor preprocessor({.tagger = tagger});
    const auto sentences =
        read_treebank(expand_inputs(given.inputs, given.runtime), given.encoding);
    print_treebank_scores(score_on_treebank(preprocessor.tagger(), sentences), format);
  });
}

}  // namespace

void add_tagger_commands(Command program) {
  Command tagger = program.subcommand("tagger", "Train or test a part-of-speech tagger");
  add_train(tagger.subcommand("train", "Train a tagger on a treebank"));
  add_test(tagger.subcommand("test", "Score the tokeniser, tagger and lemmatiser on a treebank"));
}

}  // namespace pds::cli
