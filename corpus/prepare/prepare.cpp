#include "corpus/prepare/prepare.hpp"

#include <deque>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/prepare/pipeline.hpp"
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

}  // namespace

PreparedCorpus prepare_corpus(std::span<const std::filesystem::path> files,
                              const CorpusSettings& settings, const Runtime& runtime) {
  check_settings(settings, *runtime.observer);
  BatchReader reader(files, settings, *runtime.observer);
  Catalog catalog(files, settings, runtime);
  reader.pass_over(catalog.tables());
  Pipeline pipeline(std::move(catalog), size_of(files, reader.total_bytes()), settings, runtime);
  pipeline.drain([&] { return PassageBatch{reader.next(), reader.bytes_read()}; });
  return pipeline.finish();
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
  Pipeline pipeline({}, {}, settings, runtime);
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
  return pipeline.finish();
}

}  // namespace pds
