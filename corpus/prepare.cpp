#include "corpus/prepare.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "corpus/draft.hpp"
#include "corpus/encoder.hpp"
#include "corpus/readers/batch_reader.hpp"

namespace pds {
namespace {

/// Keeps the work within Runtime::memory.
class MemoryPlan {
 public:
  explicit MemoryPlan(const Runtime& runtime) : limit_(runtime.memory), threads_(runtime.threads) {
    if (limit_ == 0) return;
    fixed_ = resident_memory() + kSharedBytes + threads_ * kBytesPerThread;
    check(0, 0, 1);
  }

  /// For each thread. Fewer only cost time.
  std::size_t cached_words() const { return cached_words(limit_); }

  /// Throws as soon as the part `done` of the input shows that the whole will not fit.
  void check(std::uint64_t text_bytes, std::uint64_t types, double done) const {
    if (limit_ == 0) return;
    const std::uint64_t held = fixed_ + types * kBytesPerType;
    const auto projected = static_cast<std::uint64_t>(static_cast<double>(text_bytes) / done);
    if (held + projected + cache_bytes(limit_) <= limit_) return;
    // By Heaps' law; an exponent of 0.6 is at the high end for running text.
    const auto all_types =
        static_cast<std::uint64_t>(static_cast<double>(types) / std::pow(done, 0.6));
    const std::uint64_t needed = (fixed_ + all_types * kBytesPerType + projected) / 4 * 5;
    throw Error(
        "preparing this corpus needs about {}, and --memory allows {}; allow more, or save "
        "some with --no-sources or fewer --threads",
        format_bytes(needed + cache_bytes(needed)), format_bytes(limit_));
  }

 private:
  static constexpr std::uint64_t kSharedBytes = 48 << 20;     // The tagger and the word lists.
  static constexpr std::uint64_t kBytesPerThread = 24 << 20;  // A batch, and a chunk of tokens.
  static constexpr std::uint64_t kBytesPerType = 200;
  static constexpr std::uint64_t kMostCachedWords = 1 << 20;  // Of all threads together.

  std::size_t cached_words(std::uint64_t limit) const {
    const std::uint64_t affordable =
        limit == 0 ? kMostCachedWords
                   : std::min(kMostCachedWords, limit / 8 / Encoder::kBytesPerCachedWord);
    return std::clamp<std::uint64_t>(affordable / threads_, Encoder::kFewestCachedWords,
                                     kMostCachedWords / 2);
  }
  std::uint64_t cache_bytes(std::uint64_t limit) const {
    return threads_ * cached_words(limit) * Encoder::kBytesPerCachedWord;
  }

  std::uint64_t limit_;
  std::uint64_t threads_;
  std::uint64_t fixed_ = 0;
};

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
        progress_(runtime, "preparing the corpus", reader_.total_bytes()) {}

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
    return draft_.finish(seen_, settings_, preprocessor_, runtime_);
  }

 private:
  struct Batch {
    std::vector<Passage> passages;
    std::size_t number = 0;
    std::uint64_t bytes_read = 0;  ///< Of all the input, up to its end.
  };

  bool read(Batch& batch) {
    batch = {};
    const std::scoped_lock lock(reading_);
    if (stopped_ || reader_failed_) return false;
    reader_failed_ = true;  // Until it returns.
    const std::uint64_t before = reader_.bytes_read();
    batch = {reader_.next(), batches_read_++, reader_.bytes_read()};
    reader_failed_ = false;
    progress_.advance(batch.bytes_read - before);
    return !batch.passages.empty();
  }

  void deliver(const Batch& batch, EncodedBatch encoded) {
    const std::scoped_lock lock(drafting_);
    early_.emplace(batch.number, std::move(encoded));
    while (!early_.empty() && early_.begin()->first == batches_drafted_) {
      draft_.append(early_.begin()->second);
      early_.erase(early_.begin());
      ++batches_drafted_;
    }
    const auto total = static_cast<double>(reader_.total_bytes());
    plan_.check(draft_.bytes(), seen_.tokens.size() + seen_.forms.size(),
                total > 0 ? static_cast<double>(batch.bytes_read) / total : 1);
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

  std::mutex drafting_;
  Draft draft_;
  std::map<std::size_t, EncodedBatch> early_;  ///< Batches that wait for an earlier one.
  std::size_t batches_drafted_ = 0;
};

}  // namespace

PreparedCorpus prepare_corpus(std::span<const std::filesystem::path> files,
                              const CorpusSettings& settings, const Runtime& runtime) {
  if (!settings.tagger.empty() && !(settings.tagging && is_raw_text(settings.format))) {
    throw UsageError(
        "a tagger is used only on raw text (the formats text and rcv1) with tagging on");
  }
  return Pipeline(files, settings, runtime).run();
}

}  // namespace pds
