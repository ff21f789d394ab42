#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/io/line_reader.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "corpus/store/corpus_file.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/ngram/dense_conversion.hpp"
#include "lm/ngram/sentence_scores.hpp"
#include "lm/ngram/stored_model.hpp"
#include "lm/ngram/text_state.hpp"

namespace pds::cli {
namespace {

constexpr const char* kModelHelp = "A file from 'pds lm train' or 'pds lm import'";

/// The arguments of a command that makes a model from one file.
struct MakeArguments {
  const std::string& input;
  const std::string& output;
  const std::string& bits;
  std::string& layout;
  const Runtime& runtime;

  MakeArguments(Command& command, const std::string& source)
      : input(source),
        output(command.required("-o,--output", "The model to write", "MODEL")),
        bits(command.text("--bits",
                          "Round probabilities and back-offs to so many bits, which is lossy", "N",
                          "exact")),
        layout(command.make<std::string>()),
        runtime(command.threads_and_memory_options()) {
    command
        .option("--layout", layout,
                "plain, the default without --bits, is faster; dense is smaller")
        .choices({"dense", "plain"});
  }

  std::optional<int> value_bits() const {
    if (bits == "exact") return std::nullopt;
    const auto number = parse_number<int>(bits);
    if (!number || *number < kFewestValueBits || *number > kMostValueBits) {
      throw UsageError("--bits takes a number from {} to {}, or exact, not '{}'", kFewestValueBits,
                       kMostValueBits, bits);
    }
    return number;
  }

  bool is_dense() const { return layout == "dense" || value_bits(); }

  /// An output that cannot be written fails before the work.
  void check_output() const {
    if (value_bits() && layout == "plain") {
      throw UsageError("the plain layout stores exact values; leave out --bits or --layout");
    }
    const std::filesystem::path source = input;
    check_replaceable(output, kLanguageModelKind, std::span(&source, 1));
    const AtomicFile trial(output);
  }

  void save(LanguageModel model) const {
    if (is_dense()) {
      write(pack_densely(std::move(model), value_bits(), runtime));
    } else {
      write(model);
    }
  }

  template <class Model>
  void write(const Model& model) const {
    model.save(output);
    std::string sizes;
    for (int length = 1; length <= model.order(); ++length) {
      sizes +=
          fmt::format("{}{} {}-grams", length > 1 ? ", " : "", model.level(length).size(), length);
    }
    runtime.observer->note(fmt::format("{}: {} in {}", output, sizes, format_bytes(model.bytes())));
  }
};

void require_room_to_train(const MakeArguments& arguments, const KneserNeySettings& settings) {
  const Vocabulary vocabulary = Vocabulary::read(Container(arguments.input, kCorpusFile));
  const KneserNeyMemory forecast = forecast_kneser_ney_memory(vocabulary, settings);
  // Each order has a few arrays that may be too small to spill.
  const std::uint64_t unspilled =
      std::min<std::uint64_t>(forecast.peak, 2 * kLeastBigBlock * settings.order);
  const std::uint64_t to_count = vocabulary.total() * sizeof(WordId) + forecast.least + unspilled;
  const std::uint64_t to_pack =
      arguments.is_dense() ? forecast.model + 4 * sizeof(NodeId) * forecast.in_largest_level : 0;
  const std::string work = fmt::format("a language model of order {}", settings.order);
  require_memory(
      work, std::max(to_count, to_pack),
      to_pack > to_count ? "store it with --layout plain and no --bits" : "use a smaller corpus");
  require_scratch(work, forecast.peak);
}

void add_lm_train(Command command) {
  const auto& corpus = command.required("CORPUS", "A file from 'pds corpus prepare'");
  auto& settings = command.make<KneserNeySettings>();
  command.option("--order", settings.order, "Words in the longest n-grams").range(1, kMaxOrder);
  const auto& discount = command.text("--discount", "single, modified, or a number such as 0.75",
                                      "RULE", settings.discount.to_string());
  const auto& prune = command.text(
      "--prune", "none, berkeley, or the largest count to drop at each order, such as 0,0,1",
      "RULE", settings.prune.to_string());
  command.action([&, given = MakeArguments(command, corpus)] {
    settings.discount = DiscountRule::parse(discount);
    settings.prune = PruneRule::parse(prune);
    given.check_output();
    require_room_to_train(given, settings);
    // The corpus is let go before the model is packed.
    LanguageModel model =
        estimate_kneser_ney(load_corpus(corpus, given.runtime), settings, given.runtime);
    given.save(std::move(model));
  });
}

void add_import(Command command) {
  const auto& arpa = command.required("ARPA", "Plain or compressed; - is standard input");
  command.action([given = MakeArguments(command, arpa)] {
    given.check_output();
    given.save(read_arpa(given.input, given.runtime));
  });
}

void add_lm_export(Command command) {
  const auto& model = command.required("MODEL", kModelHelp);
  const Runtime& runtime = command.threads_option();
  command.action(
      [&] { write_arpa(StoredModel(model, runtime.threads).plain(runtime), print, runtime); });
}

void print_levels(const StoredModel& stored, TableFormat format) {
  const DenseModel* dense = stored.dense();
  const std::optional<int> bits = dense != nullptr ? dense->bits() : std::nullopt;
  TableWriter table({"order", "ngrams", "bytes", "layout", "values"}, format, print);
  stored.visit([&](const auto& model) {
    for (int length = 1; length <= model.order(); ++length) {
      table.add_row({std::int64_t{length}, std::int64_t{model.level(length).size()},
                     static_cast<std::int64_t>(model.level(length).bytes()),
                     std::string(dense != nullptr ? "dense" : "plain"),
                     bits && length > 1 ? fmt::format("lossy, {} bits", *bits) : "exact"});
    }
    table.finish();
    flush_output();
    console_observer().note(
        fmt::format("{} model of {} n-grams in {}, or {:.2f} bytes each ({})",
                    bits ? "a lossy" : "an exact", model.ngram_count(), format_bytes(model.bytes()),
                    static_cast<double>(model.bytes()) / static_cast<double>(model.ngram_count()),
                    model.provenance().settings));
  });
}

void add_lm_info(Command command) {
  const auto& model = command.required("MODEL", kModelHelp);
  const TableFormat& format = command.format_option();
  command.action([&] { print_levels(StoredModel(model), format); });
}

/// Answers all the lines that have come before it waits for more, so that it can hold a dialogue.
UnknownShare print_scores(TextScorer& scorer, LineReader& input, TableFormat format) {
  TableWriter table({"log10", "tokens", "unknown"}, format, print);
  std::vector<std::string> lines;
  UnknownShare share;
  const auto answer = [&] {
    for (const SentenceScore& score : scorer.score(lines)) {
      table.add_row({score.log10_probability, score.tokens, score.unknown});
      share.words += std::max<std::int64_t>(score.tokens - 1, 0);
      share.unknown += score.unknown;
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
  return share;
}

void add_lm_score(Command command) {
  const auto& model = command.required("MODEL", kModelHelp);
  const auto& text =
      command.text("TEXT", "Tokens, a sentence a line; - is standard input", "TEXT", "-");
  const TableFormat& format = command.format_option();
  const int& threads = command.threads_option().threads;
  command.action([&] {
    const StoredModel stored(model, threads);
    TextScorer scorer(stored, threads);
    LineReader input(text, "UTF-8", /*decompress=*/text != "-");
    const UnknownShare share = print_scores(scorer, input, format);
    if (share.is_nearly_all()) console_observer().warning(share.warning(stored.vocabulary()));
  });
}

}  // namespace

void add_lm_commands(Command program) {
  Command lm = program.subcommand("lm", "Make and query n-gram language models");
  add_lm_train(lm.subcommand("train", "Estimate a Kneser-Ney model from a corpus"));
  add_import(lm.subcommand("import", "Store a model from an ARPA file"));
  add_lm_info(lm.subcommand("info", "Show the size of each order, and whether a model is lossy"));
  add_lm_export(lm.subcommand("export", "Print a model as an ARPA file"));
  add_lm_score(lm.subcommand("score", "Print the log10 probability of each sentence"));
  add_fill_command(lm);
}

}  // namespace pds::cli
