#include "corpus/prepare/prepare.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <mutex>
#include <set>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/recognition.hpp"
#include "corpus/prepare/pipeline.hpp"
#include "corpus/prepare/text_share.hpp"
#include "corpus/readers/batch_reader.hpp"
#include "corpus/readers/registry.hpp"

namespace pds {
namespace {

void check_settings(const CorpusSettings& settings, Observer& observer) {
  if (!settings.tagger.empty() && !(settings.tagging && is_raw_text(settings.format))) {
    throw UsageError(
        "a tagger is used only with tagging on, and on text that is not yet split into words");
  }
  if (settings.format == InputFormat::kRcv1 && to_lower(settings.encoding) != "utf-8") {
    throw UsageError("an RCV1 story declares its own encoding; leave out --encoding");
  }
  if (settings.format == InputFormat::kTokens && !settings.tagging) {
    observer.warning("--no-tagging does nothing here: in this format, tokens stand as they are");
  }
}

InputSize size_of(std::span<const std::filesystem::path> files, std::uint64_t stored) {
  constexpr std::uint64_t kUsualCompression = 4;
  const bool packed = std::ranges::any_of(files, [](const std::filesystem::path& file) {
    return is_any_of(file.extension().native(), {".gz", ".tgz", ".bz2", ".xz", ".zst", ".zip"});
  });
  return {stored, packed ? stored * kUsualCompression : stored};
}

/// Passes each message on once, however often the input is read.
class OnceObserver final : public Observer {
 public:
  explicit OnceObserver(Observer& next) : next_(next) {}

  void progress(std::string_view stage, std::uint64_t done, std::uint64_t total) override {
    next_.progress(stage, done, total);
  }
  void note(std::string_view message) override {
    if (is_new(message)) next_.note(message);
  }
  void warning(std::string_view message) override {
    if (is_new(message)) next_.warning(message);
  }

 private:
  bool is_new(std::string_view message) {
    const std::scoped_lock lock(mutex_);
    return said_.emplace(message).second;
  }

  Observer& next_;
  std::mutex mutex_;
  std::set<std::string> said_;
};

/// Throws if the first document of the largest file does not fit in memory.
void try_largest_file(std::span<const std::filesystem::path> files,
                      const CorpusSettings& settings) {
  const auto size_if_regular = [](const std::filesystem::path& file) {
    return is_regular_file(file) ? file_size(file) : 0;
  };
  const auto largest = std::ranges::max_element(files, {}, size_if_regular);
  if (largest == files.end() || size_if_regular(*largest) == 0) return;
  try {
    BatchReader({&*largest, 1}, settings, silent_observer()).next();
  } catch (const OverBudget&) {
    throw;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next run will tell of it.
  }
}

/// Reads the input as often as need be. Each time `start` gets the new pipeline and the number of
/// earlier readings, and at the end `finish` gets it.
void read_files(std::span<const std::filesystem::path> files, const CorpusSettings& settings,
                const Runtime& runtime, const std::function<void(Pipeline&, int reading)>& start,
                const std::function<void(Pipeline&)>& finish) {
  check_settings(settings, *runtime.observer);
  OnceObserver observer(*runtime.observer);
  Runtime observed = runtime;
  observed.observer = &observer;
  const auto is_rereadable = [&] {
    return std::ranges::none_of(files, is_read_only_once) && !is_read_only_once(settings.metadata);
  };
  // Only the whole input tells which language prevails, and the types of the fields. If
  // they are not what was assumed, it is read again.
  std::vector<bool> chosen;
  std::string date_notation;
  std::string language;
  for (int reading = 0;; ++reading) {
    BatchReader reader(files, settings, observer);
    Catalog catalog(files, settings, observed, date_notation);
    reader.pass_over(catalog.tables());
    Pipeline pipeline({std::move(catalog), settings, chosen}, size_of(files, reader.total_bytes()),
                      settings, observed, language);
    start(pipeline, reading);
    pipeline.drain([&] { return PassageBatch{reader.next(), reader.bytes_read()}; });
    if (const std::string code = pipeline.flush(); !code.empty() && is_rereadable()) {
      observer.note(fmt::format("reading again, since most of the text is in {}, unlike its start",
                                language_name(code)));
      language = code;
      continue;
    }
    try {
      return finish(pipeline);
    } catch (Misjudged& misjudged) {
      if (!is_rereadable() || !chosen.empty()) throw;
      observer.note("reading again, now that the types of the fields are known");
      chosen = std::move(misjudged.chosen);
      if (chosen.empty()) date_notation = misjudged.date_notation;
      language.clear();
    }
  }
}

PreparedCorpus prepare_files(std::span<const std::filesystem::path> files,
                             const CorpusSettings& settings, const Runtime& runtime,
                             const std::function<void(Pipeline&, int reading)>& start) {
  std::optional<PreparedCorpus> prepared;
  read_files(files, settings, runtime, start,
             [&](Pipeline& pipeline) { prepared.emplace(pipeline.finish()); });
  return std::move(prepared.value());
}

EncodedBatch left_out_batch(std::size_t passages) {
  return {.sentences = std::vector<std::uint32_t>(passages)};
}

}  // namespace

PreparedCorpus prepare_corpus(std::span<const std::filesystem::path> files,
                              const CorpusSettings& settings, const Runtime& runtime) {
  try {
    return prepare_files(files, settings, runtime, [](Pipeline&, int) {});
  } catch (const OverBudget&) {
    // The amount that the refusal names must also do for a document that was not reached.
    try_largest_file(files, settings);
    throw;
  }
}

TextShare prepare_share(std::span<const std::filesystem::path> files,
                        const CorpusSettings& settings, int share, int shares,
                        const Runtime& runtime) {
  TextShare result;
  std::mutex mutex;
  const auto detour = [&](std::size_t number, std::size_t passages, const auto& encode) {
    if (static_cast<int>(number % shares) == share) {
      const EncodedBatch batch = encode();
      const std::scoped_lock lock(mutex);
      result.add(number / shares, batch);
    }
    return left_out_batch(passages);
  };
  read_files(
      files, settings, runtime,
      [&](Pipeline& pipeline, int reading) {
        result = TextShare(reading);
        pipeline.set_detour(detour);
      },
      [&](Pipeline& pipeline) {
        pipeline.finish_documents();
        result.add_strings(pipeline.seen());
      });
  return result;
}

PreparedCorpus prepare_from_shares(std::span<const std::filesystem::path> files,
                                   const CorpusSettings& settings,
                                   std::span<const Container> shares, const Runtime& runtime) {
  std::vector<StoredTextShare> stored;
  return prepare_files(files, settings, runtime, [&](Pipeline& pipeline, int reading) {
    // The readings before the shares' last need no words to show that they were mistaken.
    stored.clear();
    for (const Container& file : shares) {
      if (StoredTextShare::reading_of(file) == reading)
        stored.emplace_back(file, pipeline.seen(), settings.keep_sources);
    }
    pipeline.set_detour([&](std::size_t number, std::size_t passages, const auto& /*encode*/) {
      return stored.empty() ? left_out_batch(passages)
                            : stored[number % stored.size()].batch(number / stored.size());
    });
  });
}

PreparedCorpus prepare_records(const ByteStream& json_lines, const CorpusSettings& settings,
                               const Runtime& runtime) {
  const bool is_text =
      settings.format == InputFormat::kAuto || settings.format == InputFormat::kText;
  if (!is_text || to_lower(settings.encoding) != "utf-8" || !settings.metadata.empty() ||
      !settings.path_pattern.empty()) {
    throw UsageError(
        "input_format, encoding, metadata and path_pattern are about files; leave them out for "
        "documents");
  }
  check_settings(settings, *runtime.observer);
  Pipeline pipeline({{}, settings}, {}, settings, runtime);
  ByteSource bytes("documents", json_lines);
  Remarks remarks(*runtime.observer);
  InputFile input{bytes, settings, remarks, "jsonl", true};
  input.format = InputFormat::kJsonLines;
  const std::unique_ptr<PassageReader> reader = format_entry(input.format).open(input);

  // This thread reads some batches for each thread, and then all of them encode those.
  constexpr std::size_t kBatchesPerThread = 8;
  for (bool more = true; more;) {
    std::deque<PassageBatch> batches;
    while (more && batches.size() < kBatchesPerThread * runtime.threads) {
      batches.push_back(
          {read_batch([&](Passage& passage) { return more = reader->next(passage); })});
    }
    pipeline.drain([&] {
      if (batches.empty()) return PassageBatch();
      PassageBatch first = std::move(batches.front());
      batches.pop_front();
      return first;
    });
  }
  remarks.finish();
  pipeline.flush();
  return pipeline.finish();
}

}  // namespace pds
