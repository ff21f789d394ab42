#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/settings/setting.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/corpus_options.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/prepare/check.hpp"
#include "corpus/store/corpus_file.hpp"
#include "thesaurus/corpus_info.hpp"

namespace pds::cli {
namespace {

void add_prepare(Command command) {
  auto& given = command.make<CorpusOptions>();
  given.add_to(command);
  const auto& output = command.required("-o,--output", "The corpus to write", "FILE");
  const Runtime& runtime = command.threads_and_memory_options();
  command.action([&] {
    const CorpusSettings settings = given.settings();
    const auto files = expand_inputs(given.inputs(), runtime);
    check_replaceable(output, kCorpusFile, files);
    // An output that cannot be written should fail now, not after the work.
    static_cast<void>(AtomicFile(output));
    const PreparedCorpus prepared = prepare_corpus(files, settings, runtime);
    save_corpus(prepared, output, fingerprint_collection(files, settings).value_or(0), runtime);
    const Corpus& corpus = prepared.corpus;
    runtime.observer->note(fmt::format(
        "{}: {} tokens in {} sentences, and a vocabulary of {} at --min-count {}{}", output,
        corpus.word_count(), corpus.sentence_count(), corpus.vocabulary().size() - kFirstWord,
        prepared.settings.min_count, settings.min_count == 0 ? " (chosen for this size)" : ""));
  });
}

void print_sample(const FormatSample& sample) {
  const auto counted = [](std::uint64_t count, const char* thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
  };
  const auto cut = [](const std::string& text, int most) {
    const std::string start = fmt::format("{:.{}}", text, most);
    return printable(start == text ? text : start + "...");
  };
  print(fmt::format("{}: {}, {}, {}\n  sentences:\n", sample.format, counted(sample.files, "file"),
                    counted(sample.documents, "document"), counted(sample.tokens, "token")));
  for (const auto& [file, line, text, page] : sample.sentences)
    print(fmt::format("    {}:{}: {}\n", printable(file), line, cut(text, 200)));
  print("  fields:\n");
  for (const auto& [name, value] : sample.fields)
    print(fmt::format("    {}: {}\n", cut(name, 60), cut(value, 60)));
  print(sample.suspicious.empty() ? "  no suspicious words\n" : "  suspicious words:\n");
  for (const auto& [word, count, reason, place] : sample.suspicious)
    print(fmt::format("  {:5}  {:<24} {} ({})\n", count, cut(word, 40), reason, printable(place)));
  print("\n");
}

void add_corpus_check(Command command) {
  auto& given = command.make<CorpusOptions>();
  given.add_to(command);
  const Runtime& runtime = command.threads_and_memory_options();
  command.action([&] {
    const InputCheck check =
        check_inputs(expand_inputs(given.inputs(), runtime), given.settings(), runtime);
    for (const FormatSample& sample : check.samples) print_sample(sample);
    if (check.unopened > 0)
      runtime.observer->note(fmt::format("{} more files were not opened", check.unopened));
    if (!check.errors.empty()) throw Error("{}", fmt::join(check.errors, "\n"));
    if (check.samples.empty())
      throw Error("the input holds no words; check the files and their format");
  });
}

void add_corpus_export(Command command) {
  const auto& corpus = command.required("CORPUS", "A file from 'pds corpus prepare'");
  const Runtime& runtime = command.threads_option();
  command.action([&] { export_corpus(load_corpus(corpus, runtime), print); });
}

/// Keeps the commonest values in their order, and sums up the others in a last one.
void shorten(std::vector<FieldValue>& values) {
  constexpr std::size_t kShown = 12;
  if (values.size() <= kShown) return;
  std::vector<FieldValue*> ranked;
  for (FieldValue& value : values) ranked.push_back(&value);
  std::ranges::stable_sort(ranked, std::greater(), &FieldValue::documents);
  const auto others = std::span(ranked).subspan(kShown - 1);
  const auto [first, last] = std::ranges::minmax(others);
  FieldValue rest{
      fmt::format("({} more, from {:.18} to {:.18})", others.size(), first->value, last->value)};
  for (FieldValue* value : others) {
    rest.documents += std::exchange(value->documents, 0);
    rest.tokens += value->tokens;
  }
  std::erase_if(values, [](const FieldValue& value) { return value.documents == 0; });
  values.push_back(rest);
}

void print_corpus_info(CorpusInfo info, const std::string& only, TableFormat format) {
  if (!only.empty()) {
    std::vector<std::string> names;
    for (const CorpusField& field : info.fields) names.push_back(field.name);
    std::erase_if(info.fields, [&](const CorpusField& field) {
      return field_key(field.name) != field_key(only);
    });
    if (info.fields.empty()) throw UsageError("--field: {}", unknown_name("field", only, names));
  }
  const bool for_people = format == TableFormat::kTable;
  if (for_people) {
    print(fmt::format("{} document{}, {} sentences, {} tokens\n", info.documents,
                      info.documents == 1 ? "" : "s", info.sentences, info.tokens));
    if (info.fields.empty()) return;
    print("\n");
  }
  TableWriter table({"field", "value", "documents", "tokens"}, format, print);
  if (!for_people) table.add_row({{}, {}, cell_of(info.documents), cell_of(info.tokens)});
  for (auto& [name, values] : info.fields) {
    const bool brief = for_people && only.empty();
    if (brief) shorten(values);
    for (const auto& [value, documents, tokens] : values) {
      const std::string start = fmt::format("{:.60}", value);
      table.add_row({name, brief && start != value ? start + "..." : value, cell_of(documents),
                     cell_of(tokens)});
    }
  }
  table.finish();
}

void add_corpus_info(Command command) {
  const auto& corpus =
      command.required("CORPUS", "A file from 'pds corpus prepare', or a thesaurus");
  const auto& field = command.text("--field", "Show just this field, with all its values", "NAME");
  const TableFormat& format = command.format_option();
  const Runtime& runtime = command.threads_option();
  command.action([&] { print_corpus_info(corpus_info(corpus, runtime), field, format); });
}

}  // namespace

void add_corpus_commands(Command program) {
  Command corpus = program.subcommand("corpus", "Turn text into an encoded corpus, and back");
  add_corpus_check(
      corpus.subcommand("check", "Show what a sample of each kind of file is read as"));
  add_prepare(corpus.subcommand("prepare", "Split, tag, lemmatise and encode text"));
  add_corpus_info(corpus.subcommand("info", "Show a corpus's size, and its documents' fields"));
  add_corpus_export(corpus.subcommand("export", "Print a corpus, a sentence a line, as lemma/POS"));
}

}  // namespace pds::cli
