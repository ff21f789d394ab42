#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "methods/blend.hpp"
#include "thesaurus/builder/corpus_stage.hpp"

// A build or an experiment as tasks for separate processes, which share a file system. A task finds
// the work of earlier stages in the cache, and repeats none that is done.
namespace pds {

struct JobTask {
  /// Its stage, and then perhaps what tells it from the others of that stage: "profiles/3".
  std::string name;
  /// The bytes to set aside for it, a margin included.
  std::uint64_t memory;

  std::string stage() const { return name.substr(0, name.find('/')); }
};

/// The tasks that are missing, stage after stage. Those of one stage may run at the same time.
class JobPlan {
 public:
  /// Unless the corpus `is_prepared`, its `vocabulary` is a guess, and the first task is "corpus".
  JobPlan(std::filesystem::path folder, const Vocabulary& vocabulary, bool is_prepared,
          bool has_terms);

  /// `bytes` are about the fewest that the task needs beyond the corpus.
  void add(std::string name, std::uint64_t bytes);

  /// Where the result goes.
  const std::filesystem::path& folder() const { return folder_; }
  const std::vector<JobTask>& tasks() const { return tasks_; }
  bool is_guess() const { return is_guess_; }

 private:
  std::filesystem::path folder_;
  bool is_guess_;
  std::uint64_t corpus_bytes_;
  std::uint64_t term_bytes_;
  std::vector<JobTask> tasks_;
};

/// What a process holds once it has read the corpus.
std::uint64_t corpus_memory(const Vocabulary& vocabulary);

/// Throws unless every task can read the corpus.
void require_shared_corpus(const CorpusStage& stage);
/// Does the work, if there is any and it is needed.
void compute_ahead(const std::optional<WorkAhead>& work, const MethodContext& context);
/// Those of `context.shares` in which some term of the method lacks profiles.
std::vector<int> missing_shares(const Blend& method, const MethodContext& context);
/// What the last task says if `missing` of `all` its `parts` ("cells") are not there.
Error unfinished_tasks(std::size_t missing, std::size_t all, std::string_view parts,
                       const std::filesystem::path& folder);

}  // namespace pds
