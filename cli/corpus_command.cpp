#include <memory>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/corpus_options.hpp"
#include "corpus/store/corpus_file.hpp"

namespace pds::cli {
namespace {

void add_prepare(Command command) {
  struct Arguments {
    CorpusOptions corpus;
    std::string output;
    Runtime runtime;
  };
  const auto arguments = std::make_shared<Arguments>();
  arguments->corpus.add_to(command);
  command.option("-o,--output", arguments->output, "The corpus to write")
      .required()
      .value_name("FILE");
  command.threads_option(arguments->runtime);
  command.memory_option(arguments->runtime);
  command.action([arguments] {
    const Runtime& runtime = arguments->runtime;
    const CorpusSettings settings = arguments->corpus.settings();
    const auto files = expand_inputs(arguments->corpus.inputs());
    check_replaceable(arguments->output, kCorpusFile, files);
    // An output that cannot be written should fail now, not after the work.
    static_cast<void>(AtomicFile(arguments->output));
    const PreparedCorpus prepared = prepare_corpus(files, settings, runtime);
    save_corpus(prepared, arguments->output, fingerprint_inputs(files).value_or(0),
                runtime.threads);
    const Corpus& corpus = prepared.corpus;
    runtime.observer->note(
        fmt::format("{}: {} tokens in {} sentences, and a vocabulary of {} at --min-count {}{}",
                    arguments->output, corpus.word_count(), corpus.sentence_count(),
                    corpus.vocabulary().size() - kFirstWord, prepared.settings.min_count,
                    settings.min_count == 0 ? " (chosen for this size)" : ""));
  });
}

void add_corpus_export(Command command) {
  struct Arguments {
    std::string corpus;
    Runtime runtime;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.option("CORPUS", arguments->corpus, "A file from 'pds corpus prepare'").required();
  command.threads_option(arguments->runtime);
  command.action([arguments] {
    export_corpus(load_corpus(arguments->corpus, arguments->runtime.threads), print);
  });
}

}  // namespace

void add_corpus_commands(Command program) {
  Command corpus = program.subcommand("corpus", "Turn text into an encoded corpus, and back");
  add_prepare(corpus.subcommand("prepare", "Split, tag, lemmatise and encode text"));
  add_corpus_export(corpus.subcommand("export", "Print a corpus, a sentence a line, as lemma/POS"));
}

}  // namespace pds::cli
