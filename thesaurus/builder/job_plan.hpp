#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/stages/graph.hpp"
#include "corpus/terms/finding.hpp"
#include "thesaurus/builder/corpus_stage.hpp"

// A build or an experiment as tasks for separate processes, which share a file system. A task finds
// the work of earlier stages in the cache, and repeats none that is done.
namespace pds {

struct JobPlan {
  /// Where the result goes.
  std::filesystem::path folder;
  /// Each with the memory to set aside for its process.
  std::vector<StageTask> tasks;
  /// Whether those follow from a guess at the corpus. The tasks then begin with its own.
  bool is_guess = false;
};

/// The missing tasks of a graph over a `corpus`, which is a guess if it has no tokens.
JobPlan plan_jobs(const Stage& last, std::filesystem::path folder, const Corpus& corpus,
                  const TermChoice& terms, const CorpusStage& preparation);

/// What a process holds once it has read the corpus.
std::uint64_t corpus_memory(const Vocabulary& vocabulary);

/// Throws unless every task can read the corpus.
void require_shared_corpus(const CorpusStage& stage);
/// What the last task says if `missing` of `all` its `parts` ("cells") are not there.
Error unfinished_tasks(std::size_t missing, std::size_t all, std::string_view parts,
                       const std::filesystem::path& folder);

}  // namespace pds
