// The method `pds`, as a line of stages: slot model, profiles, scores. Each is kept in the cache,
// and is opened only if the one after it is missing.

#include "similarity/pds/pds.hpp"

#include <algorithm>
#include <cmath>

#include "base/budget.hpp"
#include "base/fingerprint.hpp"
#include "base/lazy.hpp"
#include "base/scratch.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"
#include "methods/blend.hpp"
#include "similarity/pds/evidence.hpp"
#include "similarity/pds/profile_blocks.hpp"
#include "similarity/stored_rows.hpp"

namespace pds {
namespace {

constexpr FileKind kSlotModelFile{"slot model", 1};
constexpr FileKind kMatrixFile{"matrix", 1};
/// The profiles and scores of more targets than this are not worth their disk space.
constexpr std::size_t kMostKeptTargets = 20'000;

/// The scores of one target set, and the `log10_observed` of all its profiles.
struct PdsScores {
  SymmetricScores scores;
  BigVector<float> log10_observed;
};

void save_matrix(const std::filesystem::path& path, const StageKey& key,
                 std::span<const float> values, std::span<const float> log10_observed) {
  ContainerWriter writer(path, kMatrixFile, key.provenance);
  writer.add("values", values);
  writer.add("observed", log10_observed);
  writer.commit();
}

/// The cache has checked the file.
BigVector<float> load_floats(const std::filesystem::path& path, std::string_view section,
                             const Runtime& runtime) {
  const Container file(path, kMatrixFile);
  const auto stored = file.map<float>(section);
  BigVector<float> values = spillable<float>(stored.size(), runtime);
  auto* place = reinterpret_cast<std::byte*>(values.data());
  stream_mapped(std::as_bytes(stored), [&](auto piece) {
    place = std::ranges::copy(piece, place).out;
    mind_budget(runtime, "PDS");
  });
  return values;
}

ContextSample known_sample(const SlotModel& model, const TargetSet& targets) {
  ContextSample sample{{0}, {}};
  for (const WordId word : targets.words) {
    std::ranges::copy(model.known_occurrences(word), std::back_inserter(sample.positions));
    sample.starts.push_back(sample.positions.size());
  }
  return sample;
}

class PdsMethod final : public Method {
 public:
  explicit PdsMethod(SettingsReader& reader) : type_(&read_slot_model_type(reader)) {
    for (const auto& [key, value] : type_->defaults) {
      if (!reader.has(key)) reader.offer(key, value);
    }
    window_ = read_window(reader, 4, kMaxOrder - 1);
    seed_ = read_seed(reader);
    contexts_ = reader.number("contexts", 10'000U, 1U, UINT32_MAX);
    normalization_ = {reader.flag("exclude_observed", false), read_temperature(reader)};
    // Read again, the type comes after the keys above and before its own.
    const auto sampling_keys = std::ssize(reader.used()) - 1;
    recipe_ = read_slot_model_type(reader).read(reader, window_);
    std::string files;
    for (const auto& [key, file] : reader.files()) {
      if (!file.empty()) files += fmt::format(" {}.hash={:x}", key, fingerprint_file(file));
    }
    settings_ = describe(reader.used()) + files;
    model_settings_ =
        fmt::format("window={} {}", window_,
                    describe({reader.used().begin() + sampling_keys, reader.used().end()}));
    if (is_pretrained()) model_settings_ += fmt::format(" contexts={} seed={}", contexts_, seed_);
  }

  Similarities compute(const MethodContext& context) const override {
    std::optional<ContainerWriter> evidence;
    if (!context.part.empty()) {
      evidence.emplace(context.part, kEvidenceFile,
                       Provenance{settings_, context.corpus.fingerprint()});
    }
    const Lazy<FittedSlotModel> model;
    Similarities similarities;
    for (const TargetSet& targets : context.targets) {
      const ContextSample sample = sample_of(context, targets, model);
      PdsScores result = scores_stage(context, targets, sample.groups(targets.words), model);
      if (evidence) write_evidence(*evidence, targets, sample, result.log10_observed);
      similarities.push_back(readable_by_rows(std::move(result.scores), context.runtime));
    }
    if (evidence) {
      model.get([&] { return model_stage(context, context.runtime); }).write(*evidence);
      evidence->add_value("temperature", normalization_.temperature);
      evidence->commit();
    }
    return similarities;
  }

  std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                std::span<const TargetSet> targets) const override {
    // Each sampled occurrence has a position, and a value that is held twice for a moment.
    std::uint64_t sampled = 0;
    for (const TargetSet& set : targets) {
      for (const WordId word : set.words)
        sampled += std::min<std::uint64_t>(vocabulary.count(word), contexts_);
    }
    return recipe_.memory_estimate(vocabulary.total()) + 12 * sampled +
           result_bytes(vocabulary, targets);
  }
  std::uint64_t least_memory(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                             std::uint64_t mapped_tokens) const override {
    if (!recipe_.least_memory) return mapped_tokens + bytes_before_scores(vocabulary, targets);
    return recipe_.least_memory(vocabulary) - (vocabulary.total() * sizeof(WordId) - mapped_tokens);
  }
  std::uint64_t result_bytes(const Vocabulary& /*vocabulary*/,
                             std::span<const TargetSet> targets) const override {
    std::uint64_t bytes = 0;
    for (const TargetSet& set : targets) bytes += SymmetricScores::bytes_for(set.size());
    return bytes;
  }
  SourcePaths sources() const override { return {"methods/pds.cpp", type_->source}; }
  bool is_cached(const MethodContext& context) const override {
    return std::ranges::all_of(context.targets, [&](const TargetSet& targets) {
      return context.cache.find(key_of("scores", context, targets)).has_value();
    });
  }
  bool gives_probabilities() const override { return true; }
  std::shared_ptr<const SlotModel> slot_model(const MethodContext& context) const override {
    if (!context.cache.find(model_key(context))) return model_stage(context, context.runtime).model;
    StageCache quiet = context.cache.quiet();
    Runtime silent = context.runtime;
    silent.observer = &silent_observer();
    return model_stage({context.corpus, context.targets, silent, quiet}, silent).model;
  }
  void check() const override {
    if (recipe_.check) recipe_.check();
  }
  bool needs_sources() const override { return is_pretrained(); }
  bool reproducible(const Runtime& /*runtime*/) const override { return !is_pretrained(); }
  std::optional<WorkAhead> model_work() const override {
    if (type_->open == nullptr) return std::nullopt;
    return WorkAhead{
        model_settings_, std::bind_front(&PdsMethod::bytes_before_scores, this),
        [this](const MethodContext& context) {
          return !is_cached(context) && !context.cache.find(model_key(context));
        },
        [this](const MethodContext& context) { model_stage(context, context.runtime); }};
  }
  std::optional<WorkAhead> profile_work(int share) const override {
    return WorkAhead{
        fmt::format("{} share={}", settings_, share),
        [this](const Vocabulary& vocabulary, std::span<const TargetSet> targets) {
          return bytes_before_scores(vocabulary, targets) + largest_block_bytes(targets);
        },
        [this, share](const MethodContext& context) {
          return std::ranges::any_of(context.targets, [&](const TargetSet& targets) {
            return !missing_blocks(context, targets, share).empty();
          });
        },
        [this, share](const MethodContext& context) { compute_share(context, share); }};
  }

 private:
  std::uint64_t bytes_before_scores(const Vocabulary& vocabulary,
                                    std::span<const TargetSet> targets) const {
    return memory_estimate(vocabulary, targets) - result_bytes(vocabulary, targets);
  }

  bool is_pretrained() const { return recipe_.read_contexts != nullptr; }

  static std::vector<WordId> all_targets(const MethodContext& context) {
    std::vector<WordId> words;
    for (const TargetSet& set : context.targets)
      words.insert(words.end(), set.words.begin(), set.words.end());
    std::ranges::sort(words);
    return words;
  }

  /// What a pretrained model reads depends on the written text, and on all the targets together.
  std::uint64_t inputs_of(const MethodContext& context) const {
    if (!is_pretrained()) return context.corpus.fingerprint();
    const std::vector<WordId> words = all_targets(context);
    return fingerprint(std::as_bytes(std::span(words)), context.corpus.written().fingerprint);
  }

  StageKey key_of(const char* stage, const MethodContext& context, const TargetSet& targets) const {
    const auto words = std::as_bytes(std::span(targets.words));
    return {stage, {settings_, fingerprint(words, inputs_of(context))}, code_version(sources())};
  }

  StageKey model_key(const MethodContext& context) const {
    return {"model", {model_settings_, inputs_of(context)}, code_version({type_->source})};
  }

  FittedSlotModel fit(const MethodContext& context, const Runtime& runtime) const {
    if (!is_pretrained()) return {type_->name, window_, recipe_.fit(context.corpus, runtime)};
    if (uncached_ && uncached_->first == inputs_of(context)) return uncached_->second;
    FittedSlotModel fitted{
        type_->name, window_,
        recipe_.read_contexts(context.corpus,
                              {all_targets(context), contexts_, seed_, context.cache}, runtime)};
    if (!context.cache.enabled()) uncached_.emplace(inputs_of(context), fitted);
    return fitted;
  }

  FittedSlotModel model_stage(const MethodContext& context, const Runtime& outer) const {
    if (type_->open == nullptr) return fit(context, outer);
    const StageKey key = model_key(context);
    return context.cache.get(
        key, outer, [&](const Runtime& runtime) { return fit(context, runtime); },
        [&](const FittedSlotModel& fitted, const std::filesystem::path& path) {
          ContainerWriter writer(path, kSlotModelFile, key.provenance);
          fitted.write(writer);
          writer.commit();
        },
        [&](const std::filesystem::path& path) {
          const Container file(path, kSlotModelFile);
          if (outer.memory != 0) file.verify();
          return FittedSlotModel::read(file, outer);
        });
  }

  ContextSample sample_of(const MethodContext& context, const TargetSet& targets,
                          const Lazy<FittedSlotModel>& model) const {
    if (!is_pretrained())
      return sample_contexts(context.corpus, targets.words, contexts_, seed_, context.runtime);
    return known_sample(*model.get([&] { return model_stage(context, context.runtime); }).model,
                        targets);
  }

  StageKey profiles_key(const MethodContext& context, const TargetSet& targets,
                        const ProfileBlock& block) const {
    StageKey key = key_of("profiles", context, targets);
    key.provenance.settings += fmt::format(" first={} count={}", block.first, block.count);
    return key;
  }

  std::vector<ProfileBlock> blocks_of(const MethodContext& context,
                                      const TargetSet& targets) const {
    if (context.shares == 0) return blocks_for_memory(targets.size(), context.runtime.memory);
    std::vector<std::uint64_t> contexts;
    for (const WordId word : targets.words)
      contexts.push_back(
          std::min<std::uint64_t>(context.corpus.vocabulary().count(word), contexts_));
    return blocks_for_shares(contexts, context.shares);
  }

  /// The blocks of a share that are still to be computed.
  std::vector<ProfileBlock> missing_blocks(const MethodContext& context, const TargetSet& targets,
                                           int share) const {
    if (context.cache.find(key_of("scores", context, targets))) return {};
    std::vector<ProfileBlock> blocks = blocks_of(context, targets);
    std::erase_if(blocks, [&](const ProfileBlock& block) {
      return block.share != share || context.cache.find(profiles_key(context, targets, block));
    });
    return blocks;
  }

  void compute_share(const MethodContext& context, int share) const {
    const Lazy<FittedSlotModel> model;
    for (const TargetSet& targets : context.targets) {
      const ContextSample sample = sample_of(context, targets, model);
      const std::vector<Group> groups = sample.groups(targets.words);
      for (const ProfileBlock& block : missing_blocks(context, targets, share))
        profiles_stage(context, targets, groups, block, model, context.runtime);
    }
  }

  Profiles profiles_stage(const MethodContext& context, const TargetSet& targets,
                          std::span<const Group> groups, const ProfileBlock& block,
                          const Lazy<FittedSlotModel>& model, const Runtime& outer) const {
    StageCache nowhere;
    const bool is_kept = targets.size() <= kMostKeptTargets || context.shares > 0;
    const StageKey key = profiles_key(context, targets, block);
    return (is_kept ? context.cache : nowhere)
        .get(
            key, outer,
            [&](const Runtime& runtime) {
              const auto& fitted = model.get([&] { return model_stage(context, runtime); });
              return compute_profiles(*fitted.model, context.corpus,
                                      groups.subspan(block.first, block.count), targets.words,
                                      normalization_, runtime);
            },
            [&](const Profiles& made, const auto& path) {
              save_matrix(path, key, made.roots, made.log10_observed);
            },
            [&](const auto& path) {
              return Profiles{load_floats(path, "values", outer),
                              load_floats(path, "observed", outer)};
            });
  }

  PdsScores scores_stage(const MethodContext& context, const TargetSet& targets,
                         const std::vector<Group>& groups,
                         const Lazy<FittedSlotModel>& model) const {
    StageCache nowhere;
    StageCache& cache = targets.size() <= kMostKeptTargets ? context.cache : nowhere;
    const auto compute = [&](const Runtime& runtime) {
      std::optional<PdsScores> result;
      for (const ProfileBlock& block : blocks_of(context, targets)) {
        const Profiles profiles = profiles_stage(context, targets, groups, block, model, runtime);
        // Only now, since fitting the model may need the room.
        if (!result) result = {SymmetricScores(targets.size(), 1.0F, runtime)};
        multiply_profiles(profiles, block.first, result->scores, runtime);
        append_spillable<float>(result->log10_observed, profiles.log10_observed, runtime);
      }
      return std::move(result.value());
    };
    const StageKey key = key_of("scores", context, targets);
    return cache.get(
        key, context.runtime, compute,
        [&](const PdsScores& made, const auto& path) {
          save_matrix(path, key, made.scores.values(), made.log10_observed);
        },
        [&](const auto& path) {
          return PdsScores{{targets.size(), load_floats(path, "values", context.runtime)},
                           load_floats(path, "observed", context.runtime)};
        });
  }

  const SlotModelType* type_;
  int window_;
  std::uint64_t seed_;
  std::uint32_t contexts_;
  Normalization normalization_;
  SlotModelRecipe recipe_;
  /// For the keys of stages: all the settings, and those that decide the slot model.
  std::string settings_;
  std::string model_settings_;
  /// Without a cache, so that a pretrained model need not read everything twice.
  mutable std::optional<std::pair<std::uint64_t, FittedSlotModel>> uncached_;
};

class PdsScorer final : public PairScorer {
 public:
  explicit PdsScorer(const StoredPart& part)
      : evidence_(part.file, part.corpus, part.vocabulary, part.runtime), runtime_(part.runtime) {}

  /// Equation 4.
  float score(WordId a, WordId b) const override {
    return static_cast<float>(
        std::sqrt(evidence_.terms(a, b).mean() * evidence_.terms(b, a).mean()));
  }
  float estimate(WordId a, WordId b) const override {
    return static_cast<float>(std::sqrt(evidence_.estimate(a, b) * evidence_.estimate(b, a)));
  }
  const Evidence* evidence() const override { return &evidence_; }
  bool export_to(std::string_view format, const TextSink& sink) const override {
    return evidence_.model().export_to(format, sink, runtime_);
  }

 private:
  Evidence evidence_;
  Runtime runtime_;
};

}  // namespace

extern const MethodType kPdsMethod{
    "pds",
    [](SettingsReader& settings) { return Blend("pds", std::make_unique<PdsMethod>(settings)); },
    kEvidenceFile, open_scorer<PdsScorer>};

/// The same equations over a pretrained model, under a name of its own in a blend.
extern const MethodType kPretrainedMethod{"pretrained",
                                          [](SettingsReader& settings) {
                                            settings.offer("model", "pretrained");
                                            return Blend("pretrained",
                                                         std::make_unique<PdsMethod>(settings));
                                          },
                                          kEvidenceFile, open_scorer<PdsScorer>};

}  // namespace pds
