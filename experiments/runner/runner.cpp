#include "experiments/runner/runner.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/stages/graph.hpp"
#include "base/work_log.hpp"
#include "corpus/store/stored_corpus.hpp"
#include "experiments/runner/results_folder.hpp"
#include "report/report.hpp"
#include "thesaurus/builder/corpus_guess.hpp"
#include "thesaurus/builder/corpus_stage.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

/// The rows and lists that an evaluation holds.
constexpr std::uint64_t kEvaluationBytes = 16 << 20;
constexpr std::uint64_t kReportBytesPerCell = 1 << 20;
constexpr const char* kReportTask = "report";

/// "pds.w4.s1"
std::string stem_of(const CellId& id) {
  return cell_path({}, id).stem().string();
}

std::string label(const CellId& id, const ExperimentDescription& experiment) {
  return cell_name(id, std::ranges::any_of(experiment.expected, [&](const CellId& other) {
                     return other.method == id.method && other.seed != id.seed;
                   }));
}

/// An experiment that has passed every check that needs no corpus.
class Run {
 public:
  Run(const fs::path& file, const RunOptions& options, const Runtime& runtime)
      : runtime_(runtime),
        experiment_(read_experiment(file, options.set, runtime)),
        selected_(select_cells(experiment_, options.only)),
        folder_(options.out.empty() ? default_results_folder(experiment_) : options.out),
        evaluation_(load_evaluation()),
        corpus_stage_(experiment_.corpus_files, experiment_.corpus, experiment_corpus_defaults()) {
    check_results_folder(folder_, experiment_);
    for (const PlannedCell* cell : selected_) cell->method.method->check();
    if (options.cache) cache_ = StageCache(StageCache::default_folder(), *runtime.observer);
  }

  const fs::path& folder() const { return folder_; }

  void compute() {
    const Corpus corpus = begin();
    const std::vector<Cell> blanks = blank_cells(corpus);
    CellStore store(folder_);

    std::vector<const PlannedCell*> pending = pending_cells(store, blanks);
    // A fault in an imported file should show before the long cells.
    std::stable_partition(pending.begin(), pending.end(),
                          [](const PlannedCell* cell) { return !cell->method.inputs.empty(); });
    require_room_for(pending, corpus, evaluation_.targets());
    // The results of other settings stay whole until this run has all that it was asked for.
    const bool replaces = store.holds_others(blanks);
    if (!replaces) take_over(store, blanks);
    if (pending.size() < selected_.size()) {
      runtime_.observer->note(fmt::format("{} of {} cells are done already",
                                          selected_.size() - pending.size(), selected_.size()));
    }

    std::set<std::string> said;
    for (const PlannedCell* cell : pending) {
      const auto caveat = training_caveat(blanks[index_of(cell)]);
      if (caveat && said.insert(*caveat).second) runtime_.observer->warning(*caveat);
    }
    for (std::size_t i = 0; i < pending.size(); ++i) {
      const std::string name = label(pending[i]->id, experiment_.description);
      runtime_.observer->note(fmt::format("[{}/{}] {}", i + 1, pending.size(), name));
      const Cell cell = [&] {
        try {
          return cell_stage(*pending[i], corpus, evaluation_.targets(),
                            blanks[index_of(pending[i])])
              ->take(runtime_);
        } catch (const Error& error) {
          throw Error("{}: {}", name, error.what());
        }
      }();
      store.put(cell, /*aside=*/replaces);
    }
    if (!replaces) return;
    store = CellStore(folder_);
    take_over(store, blanks);
  }

  std::vector<PlannedStage> plan() {
    if (const auto corpus = kept_corpus()) return stages(*corpus, evaluation_.targets());
    runtime_.observer->note(
        "the corpus is not prepared yet, so memory is a rough guess from the size of its files");
    const CorpusGuess guess = guessed_corpus();
    return stages(guess.corpus, guess.verbs_and_nouns());
  }

  JobPlan plan_tasks() {
    require_shared_corpus(corpus_stage_);
    if (const auto corpus = kept_corpus()) {
      return jobs_for(pending_cells(CellStore(folder_), blank_cells(*corpus)), *corpus,
                      evaluation_.targets());
    }
    const CorpusGuess guess = guessed_corpus();
    return jobs_for(selected_, guess.corpus, guess.verbs_and_nouns());
  }

  /// A model is fitted under the name of the first cell that needs it. One that the corpus's true
  /// size has made needless is passed over, as is a cell that the file no longer has.
  void do_task(std::string_view task) {
    const Corpus corpus = begin();
    const std::vector<Cell> blanks = blank_cells(corpus);
    CellStore store(folder_);
    const std::vector<const PlannedCell*> pending = pending_cells(store, blanks);
    if (task == kReportTask) return report(store, blanks, pending.size());
    for (const PlannedCell* cell : pending) {
      const auto stage = cell_stage(*cell, corpus, evaluation_.targets(), blanks[index_of(cell)]);
      if (stage->task == task) {
        // Only the report's task moves cells, so that no task reads what another is moving.
        store.put(stage->take(runtime_), /*aside=*/store.holds_others(blanks));
      } else {
        run_task(*stage, task, runtime_);
      }
    }
  }

 private:
  /// Gold standards take memory too, and a refusal while they load must name enough for the cells.
  Evaluation load_evaluation() {
    constexpr std::uint64_t kGoldBytes = 40 << 20;
    expect_cells(kGoldBytes);
    return {std::move(experiment_.evaluations), *runtime_.observer};
  }

  /// Claims the folder, and prepares the corpus unless it is kept.
  Corpus begin() {
    // A folder that cannot be written is better found now than after the corpus.
    if (!fs::exists(folder_ / kDescriptionFile))
      write_description(folder_, experiment_.description);
    expect_cells(0);
    return adopt(corpus_stage_.get(cache_, runtime_, /*with_sources=*/needs_sources()));
  }

  std::optional<Corpus> kept_corpus() {
    auto corpus = corpus_stage_.find(cache_, runtime_);
    if (!corpus) return std::nullopt;
    if (needs_sources()) attach_written_text(*corpus, Container(*corpus_stage_.file(cache_)));
    return adopt(std::move(*corpus));
  }

  CorpusGuess guessed_corpus() {
    CorpusGuess guess(experiment_.corpus_files, experiment_.corpus);
    adapt_methods(guess.corpus.vocabulary().total());
    return guess;
  }

  /// Tells the memory budget about what the largest cell will take, with `more` beside it.
  void expect_cells(std::uint64_t more) {
    if (runtime_.memory == 0) return;
    const CorpusGuess guess = guessed_corpus();
    const std::vector<TargetSet> targets = guess.all_words();
    std::uint64_t bytes = 0;
    for (const PlannedCell* cell : selected_)
      bytes = std::max(bytes, peak_of(*cell_stage(*cell, guess.corpus, targets)).least);
    guess.expect(experiment_.terms, bytes + more);
  }

  /// Joins the corpus's terms, and fits the methods and the evaluations to it.
  Corpus adopt(Corpus plain) {
    const std::uint64_t min_count = corpus_stage_.min_count(plain);
    const Preprocessor preprocessor = corpus_stage_.preprocessor(plain);
    Corpus corpus = experiment_.terms.apply(std::move(plain), min_count, preprocessor, runtime_);
    adapt_methods(corpus.word_count());
    evaluation_.use_language(corpus.language(), *runtime_.observer);
    evaluation_.prepare(corpus.vocabulary(), *runtime_.observer);
    return corpus;
  }

  std::vector<const PlannedCell*> pending_cells(const CellStore& store,
                                                const std::vector<Cell>& blanks) const {
    std::vector<const PlannedCell*> pending = selected_;
    std::erase_if(pending, [&](const PlannedCell* cell) {
      return store.state_of(blanks[index_of(cell)]) == CellStore::State::kDone;
    });
    return pending;
  }

  JobPlan jobs_for(const std::vector<const PlannedCell*>& cells, const Corpus& corpus,
                   std::span<const TargetSet> targets) {
    if (cells.empty()) return {folder_};
    Stage report{kReportTask, {{experiment_.cells.size() * kReportBytesPerCell}}};
    for (const PlannedCell* cell : cells)
      report.inputs.push_back(cell_stage(*cell, corpus, targets));
    return plan_jobs(report, folder_, corpus, experiment_.terms, corpus_stage_);
  }

  /// As in `compute`, the results of other settings stay whole until nothing is missing.
  void report(CellStore& store, const std::vector<Cell>& blanks, std::size_t missing) const {
    if (missing == 0 || !store.holds_others(blanks)) {
      take_over(store, blanks);
      if (!store.empty()) assemble_report(folder_);
    }
    if (missing > 0) throw unfinished_tasks(missing, selected_.size(), "cells", folder_);
  }

  bool needs_sources() const {
    return !experiment_.terms.is_none() || evaluation_.needs_sources() ||
           std::ranges::any_of(selected_, [](const PlannedCell* cell) {
             return cell->method.method->needs_sources();
           });
  }

  /// Makes the methods again whose defaults follow the size of the corpus.
  void adapt_methods(std::uint64_t tokens) {
    for (auto& [id, entry, method] : experiment_.cells) {
      if (find_method_type(method.type)->offer_for_size != nullptr)
        method = make_method(method.type, method.given, tokens);
    }
  }

  void take_over(CellStore& store, const std::vector<Cell>& blanks) const {
    store.tidy(blanks, *runtime_.observer);
    write_description(folder_, experiment_.description);
  }

  std::size_t index_of(const PlannedCell* cell) const { return cell - experiment_.cells.data(); }

  std::vector<Cell> blank_cells(const Corpus& corpus) const {
    const CorpusFacts facts{corpus.fingerprint(), corpus.word_count(), corpus.sentence_count(),
                            corpus.vocabulary().size()};
    const CellStore store(folder_);
    std::vector<Cell> blanks;
    std::map<SourcePaths, std::uint64_t> versions;
    for (const auto& [id, entry, method] : experiment_.cells) {
      SourcePaths sources = method.method->sources();
      std::ranges::copy(evaluation_.sources(), std::back_inserter(sources));
      if (!versions.contains(sources)) versions[sources] = code_version(sources);
      Cell& cell = blanks.emplace_back(Cell{id, method.type, method.settings, facts});
      cell.fingerprint = method.fingerprint();
      if (method.method->needs_sources()) {
        cell.fingerprint ^= corpus.written().fingerprint;
        // A run that leaves this cell out may be unable to tell its model's revision.
        const Cell* stored = store.cell(id);
        if (stored != nullptr && std::ranges::count(selected_, id, &PlannedCell::id) == 0)
          cell.fingerprint = stored->fingerprint;
      }
      cell.saw_other_text = method.saw_other_text;
      cell.gold = evaluation_.fingerprint();
      cell.code = versions[sources];
      cell.commit = source_commit();
      cell.threads = runtime_.threads;
      cell.reproducible = method.method->reproducible(runtime_);
    }
    return blanks;
  }

  /// Fills in a `blank` cell. Work that came from the cache counts with what it cost when it was
  /// done.
  StagePointer<Cell> cell_stage(const PlannedCell& planned, const Corpus& corpus,
                                std::span<const TargetSet> targets, const Cell& blank = {}) {
    const std::string stem = stem_of(planned.id);
    const MethodContext context{corpus, targets, runtime_, cache_, {}, 0, stem + '/'};
    const Blend& method = *planned.method.method;
    const auto scores = method.stage(context);
    const auto compute = [=, &method, this](const Runtime& runtime) {
      cache_.take_reused_cost();
      reset_peak_memory();
      WorkLog log(runtime);
      const Blend::Result result = scores->take(log.runtime());
      Cell cell = blank;
      cell.scores =
          evaluation_.evaluate({method, context.with(log.runtime()), result.similarities,
                                result.models, corpus_stage_.preprocessor(context.corpus)});
      const Cost reused = cache_.take_reused_cost();
      cell.seconds = log.seconds() + reused.seconds;
      cell.cpu_seconds = log.cpu_seconds() + reused.cpu_seconds;
      cell.peak_memory = std::max(peak_memory(), reused.peak_memory);
      for (const auto& remark : log.remarks()) cell.notes.push_back(remark.text);
      return cell;
    };
    return make_stage<Cell>({"cells/" + stem, {{kEvaluationBytes}}, {scores}}, {compute});
  }

  /// Throws unless the largest of `cells` fits.
  void require_room_for(const std::vector<const PlannedCell*>& cells, const Corpus& corpus,
                        std::span<const TargetSet> targets) {
    if (cells.empty() || runtime_.memory == 0) return;
    const PlannedCell* largest = std::ranges::max(cells, {}, [&](const PlannedCell* cell) {
      return peak_of(*cell_stage(*cell, corpus, targets)).least;
    });
    require_room(*cell_stage(*largest, corpus, targets),
                 corpus.vocabulary().total() * sizeof(WordId), cell_name(largest->id),
                 "pick other cells with --only");
  }

  std::vector<PlannedStage> stages(const Corpus& corpus, std::span<const TargetSet> targets) {
    constexpr const char* kStates[] = {"to compute", "outdated", "cached"};
    const bool is_guess = corpus.tokens().empty();
    const CellStore store(folder_);
    const std::vector<Cell> blanks = is_guess ? std::vector<Cell>() : blank_cells(corpus);
    const std::uint64_t of_corpus = corpus_memory(corpus.vocabulary());
    std::vector<PlannedStage> list = {{"corpus", is_guess ? "to compute" : "cached", of_corpus}};
    std::vector<const PlannedCell*> pending;
    for (const PlannedCell* cell : selected_) {
      const auto state =
          is_guess ? CellStore::State::kMissing : store.state_of(blanks[index_of(cell)]);
      if (state != CellStore::State::kDone) pending.push_back(cell);
      const auto stage = cell_stage(*cell, corpus, targets);
      const bool partly = state != CellStore::State::kDone && is_partly_done(*stage);
      list.push_back({label(cell->id, experiment_.description),
                      partly ? "partly cached" : kStates[static_cast<int>(state)],
                      of_corpus + peak_of(*stage).usual});
    }
    try {
      require_room_for(pending, corpus, targets);
    } catch (const Error& refusal) {
      runtime_.observer->warning(refusal.what());
    }
    return list;
  }

  const Runtime& runtime_;
  Experiment experiment_;
  std::vector<const PlannedCell*> selected_;
  fs::path folder_;
  StageCache cache_;
  Evaluation evaluation_;
  CorpusStage corpus_stage_;
};

}  // namespace

RunOutcome run_experiment(const fs::path& file, const RunOptions& options, const Runtime& runtime) {
  Run run(file, options, runtime);
  within_budget(runtime, [&] { run.compute(); });
  return {run.folder(), assemble_report(run.folder())};
}

std::vector<PlannedStage> plan_experiment(const fs::path& file, const RunOptions& options,
                                          const Runtime& runtime) {
  return Run(file, options, runtime).plan();
}

JobPlan plan_experiment_tasks(const fs::path& file, const RunOptions& options,
                              const Runtime& runtime) {
  return Run(file, options, runtime).plan_tasks();
}

void run_experiment_task(const fs::path& file, const RunOptions& options, std::string_view task,
                         const Runtime& runtime) {
  within_budget(runtime, [&] { Run(file, options, runtime).do_task(task); });
}

Results assemble_report(const fs::path& folder, std::string_view against) {
  Results results = read_results(folder);
  if (results.cells.empty()) {
    throw Error("{}: no cell is finished, so there is nothing to report; run the experiment again",
                folder.string());
  }
  write_report(results, folder, against);
  return results;
}

}  // namespace pds
