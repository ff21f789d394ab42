#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "corpus/prepare/draft.hpp"
#include "corpus/prepare/memory_plan.hpp"
#include "corpus/prepare/selection.hpp"

namespace pds {

/// Passages that follow one another, a few milliseconds' work.
struct PassageBatch {
  std::vector<Passage> passages;
  std::uint64_t bytes_read = 0;  ///< Of all the input, up to its end.
};

/// Turns batches of passages into a corpus. Threads take turns to read a batch and then to select
/// from it, encode batches side by side, and add them to the draft in the order in which they were
/// read.
class Pipeline {
 public:
  /// `settings` and `runtime` must outlive the pipeline.
  Pipeline(Selection selection, const InputSize& size, const CorpusSettings& settings,
           const Runtime& runtime);

  /// Takes batches until one is empty. `next` is called by one thread at a time.
  void drain(const std::function<PassageBatch()>& next);
  /// Of the raw text that was tagged as English for want of a language.
  const LanguageCensus& census() const { return census_; }
  PreparedCorpus finish();

 private:
  struct Work {
    PassageBatch batch;
    std::size_t number = 0;
    std::vector<bool> starts;  ///< Whether each passage is the first of its document.
    std::uint64_t selection_bytes = 0;
    EncodedBatch encoded;
  };

  bool take(const std::function<PassageBatch()>& next, Work& work);
  void deliver(Work work);

  const CorpusSettings& settings_;
  const Runtime& runtime_;
  MemoryPlan plan_;
  Preprocessor preprocessor_;
  SeenStrings seen_;
  std::vector<std::unique_ptr<Encoder>> encoders_;  ///< By thread.
  std::atomic<bool> stopped_ = false;

  std::mutex reading_;
  Progress progress_;
  std::uint64_t bytes_read_ = 0;
  std::size_t batches_read_ = 0;
  bool reader_failed_ = false;

  std::mutex selecting_;
  Selection selection_;
  bool selection_failed_ = false;

  std::mutex drafting_;
  Draft draft_{runtime_};
  LanguageCensus census_;
  std::vector<std::uint32_t> sentence_ends_;  ///< By document.
  std::map<std::size_t, Work> early_;         ///< Batches that wait for an earlier one.
  std::size_t batches_drafted_ = 0;
};

}  // namespace pds
