#include <algorithm>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/tagger/language_training.hpp"
#include "corpus/languages/tagger/scoring.hpp"
#include "corpus/prepare/prepare.hpp"

namespace pds::cli {
namespace {

struct TreebankArguments {
  std::vector<std::string>& inputs;
  const std::string& encoding;
  const std::string& language;
  const Runtime& runtime;

  explicit TreebankArguments(Command& command)
      : inputs(command.make<std::vector<std::string>>()),
        encoding(command.text("--encoding", "The encoding of the treebank", "NAME", "UTF-8")),
        language(command.text(
            "--language",
            "Its language, such as de, if its files are not named as de_gsd-ud-train.conllu is",
            "CODE")),
        runtime(command.threads_option()) {
    command.option("TREEBANK", inputs, "CoNLL-U files, folders or patterns").required();
  }

  /// The one given, or else the one in the first file's name. Empty if neither tells.
  std::string code(std::span<const std::filesystem::path> files) const {
    if (!language.empty()) return plain_language(language).code();
    const std::string name = files.empty() ? "" : files.front().filename().string();
    if (name.find("-ud-") == std::string::npos) return "";
    try {
      return plain_language(name.substr(0, name.find('_'))).code();
    } catch (const UsageError&) {
      return "";
    }
  }
};

void add_train(Command command) {
  const TreebankArguments given(command);
  const auto& output = command.required("-o,--output", "The tagger to write", "FILE");
  auto& lists = command.make<std::vector<std::string>>();
  command
      .option("--words", lists,
              "Words that the treebank lacks: lines of a lemma, its tag and its forms")
      .value_name("FILE");
  auto& training = command.make<TaggerTraining>();
  command.option("--epochs", training.epochs, "Passes over the treebank").range(1, 1000);
  command.option("--seed", training.seed, "Seeds the order of the sentences");
  command.action([&, given] {
    const auto files = expand_inputs(given.inputs, given.runtime);
    const std::vector<std::filesystem::path> word_files(lists.begin(), lists.end());
    std::vector<std::filesystem::path> inputs = files;
    inputs.insert(inputs.end(), word_files.begin(), word_files.end());
    check_replaceable(output, kTaggerFile, inputs);
    const std::string code = given.code(files);
    const auto sentences = read_treebank(files, given.encoding);
    const ListedWords listed = read_listed_words(word_files, given.encoding);
    ContainerWriter writer(output, kTaggerFile,
                           {fmt::format("epochs={} seed={}", training.epochs, training.seed),
                            fingerprint_inputs(inputs).value_or(0)});
    train_language(sentences, listed, code, training, writer, given.runtime);
    writer.commit();
    const Preprocessor trained({.tagger = output});
    given.runtime.observer->note(fmt::format(
        "{}: the language '{}', with {} features from {} sentences", output,
        trained.language().code(), trained.tagger().model().features.size(), sentences.size()));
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
  add("lemma_f1", scores.lemmatized_tokens);
  add("written_token_f1", scores.written_tokens);
  if (scores.particles.expected > 0) add("particle_f1", scores.particles);
  table.finish();
}

void add_test(Command command) {
  const TreebankArguments given(command);
  const auto& tagger =
      command.text("--tagger", "A tagger to test in place of the built-in one", "FILE");
  const auto& answers = command.text(
      "--answers", "Score this CoNLL-U, which another program made of the same text", "FILE");
  const TableFormat& format = command.format_option();
  command.action([&, given] {
    const auto files = expand_inputs(given.inputs, given.runtime);
    const std::string code = given.code(files);
    if (!answers.empty()) {
      const std::vector<std::filesystem::path> answer_file = {answers};
      return print_treebank_scores(
          score_answers(read_treebank(answer_file, given.encoding),
                        read_treebank(files, given.encoding), language_of(code)),
          format);
    }
    const Preprocessor preprocessor(
        {.tagger = tagger, .language = tagger.empty() ? code : given.language});
    print_treebank_scores(score_on_treebank(preprocessor, read_treebank(files, given.encoding)),
                          format);
  });
}

}  // namespace

void add_tagger_commands(Command program) {
  Command tagger = program.subcommand("tagger", "Learn a language from a treebank, or test one");
  add_train(tagger.subcommand("train", "Learn words, tags and lemmas from a treebank"));
  add_test(tagger.subcommand("test", "Score the tokeniser, tagger and lemmatiser on a treebank"));
}

}  // namespace pds::cli
