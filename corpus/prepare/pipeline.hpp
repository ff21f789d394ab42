#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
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
/// read. Unless the language is given, the first batches wait until they have shown it.
class Pipeline {
 public:
  /// `runtime` must outlive the pipeline. `language` is what an earlier reading found, if any.
  Pipeline(Selection selection, const InputSize& size, CorpusSettings settings,
           const Runtime& runtime, const std::string& language = "");

  /// Gives what the draft gets for the batch with a number, which `encode` would encode. Several
  /// threads call it at once. No tokens, with no sentences for any passage, leave the batch out.
  using Detour = std::function<EncodedBatch(std::size_t number, std::size_t passages,
                                            const std::function<EncodedBatch()>& encode)>;
  /// Before the first batch, if other processes encode too.
  void set_detour(Detour detour) { detour_ = std::move(detour); }
  SeenStrings& seen() { return seen_; }

  /// Takes batches until one is empty. `next` is called by one thread at a time.
  void drain(const std::function<PassageBatch()>& next);
  /// After the last batch: encodes what still waits. Gives the language of most of the text if that
  /// is not the one which its start showed, and else nothing.
  std::string flush();
  /// After that. Throws Misjudged if the input must be read again.
  Documents finish_documents();
  /// The same and the rest, in its place.
  PreparedCorpus finish();

 private:
  struct Work {
    PassageBatch batch;
    std::size_t number = 0;
    std::vector<Selection::Taken> taken;  ///< By passage.
    std::uint64_t selection_bytes = 0;
    EncodedBatch encoded;
  };

  bool take(const std::function<PassageBatch()>& next, Work& work);
  bool read(const std::function<PassageBatch()>& next, Work& work);
  EncodedBatch encode(Work& work, std::unique_ptr<BatchEncoder>& encoder);
  void deliver(Work work);
  void set_language(const std::string& code);
  /// Whether the tagger is to leave alone text that was found to be in another language.
  bool spares_foreign_text() const;
  void report_languages();

  CorpusSettings settings_;
  const bool finds_language_;
  std::string language_;  ///< Without its region; empty until it is known.
  std::uint64_t bytes_to_wait_for_;
  std::deque<Work> waiting_;
  bool has_ended_ = false;   ///< Whether no more batches will come.
  bool is_flushed_ = false;  ///< Whether the selection has been told so.
  const Runtime& runtime_;
  MemoryPlan plan_;
  Preprocessor preprocessor_;
  SeenStrings seen_;
  Detour detour_;
  std::vector<std::unique_ptr<BatchEncoder>> encoders_;  ///< By thread.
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
  std::vector<std::uint32_t> sentence_ends_;  ///< By document.
  std::map<std::size_t, Work> early_;         ///< Batches that wait for an earlier one.
  std::size_t batches_drafted_ = 0;
};

}  // namespace pds
