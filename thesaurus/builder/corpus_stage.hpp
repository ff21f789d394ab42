#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "base/stages/stage.hpp"
#include "corpus/corpus.hpp"
#include "corpus/preprocessor.hpp"
#include "corpus/settings.hpp"

namespace pds {

struct PreparedCorpus;

/// The preparation of a corpus, as a stage of the cache.
class CorpusStage {
 public:
  /// Reads the files once, for their fingerprint. One file may be a stored corpus instead, and
  /// then the settings that differ from `defaults` must be those that it was prepared with.
  CorpusStage(std::vector<std::filesystem::path> files, CorpusSettings settings,
              const CorpusSettings& defaults = {});

  /// Has the text encoded in tasks "text/N", up to so many `shares`, unless the corpus is kept or
  /// there are fewer than two. `get` does the missing ones. They refer to this and to the cache.
  void share_out(int shares, StageCache& cache);
  const std::vector<std::shared_ptr<const Stage>>& shares() const { return shares_; }

  /// Prepares the corpus unless it is kept. What comes from a pipe is never kept. With
  /// `with_sources`, its slots show their sentences as they were written.
  Corpus get(StageCache& cache, const Runtime& runtime, bool with_sources = false) const;
  /// The corpus if it is kept and sound.
  std::optional<Corpus> find(const StageCache& cache, const Runtime& runtime) const;
  /// False for input from a pipe.
  bool can_be_kept() const { return stored_ || key_; }
  /// Where the corpus is kept, if it is.
  std::optional<std::filesystem::path> file(const StageCache& cache) const;
  /// That with which this stage made `corpus`.
  std::uint64_t min_count(const Corpus& corpus) const;
  /// Treats a query as the text of `corpus`, which this stage made, was treated.
  Preprocessor preprocessor(const Corpus& corpus) const;

 private:
  Corpus load_or_prepare(StageCache& cache, const Runtime& runtime) const;
  PreparedCorpus prepare(const Runtime& runtime) const;
  void require_unchanged_files() const;

  std::vector<std::filesystem::path> files_;
  CorpusSettings settings_;
  bool stored_ = false;
  std::optional<StageKey> key_;
  std::vector<std::shared_ptr<const Stage>> shares_;
};

}  // namespace pds
