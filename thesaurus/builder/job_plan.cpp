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
/// Every task finds the terms, before its own work.
constexpr std::uint64_t kTermBytesPerToken = 24;

/// The next of 2, 3, 4, 6, 8, 12 and so on, so that tasks of like size ask for the same.
std::uint64_t round_size_up(std::uint64_t bytes) {
  const std::uint64_t power = std::bit_ceil(bytes);
  return bytes <= power / 4 * 3 ? power / 4 * 3 : power;
}

}  // namespace

JobPlan::JobPlan(std::filesystem::path folder, const Vocabulary& vocabulary, bool is_prepared,
                 bool has_terms)
    : folder_(std::move(folder)),
      is_guess_(!is_prepared),
      corpus_bytes_(corpus_memory(vocabulary)),
      term_bytes_(has_terms ? kTermBytesPerToken * vocabulary.total() : 0) {
  if (is_guess_) add("corpus", kPreparingBytes + kPreparingBytesPerToken * vocabulary.total());
}

void JobPlan::add(std::string name, std::uint64_t bytes) {
  // An estimate is the least that will do, and work is slow in that little.
  const std::uint64_t least = corpus_bytes_ + std::max(bytes, term_bytes_);
  tasks_.push_back({std::move(name), round_size_up(is_guess_ ? 2 * least : least + least / 2)});
}

std::uint64_t corpus_memory(const Vocabulary& vocabulary) {
  return kFixedMemory + vocabulary.total() * sizeof(WordId);
}

void require_shared_corpus(const CorpusStage& stage) {
  if (stage.can_be_kept()) return;
  throw UsageError("jobs cannot read a pipe or standard input; save the text as a file first");
}

void compute_ahead(const std::optional<WorkAhead>& work, const MethodContext& context) {
  if (work && work->is_needed(context)) work->compute(context);
}

std::vector<int> missing_shares(const Blend& method, const MethodContext& context) {
  std::vector<int> missing;
  for (int share = 0; share < context.shares; ++share) {
    const auto lacks_it = [&](const Blend::Term& term) {
      const auto work = term.method->profile_work(share);
      return work && work->is_needed(context);
    };
    if (std::ranges::any_of(method.terms(), lacks_it)) missing.push_back(share);
  }
  return missing;
}

Error unfinished_tasks(std::size_t missing, std::size_t all, std::string_view parts,
                       const std::filesystem::path& folder) {
  return Error(
      "{} of {} {} are missing, as their tasks did not finish; see the logs in {}, and run the "
      "same command with --slurm again",
      missing, all, parts, (folder / kJobsFolder).string());
}

}  // namespace pds
