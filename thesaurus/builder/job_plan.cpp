#include "thesaurus/builder/job_plan.hpp"

#include <algorithm>
#include <bit>

#include "thesaurus/store/folder.hpp"

namespace pds {
namespace {

/// The program, the gold standards, and the budget's own margin.
constexpr std::uint64_t kFixedMemory = 120 << 20;
/// Preparing holds the tokens and the written text twice, and every distinct word.
constexpr std::uint64_t kPreparingBytes = 128 << 20;
constexpr std::uint64_t kPreparingBytesPerToken = 12;

/// The next of 2, 3, 4, 6, 8, 12 and so on, so that tasks of like size ask for the same.
std::uint64_t round_size_up(std::uint64_t bytes) {
  const std::uint64_t power = std::bit_ceil(bytes);
  return bytes <= power / 4 * 3 ? power / 4 * 3 : power;
}

}  // namespace

JobPlan plan_jobs(const Stage& last, std::filesystem::path folder, const Corpus& corpus,
                  const TermChoice& terms, const CorpusStage& preparation) {
  JobPlan plan{std::move(folder), missing_tasks(last), corpus.tokens().empty()};
  const std::uint64_t tokens = corpus.vocabulary().total();
  if (plan.is_guess) {
    const auto& shares = preparation.shares();
    const std::uint64_t for_tokens = kPreparingBytesPerToken * tokens;
    std::vector<StageTask> first = missing_tasks({.inputs = shares});
    for (StageTask& task : first) task.bytes = kPreparingBytes + for_tokens / shares.size();
    first.push_back({"corpus", kPreparingBytes + for_tokens});
    plan.tasks.insert(plan.tasks.begin(), first.begin(), first.end());
  }
  // A task may have to find the terms, before its own work.
  const std::uint64_t for_terms = terms.bytes(tokens, preparation.min_count(corpus));
  for (StageTask& task : plan.tasks) {
    const std::uint64_t bytes =
        corpus_memory(corpus.vocabulary()) + std::max(task.bytes, for_terms);
    // Work is slow in no more than its estimate.
    task.bytes = round_size_up(plan.is_guess ? 2 * bytes : bytes + bytes / 2);
  }
  return plan;
}

std::uint64_t corpus_memory(const Vocabulary& vocabulary) {
  return kFixedMemory + vocabulary.total() * sizeof(WordId);
}

void require_shared_corpus(const CorpusStage& stage) {
  if (stage.can_be_kept()) return;
  throw UsageError("jobs cannot read a pipe or standard input; save the text as a file first");
}

Error unfinished_tasks(std::size_t missing, std::size_t all, std::string_view parts,
                       const std::filesystem::path& folder) {
  return Error(
      "{} of {} {} are missing, as their tasks did not finish; see the logs in {}, and run the "
      "same command with --slurm again",
      missing, all, parts, (folder / kJobsFolder).string());
}

}  // namespace pds
