#include "thesaurus/builder/build_tasks.hpp"

#include <numeric>

#include "corpus/store/corpus_file.hpp"
#include "similarity/pds/profile_blocks.hpp"
#include "thesaurus/builder/build.hpp"
#include "thesaurus/builder/build_plan.hpp"
#include "thesaurus/builder/corpus_guess.hpp"
#include "thesaurus/store/folder.hpp"

namespace pds {
namespace {

std::string model_task_of(const Blend::Term& term) {
  return "models/" + term.name;
}

std::string share_task(int share) {
  return fmt::format("profiles/{}", share);
}

/// What every task of a build starts from.
struct BuildStart {
  BuildStart(const SharedBuild& build, const Runtime& runtime)
      : plan(build.options),
        files(expand_inputs(build.inputs, runtime)),
        stage(files, build.options.corpus),
        cache(build_stages(build.folder, *runtime.observer)) {
    require_shared_corpus(stage);
  }

  BuildPlan plan;
  std::vector<std::filesystem::path> files;
  CorpusStage stage;
  StageCache cache;
};

/// `context` is null while the corpus is not prepared.
JobPlan build_tasks(const SharedBuild& build, const BuildPlan& choices, const Blend& method,
                    const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                    const MethodContext* context, int threads) {
  JobPlan plan(build.folder, vocabulary, context != nullptr, !choices.terms().is_none());
  std::uint64_t share_bytes = 0;
  for (const Blend::Term& term : method.terms()) {
    const auto model = term.method->model_work();
    if (model && (context == nullptr || model->is_needed(*context)))
      plan.add(model_task_of(term), model->memory_estimate(vocabulary, targets));
    if (const auto profiles = term.method->profile_work(0))
      share_bytes = std::max(share_bytes, profiles->memory_estimate(vocabulary, targets));
  }
  std::vector<int> shares(share_bytes > 0 ? build.shares : 0);
  std::iota(shares.begin(), shares.end(), 0);
  if (context != nullptr) shares = missing_shares(method, *context);
  for (const int share : shares) plan.add(share_task(share), share_bytes);
  plan.add("thesaurus", build_bytes(method, vocabulary, targets, build.options.neighbors, threads) +
                            largest_block_bytes(targets));
  return plan;
}

/// Gives `use` the method and its context, just as the build itself will have them.
template <class Use>
auto with_build_context(const SharedBuild& build, BuildStart& start, Corpus plain,
                        const Runtime& runtime, const Use& use) {
  const ConfiguredMethod method = start.plan.method(plain.word_count());
  const Container file(start.stage.file(start.cache).value(), kCorpusFile);
  const Corpus corpus = start.plan.complete(std::move(plain), file, runtime);
  const std::vector<TargetSet> targets = start.plan.targets(corpus, *runtime.observer);
  return use(*method.method, {corpus, targets, runtime, start.cache, {}, build.shares});
}

}  // namespace

JobPlan plan_build_tasks(const SharedBuild& build, const Runtime& runtime) {
  check_build_folder(build.folder);
  BuildStart start(build, runtime);
  if (auto corpus = start.stage.find(start.cache, runtime)) {
    return with_build_context(build, start, std::move(*corpus), runtime,
                              [&](const Blend& method, const MethodContext& context) {
                                return build_tasks(build, start.plan, method,
                                                   context.corpus.vocabulary(), context.targets,
                                                   &context, runtime.threads);
                              });
  }
  // At worst, as in untagged text, every word is compared with every other.
  const Vocabulary vocabulary = guess_corpus(start.files, build.options.corpus).vocabulary;
  TargetSet all{Pos::kNone, std::vector<WordId>(vocabulary.size() - kFirstWord)};
  std::iota(all.words.begin(), all.words.end(), kFirstWord);
  return build_tasks(build, start.plan, *start.plan.method(vocabulary.total()).method, vocabulary,
                     {&all, 1}, nullptr, runtime.threads);
}

void run_build_task(const SharedBuild& build, std::string_view task, const Runtime& runtime) {
  if (task == "thesaurus")
    return build_thesaurus_of_shares(build.inputs, build.folder, build.options, build.shares,
                                     runtime);
  const FileLock lock = join_build(build.folder);
  BuildStart start(build, runtime);
  with_build_context(build, start, start.stage.get(start.cache, runtime), runtime,
                     [&](const Blend& method, const MethodContext& context) {
                       for (const Blend::Term& term : method.terms()) {
                         if (task == model_task_of(term))
                           compute_ahead(term.method->model_work(), context);
                         for (int share = 0; share < build.shares; ++share) {
                           if (task == share_task(share))
                             compute_ahead(term.method->profile_work(share), context);
                         }
                       }
                     });
}

}  // namespace pds
