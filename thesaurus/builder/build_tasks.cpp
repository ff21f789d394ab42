#include "thesaurus/builder/build_tasks.hpp"

#include "corpus/store/corpus_file.hpp"
#include "thesaurus/builder/build.hpp"
#include "thesaurus/builder/build_plan.hpp"
#include "thesaurus/builder/corpus_guess.hpp"
#include "thesaurus/builder/lists_stage.hpp"
#include "thesaurus/builder/terms_stage.hpp"
#include "thesaurus/store/folder.hpp"

namespace pds {
namespace {

/// What every task of a build starts from.
struct BuildStart {
  BuildStart(const SharedBuild& build, const Runtime& runtime)
      : plan(build.options),
        files(expand_inputs(build.inputs)),
        stage(files, build.options.corpus),
        cache(build_stages(build.folder, *runtime.observer)) {
    require_shared_corpus(stage);
    stage.share_out(build.shares, cache);
  }

  /// Whether the corpus, which is kept, has no terms still to find.
  bool has_terms(const Corpus& plain) {
    const Container file(stage.file(cache).value(), kCorpusFile);
    return plan.terms().is_none() || terms_stage(plan.terms(), plain, file, &cache)->is_done();
  }

  BuildPlan plan;
  std::vector<std::filesystem::path> files;
  CorpusStage stage;
  StageCache cache;
};

/// Gives `use` the last stage and the corpus, just as the build itself will have them.
template <class Use>
auto with_stages(const SharedBuild& build, BuildStart& start, Corpus plain, const Runtime& runtime,
                 const Use& use) {
  const ConfiguredMethod method = start.plan.method(plain, plain.word_count());
  const Container file(start.stage.file(start.cache).value(), kCorpusFile);
  const Corpus corpus = start.plan.complete(std::move(plain), file, &start.cache, runtime);
  const std::vector<TargetSet> targets = start.plan.targets(corpus, *runtime.observer);
  return use(*lists_stage(method, {corpus, targets, runtime, start.cache, {}, build.shares},
                          build.options.neighbors),
             corpus);
}

}  // namespace

JobPlan plan_build_tasks(const SharedBuild& build, const Runtime& runtime) {
  check_build_folder(build.folder);
  BuildStart start(build, runtime);
  const auto plan = [&](const Stage& last, const Corpus& corpus) {
    return plan_jobs(last, build.folder, corpus, start.plan.terms(), start.stage);
  };
  if (auto corpus = start.stage.find(start.cache, runtime); corpus && start.has_terms(*corpus))
    return with_stages(build, start, std::move(*corpus), runtime, plan);
  const CorpusGuess guess(start.files, build.options.corpus);
  const ConfiguredMethod method = start.plan.method(guess.corpus.vocabulary().total());
  return plan(*lists_stage(
                  method, {guess.corpus, guess.all_words(), runtime, start.cache, {}, build.shares},
                  build.options.neighbors),
              guess.corpus);
}

void run_build_task(const SharedBuild& build, std::string_view task, const Runtime& runtime) {
  if (task == kThesaurusTask)
    return build_thesaurus_of_shares(build.inputs, build.folder, build.options, build.shares,
                                     runtime);
  const FileLock lock = join_build(build.folder);
  BuildStart start(build, runtime);
  within_budget(runtime, [&] {
    if (task.starts_with("text/")) return run_task({.inputs = start.stage.shares()}, task, runtime);
    with_stages(
        build, start, start.stage.get(start.cache, runtime), runtime,
        [&](const Stage& last, const Corpus& /*corpus*/) { run_task(last, task, runtime); });
  });
}

}  // namespace pds
