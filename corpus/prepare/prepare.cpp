#include "corpus/prepare/prepare.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "corpus/path_fields.hpp"
#include "corpus/prepare/draft.hpp"
#include "corpus/prepare/encoder.hpp"
#include "corpus/prepare/memory_plan.hpp"
#include "corpus/readers/batch_reader.hpp"

namespace pds {
namespace {

/// Threads take turns to read a batch, encode batches side by side, and add them to the draft in
/// the order in which they were read.
class Pipeline {
 public:
  Pipeline(std::span<const std::filesystem::path> files, const CorpusSettings& settings,
           const Runtime& runtime)
      : settings_(settings),
        runtime_(runtime),
        preprocessor_(settings),
        plan_(runtime),
        reader_(files, settings, *runtime.observer),
        progress_(runtime, "preparing the corpus", reader_.total_bytes()),
        paths_(std::vector<std::string>(files.begin(), files.end())) {}

  PreparedCorpus run() {
    parallel_for(runtime_.threads, runtime_.threads, [&](std::size_t /*index*/, int /*worker*/) {
      std::unique_ptr<Encoder> encoder;
      try {
        for (Batch batch; read(batch);) {
          if (!encoder)
            encoder = Encoder::make(settings_, preprocessor_, seen_, plan_.cached_words());
          deliver(batch, encoder->encode(batch.passages));
        }
      } catch (...) {
        stopped_ = true;
        throw;
      }
    });
    PreparedCorpus prepared = draft_.finish(seen_, settings_, preprocessor_, runtime_);
    prepared.documents = documents_.finish(std::move(sentence_ends_));
    return prepared;
  }

 private:
  struct Batch {
    std::vector<Passage> passages;
    std::vector<bool> starts;  ///< Whether each passage is the first of its document.
    std::size_t number = 0;
    std::uint64_t bytes_read = 0;  ///< Of all the input, up to its end.
  };

  bool read(Batch& batch) {
    batch = {};
    const std::scoped_lock lock(reading_);
    if (stopped_ || reader_failed_) return false;
    reader_failed_ = true;  // Until it returns.
    const std::uint64_t before = reader_.bytes_read();
    batch = {reader_.next(), {}, batches_read_++, reader_.bytes_read()};
    for (const Passage& passage : batch.passages) {
      batch.starts.push_back(passage.document != document_);
      if (passage.document == document_) continue;
      document_ = passage.document;
      Fields fields = document_->fields;
      for (auto& field : paths_.of(document_->file)) fields.push_back(std::move(field));
      documents_.add(document_->file, document_->line, fields);
    }
    reader_failed_ = false;
    progress_.advance(batch.bytes_read - before);
    return !batch.passages.empty();
  }

  void deliver(const Batch& batch, EncodedBatch encoded) {
    const std::scoped_lock lock(drafting_);
    early_.emplace(batch.number, std::pair(std::move(encoded), batch.starts));
    while (!early_.empty() && early_.begin()->first == batches_drafted_) {
      const auto& [next, starts] = early_.begin()->second;
      draft_.append(next);
      for (std::size_t passage = 0; passage < starts.size(); ++passage) {
        if (starts[passage])
          sentence_ends_.push_back(sentence_ends_.empty() ? 0 : sentence_ends_.back());
        sentence_ends_.back() += next.sentences[passage];
      }
      early_.erase(early_.begin());
      ++batches_drafted_;
    }
    plan_.check({draft_.bytes(), seen_.tokens.size() + seen_.forms.size()}, batch.bytes_read,
                reader_.total_bytes());
  }

  const CorpusSettings& settings_;
  const Runtime& runtime_;
  Preprocessor preprocessor_;
  MemoryPlan plan_;
  SeenStrings seen_;
  std::atomic<bool> stopped_ = false;

  std::mutex reading_;
  BatchReader reader_;
  Progress progress_;
  std::size_t batches_read_ = 0;
  bool reader_failed_ = false;
  PathFields paths_;
  std::shared_ptr<const Document> document_;
  DocumentsBuilder documents_;

  std::mutex drafting_;
  Draft draft_;
  std::vector<std::uint32_t> sentence_ends_;
  /// Batches that wait for an earlier one.
  std::map<std::size_t, std::pair<EncodedBatch, std::vector<bool>>> early_;
  std::size_t batches_drafted_ = 0;
};

}  // namespace

PreparedCorpus prepare_corpus(std::span<const std::filesystem::path> files,
                              const CorpusSettings& settings, const Runtime& runtime) {
  if (!settings.tagger.empty() && !(settings.tagging && is_raw_text(settings.format))) {
    throw UsageError(
        "a tagger is used only on raw text (the formats text and rcv1) with tagging on");
  }
  if (settings.format == InputFormat::kRcv1 && to_lower(settings.encoding) != "utf-8") {
    throw UsageError("an RCV1 story declares its own encoding; leave out --encoding");
  }
  if (settings.format == InputFormat::kTokens && !settings.tagging) {
    runtime.observer->warning(
        "--no-tagging does nothing here: in this format, tokens stand as they are");
  }
  return Pipeline(files, settings, runtime).run();
}

}  // namespace pds
