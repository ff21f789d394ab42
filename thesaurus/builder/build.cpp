#include "thesaurus/builder/build.hpp"

#include <algorithm>

#include "base/regions.hpp"
#include "base/stages/graph.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/stored_corpus.hpp"
#include "corpus/store/upgrade/upgrade.hpp"
#include "methods/pds_plus.hpp"
#include "thesaurus/builder/build_plan.hpp"
#include "thesaurus/builder/corpus_guess.hpp"
#include "thesaurus/builder/corpus_stage.hpp"
#include "thesaurus/builder/job_plan.hpp"
#include "thesaurus/builder/lists_stage.hpp"
#include "thesaurus/store/folder.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kFewestUsefulTokens = 500'000;

struct CorpusWithFile {
  Corpus corpus;
  fs::path file;
};

CorpusWithFile store_corpus(const std::vector<fs::path>& files, const ByteStream& records,
                            const CorpusSettings& settings, BuildFolder& folder,
                            const Runtime& runtime) {
  if (const CorpusStage stage(files, settings); !records && stage.can_be_kept()) {
    Corpus corpus = stage.get(folder.cache(), runtime);
    return {std::move(corpus), *stage.file(folder.cache())};
  }
  PreparedCorpus prepared = records ? prepare_records(records, settings, runtime)
                                    : prepare_corpus(files, settings, runtime);
  save_corpus(prepared, folder.scratch("corpus"), 0, runtime);
  return {std::move(prepared.corpus), folder.scratch("corpus")};
}

void report_background(const ThesaurusFacts& facts, const Blend& blend, Observer& observer) {
  if (!facts.background.empty()) {
    observer.note(fmt::format(
        "background: {}, as far as the corpus agrees (--background none gives the text alone)",
        facts.background));
  } else if (facts.method == kPdsPlus) {
    observer.note(
        blend.saw_other_text()
            ? "background: none; the pretrained model counts as far as the corpus agrees"
            : "background: none, so the text alone (--background takes a general thesaurus)");
  }
}

void report_choices(const ThesaurusFacts& facts, const BuildPlan& plan, const Blend& blend,
                    bool chose_min_count, Observer& observer) {
  const std::string kept =
      facts.min_count == 1 ? "no word is left out"
                           : fmt::format("words seen under {} times are left out", facts.min_count);
  observer.note(fmt::format("corpus: {} tokens; {} ({})", facts.tokens, kept,
                            chose_min_count ? "--min-count, chosen for this size" : "--min-count"));
  SettingList given = facts.settings;
  std::erase_if(given, [&](const auto& setting) {
    return !plan.was_given(setting.first) || setting.first == "background";
  });
  observer.note(fmt::format("method: {}, with {}", facts.method,
                            given.empty() ? "its defaults" : describe(given)));
  report_background(facts, blend, observer);
  if (facts.tokens < kFewestUsefulTokens) {
    observer.warning(
        fmt::format("the corpus is too small for a useful thesaurus: with under {} tokens, only "
                    "its commonest words get sensible neighbours",
                    kFewestUsefulTokens));
  }
  if (std::ranges::any_of(blend.terms(), [](const Blend::Term& term) {
        return term.method.repeats == Repeats::kOnOneMachine;
      })) {
    observer.note(
        "a pretrained model rounds differently on other machines, so a build there will differ a "
        "little");
  } else if (!facts.reproducible) {
    observer.note(
        "embeddings trained on several threads are not reproducible: another build will differ a "
        "little, unless both use --threads 1");
  }
}

/// "120 VERB, 300 NOUN". Throws if no word has a neighbour.
std::string count_words(const NeighborTable& table, std::span<const TargetSet> targets) {
  std::string counts;
  for (const TargetSet& set : targets) {
    const auto count =
        std::ranges::count_if(set.words, [&](WordId word) { return !table.lists[word].empty(); });
    if (count == 0) continue;
    counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", count,
                          set.pos == Pos::kNone ? "untagged" : pos_name(set.pos));
  }
  if (counts.empty()) throw Error("the method's file has none of the corpus's words");
  return counts;
}

/// Tells the memory budget about what a build from these files will take.
void expect_build(std::span<const fs::path> files, const BuildPlan& plan,
                  const BuildOptions& options, const Runtime& runtime) {
  const CorpusGuess guess(files, options.corpus);
  const std::vector<TargetSet> targets = guess.all_words();
  const ConfiguredMethod method = plan.method(guess.corpus.vocabulary().total());
  StageCache none;
  const auto lists = lists_stage(method, {guess.corpus, targets, runtime, none}, options.neighbors);
  guess.expect(plan.terms(), peak_of(*lists).least);
}

/// From `records` if they are given, and else from `inputs`.
void build_from(const std::vector<std::string>& inputs, const ByteStream& records,
                const fs::path& folder, const BuildOptions& options, const Runtime& runtime,
                int shares = 0) {
  const BuildPlan plan(options);
  const std::vector<fs::path> files = expand_inputs(inputs, runtime);
  Observer& observer = *runtime.observer;
  BuildFolder output(folder, observer);
  if (runtime.memory != 0) expect_build(files, plan, options, runtime);

  CorpusWithFile stored = store_corpus(files, records, options.corpus, output, runtime);
  const Container corpus_file(stored.file, kCorpusFile);
  const std::uint64_t tokens = stored.corpus.word_count();
  stored.corpus = plan.complete(std::move(stored.corpus), corpus_file,
                                shares > 0 ? &output.cache() : nullptr, runtime);
  // The text as it was written is not read again until the end.
  release_all_mapped();
  const std::vector<TargetSet> targets = plan.targets(stored.corpus, observer);
  const MethodContext context{stored.corpus,           targets, runtime, output.cache(),
                              output.scratch("parts"), shares};
  const ConfiguredMethod method = plan.method(stored.corpus, tokens);
  const Blend& blend = *method.method;
  Manifest manifest{{method.type, method.settings, tokens, stored_min_count(corpus_file),
                     options.neighbors, blend.reproducible(runtime),
                     background_name(method, stored.corpus)}};
  report_choices(manifest.facts, plan, blend,
                 options.corpus.min_count == 0 && (records || stored.file != files[0]), observer);
  if (const std::string why = why_no_confidence(method, stored.corpus);
      method.type == kPdsPlus && !why.empty()) {
    observer.warning("the thesaurus will have no confidence, opposites or synonyms file: " + why);
  }
  const auto lists = lists_stage(method, context, options.neighbors);
  if (const auto missing = std::ranges::count(missing_tasks(*lists), "profiles", &StageTask::kind))
    throw unfinished_tasks(missing, shares, "shares of the profiles", folder);
  require_room(*lists, stored.corpus.tokens().size_bytes(), "this thesaurus",
               "use a higher --min-count or fewer parts of speech");

  const NeighborTable table = lists->take(runtime);
  const std::string counts = count_words(table, targets);

  for (const auto& [name, weighting, unused, is_outside] : blend.terms()) {
    const MethodType& type = *find_method_type(name);
    manifest.terms.push_back({name, weighting,
                              type.open ? output.add_part(context.part / name, type.part) : 0,
                              is_outside});
  }
  corpus_file.verify();
  manifest.corpus = output.add_part(
      upgrade_corpus(corpus_file, output.scratch("upgraded"), runtime), kCorpusFile);
  write_index(index_path(folder), manifest, corpus_file, stored.corpus.terms(), table,
              runtime.threads);
  output.finish();
  observer.note(fmt::format("{}: a thesaurus of {} words", folder.string(), counts));
}

}  // namespace

void build_thesaurus(const std::vector<std::string>& inputs, const fs::path& folder,
                     const BuildOptions& options, const Runtime& runtime) {
  if (inputs.empty()) throw UsageError("there are no inputs; give a file or a folder");
  within_budget(runtime, [&] { build_from(inputs, {}, folder, options, runtime); });
}

void build_thesaurus_of_shares(const std::vector<std::string>& inputs, const fs::path& folder,
                               const BuildOptions& options, int shares, const Runtime& runtime) {
  within_budget(runtime, [&] { build_from(inputs, {}, folder, options, runtime, shares); });
}

void build_thesaurus_of_records(const ByteStream& json_lines, const fs::path& folder,
                                const BuildOptions& options, const Runtime& runtime) {
  within_budget(runtime, [&] { build_from({}, json_lines, folder, options, runtime); });
}

}  // namespace pds
