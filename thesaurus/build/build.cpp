#include <algorithm>
#include <numeric>

#include "corpus/store/corpus_file.hpp"
#include "methods/blend.hpp"
#include "methods/cached_scores.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/pds/pds.hpp"
#include "thesaurus/build/build_plan.hpp"
#include "thesaurus/build/corpus_stage.hpp"
#include "thesaurus/store/evidence.hpp"
#include "thesaurus/store/folder.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kFewestUsefulTokens = 500'000;

struct StoredCorpus {
  Corpus corpus;
  fs::path file;
};

StoredCorpus store_corpus(const std::vector<fs::path>& files, const CorpusSettings& settings,
                          BuildFolder& folder, const Runtime& runtime) {
  const CorpusStage stage(files, settings);
  if (stage.can_be_kept()) {
    Corpus corpus = stage.get(folder.cache(), runtime);
    return {std::move(corpus), *stage.file(folder.cache())};
  }
  PreparedCorpus prepared = prepare_corpus(files, settings, runtime);
  save_corpus(prepared, folder.scratch("corpus"), 0, runtime.threads);
  return {std::move(prepared.corpus), folder.scratch("corpus")};
}

void check_memory(const Method& method, const MethodContext& context, std::size_t neighbors) {
  std::uint64_t needed = context.corpus.tokens().size_bytes() +
                         method.memory_estimate(context.corpus.vocabulary(), context.targets);
  for (const TargetSet& set : context.targets) {
    needed += set.size() * std::min(neighbors, set.size()) * sizeof(StoredNeighbor);
  }
  if (context.runtime.memory == 0 || needed <= context.runtime.memory) return;
  throw Error(
      "this thesaurus needs about {}, more than the limit of {}; give --memory {}M, a higher "
      "--min-count or fewer parts of speech",
      format_bytes(needed), format_bytes(context.runtime.memory), (needed >> 20) + 1);
}

/// PDS's scores, and as a part what explains them. A resumed build finds both in the cache.
Similarities store_pds(const Method& method, const std::string& description,
                       const MethodContext& context, BuildFolder& folder, StoredTerm& term) {
  const PdsSettings& settings = *method.pds_settings();
  Provenance provenance{description, context.corpus.fingerprint()};
  for (const TargetSet& set : context.targets) {
    provenance.settings += fmt::format(" pos={}", pos_name(set.pos));
  }
  SourcePaths sources = method.sources();
  sources.emplace_back("thesaurus/store/evidence.");
  const StageKey key{"evidence", provenance, code_version(sources)};

  Similarities scores;
  context.cache.get(
      key, context.runtime,
      [&](const Runtime& runtime) {
        PdsEvidence evidence;
        scores = pds_similarities(context.corpus, context.targets, settings, runtime, &evidence);
        return evidence;
      },
      [&](const PdsEvidence& evidence, const fs::path& path) {
        save_evidence(path, provenance, evidence, context.targets, settings.window);
      },
      [](const fs::path& /*path*/) { return PdsEvidence(); });
  term.source = TermSource::kEvidence;
  term.part = folder.add_part(*context.cache.find(key), kEvidenceFile);
  return cached_scores(context, description, sources, [&](const Runtime& runtime) {
    if (!scores.empty()) return std::move(scores);
    return pds_similarities(context.corpus, context.targets, settings, runtime);
  });
}

/// Computes one term, and keeps what it needs to score any pair later.
Similarities store_term(const Method& method, const ConfiguredMethod& whole,
                        const MethodContext& context, BuildFolder& folder, StoredTerm& term) {
  const std::string description = fmt::format("term={} {}", term.name, describe(whole.settings));
  const PdsSettings* pds = method.pds_settings();
  if (pds != nullptr && pds->model == SlotModelKind::kKneserNey) {
    return store_pds(method, description, context, folder, term);
  }
  if (const auto vectors = method.embeddings(context)) {
    vectors->save(folder.scratch("vectors"), {description, context.corpus.fingerprint()});
    term.source = TermSource::kVectors;
    term.part = folder.add_part(folder.scratch("vectors"), kEmbeddingsFile);
    return cosine_similarities(*vectors, context.corpus.vocabulary(), context.targets);
  }
  term.source = whole.inputs.empty() ? TermSource::kRecomputed : TermSource::kNone;
  return method.compute(context);
}

std::vector<StoredNeighbor> in_word_ids(std::span<const Neighbor> list,
                                        std::span<const WordId> words) {
  std::vector<StoredNeighbor> stored;
  stored.reserve(list.size());
  for (const auto [target, score] : list) stored.push_back({words[target], score});
  return stored;
}

NeighborTable rank_neighbors(Blend::Result scores, const MethodContext& context, std::size_t top) {
  NeighborTable table;
  table.lists.resize(context.corpus.vocabulary().size());
  if (!scores.hubness.empty()) table.hubness.resize(table.lists.size());
  if (!scores.profiles.empty()) table.profiles.resize(table.lists.size());
  for (std::size_t set = 0; set < context.targets.size(); ++set) {
    const std::vector<WordId>& words = context.targets[set].words;
    std::vector<TargetIndex> all(words.size());
    std::iota(all.begin(), all.end(), 0);
    const auto lists = nearest_neighbors(*scores.similarities[set], all, top, context.runtime);
    scores.similarities[set].reset();
    for (const TargetIndex a : all) {
      table.lists[words[a]] = in_word_ids(lists[a], words);
      if (!scores.profiles.empty()) {
        table.profiles[words[a]] = in_word_ids(scores.profiles[set][a], words);
      }
      if (!scores.hubness.empty()) table.hubness[words[a]] = scores.hubness[set][a];
    }
  }
  return table;
}

void report_choices(const ThesaurusFacts& facts, bool chose_min_count, Observer& observer) {
  const std::string kept =
      facts.min_count == 1 ? "no word is left out"
                           : fmt::format("words seen under {} times are left out", facts.min_count);
  observer.note(fmt::format("corpus: {} tokens; {} ({})", facts.tokens, kept,
                            chose_min_count ? "--min-count, chosen for this size" : "--min-count"));
  observer.note(fmt::format("method: {}, with {}", facts.method, describe(facts.settings)));
  if (facts.tokens < kFewestUsefulTokens) {
    observer.warning(
        fmt::format("the corpus is too small for a useful thesaurus: with under {} tokens, only "
                    "its commonest words get sensible neighbours",
                    kFewestUsefulTokens));
  }
  if (!facts.reproducible) {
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

}  // namespace

void build_thesaurus(const std::vector<std::string>& inputs, const fs::path& folder,
                     const BuildOptions& options, const Runtime& runtime) {
  const BuildPlan plan(options);
  const std::vector<fs::path> files = expand_inputs(inputs);
  Observer& observer = *runtime.observer;
  BuildFolder output(folder, observer);

  const StoredCorpus stored = store_corpus(files, options.corpus, output, runtime);
  const Container corpus_file(stored.file, kCorpusFile);
  const std::uint64_t tokens = stored.corpus.word_count();
  const std::vector<TargetSet> targets = plan.targets(stored.corpus.vocabulary(), observer);
  const MethodContext context{stored.corpus, targets, runtime, output.cache()};
  ConfiguredMethod method = plan.method(tokens);
  const auto blend = Blend::of(method.type, std::move(method.method));
  Manifest manifest{{method.type, method.settings, tokens, stored_min_count(corpus_file),
                     options.neighbors, blend->reproducible(runtime)}};
  report_choices(manifest.facts, options.corpus.min_count == 0 && stored.file != files[0],
                 observer);
  check_memory(*blend, context, options.neighbors);

  const auto compute_term = [&](std::size_t index, const MethodContext& of_term) {
    const Blend::Term& term = blend->terms()[index];
    StoredTerm& kept = manifest.terms.emplace_back(StoredTerm{term.name, term.weighting});
    return store_term(*term.method, method, of_term, output, kept);
  };
  const NeighborTable table =
      rank_neighbors(blend->combine(context, compute_term), context, options.neighbors);
  const std::string counts = count_words(table, targets);

  corpus_file.verify();
  manifest.corpus = output.add_part(stored.file, kCorpusFile);
  write_index(index_path(folder), manifest, corpus_file, table);
  output.finish();
  observer.note(fmt::format("{}: a thesaurus of {} words", folder.string(), counts));
}

}  // namespace pds
