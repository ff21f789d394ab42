#include "methods/pds_stages.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"
#include "similarity/pds/evidence.hpp"
#include "similarity/pds/pds.hpp"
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

void save_matrix(const std::filesystem::path& path, const Provenance& provenance,
                 std::span<const float> values, std::span<const float> log10_observed) {
  ContainerWriter writer(path, kMatrixFile, provenance);
  writer.add("values", values);
  writer.add("observed", log10_observed);
  writer.commit();
}

/// The cache has checked the file.
BigVector<float> load_floats(const std::filesystem::path& path, std::string_view section) {
  const Container file(path, kMatrixFile);
  const auto stored = file.map<float>(section);
  BigVector<float> values(stored.size());
  auto* place = reinterpret_cast<std::byte*>(values.data());
  stream_mapped(std::as_bytes(stored),
                [&](auto piece) { place = std::ranges::copy(piece, place).out; });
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

/// Makes the stages, which do not refer to it.
class PdsGraph {
 public:
  PdsGraph(const PdsSettings& settings, const MethodContext& context)
      : settings_(settings), context_(context), code_(code_version(settings.sources)) {
    std::uint64_t sampled = 0;
    for (const TargetSet& set : context.targets) {
      words_.insert(words_.end(), set.words.begin(), set.words.end());
      for (const std::uint64_t contexts : contexts_of(set)) sampled += contexts;
    }
    std::ranges::sort(words_);
    inputs_ = settings.type->reads_sample ? fingerprint(std::as_bytes(std::span(words_)),
                                                        context.corpus.written().fingerprint)
                                          : context.corpus.fingerprint();
    work_ = settings.recipe.size(context.corpus.vocabulary()) +
            Bytes{sampled * settings.recipe.bytes_a_context};
    // Each sampled occurrence has a position, and a value that is held twice for a moment.
    work_.usual += 12 * sampled;
    model_ = model_stage();
  }

  MethodStages stages() const {
    std::vector<StagePointer<ContextSample>> samples;
    std::vector<StagePointer<PdsScores>> scores;
    std::uint64_t result = 0;
    for (const TargetSet& targets : context_.targets) {
      samples.push_back(sample_stage(targets));
      scores.push_back(set_stage(targets, samples.back()));
      result += SymmetricScores::bytes_for(targets.size());
    }
    const auto compute = [=, settings = settings_, model = model_](const MethodContext& context) {
      std::optional<ContainerWriter> evidence;
      if (!context.part.empty()) {
        evidence.emplace(context.part, kEvidenceFile,
                         Provenance{settings.description, context.corpus.fingerprint()});
      }
      Similarities similarities;
      for (std::size_t set = 0; set < scores.size(); ++set) {
        PdsScores made = scores[set]->take(context.runtime);
        if (evidence) {
          write_evidence(*evidence, context.targets[set], samples[set]->get(context.runtime),
                         made.log10_observed, context.runtime.threads);
        }
        samples[set]->release();
        similarities.push_back(readable_by_rows(std::move(made.scores), context.runtime));
      }
      if (evidence) {
        model->get_again(context.runtime).write(*evidence);
        evidence->add_value("temperature", settings.normalization.temperature);
        evidence->commit();
      }
      // Opened again, a kept model takes far less room than it took for the sums.
      if (model->is_done()) model->release();
      return similarities;
    };
    const Bytes work{work_.usual + largest_block_bytes(context_.targets) + result, work_.least};
    const Stage stage{.size = {work, {result, 0}}, .inputs = {scores.begin(), scores.end()}};
    return {scores_stage(context_, stage, compute).scores, model_};
  }

 private:
  std::vector<std::uint64_t> contexts_of(const TargetSet& targets) const {
    std::vector<std::uint64_t> contexts;
    for (const WordId word : targets.words) {
      contexts.push_back(
          std::min<std::uint64_t>(context_.corpus.vocabulary().count(word), settings_.contexts));
    }
    return contexts;
  }

  StageKey key_of(const char* stage, const TargetSet& targets, const std::string& more = "") const {
    const auto words = std::as_bytes(std::span(targets.words));
    return {stage, {settings_.description + more, fingerprint(words, inputs_)}, code_};
  }

  StagePointer<FittedSlotModel> model_stage() const {
    const SlotModelType& type = *settings_.type;
    Stage stage{.size = {work_}};
    if (type.open != nullptr) {
      std::string description = settings_.model_description;
      if (type.reads_sample)
        description += fmt::format(" contexts={} seed={}", settings_.contexts, settings_.seed);
      stage.task = "models/" + context_.name;
      stage.cache = &context_.cache;
      stage.key = {"model", {description, inputs_}, code_version({type.source})};
    }
    if (settings_.recipe.pieces) {
      stage.inputs = settings_.recipe.pieces(
          context_.corpus,
          {words_, settings_.contexts, settings_.seed, context_.cache, context_.shares});
    }
    return make_stage<FittedSlotModel>(
        stage, {[settings = settings_, context = context_, words = words_](const Runtime& runtime) {
                  const ContextsWanted wanted{words, settings.contexts, settings.seed,
                                              context.cache, context.shares};
                  return FittedSlotModel{settings.type->name, settings.window,
                                         settings.recipe.fit(context.corpus, wanted, runtime)};
                },
                [](const FittedSlotModel& fitted, const auto& path, const Provenance& provenance) {
                  ContainerWriter writer(path, kSlotModelFile, provenance);
                  fitted.write(writer);
                  writer.commit();
                },
                [](const auto& path, const Runtime& runtime) {
                  const Container file(path, kSlotModelFile);
                  if (runtime.memory != 0) file.verify();
                  return FittedSlotModel::read(file, runtime);
                }});
  }

  StagePointer<ContextSample> sample_stage(const TargetSet& targets) const {
    return make_stage<ContextSample>(
        {}, {[&targets, &corpus = context_.corpus, settings = settings_,
              model = model_](const Runtime& runtime) {
          return settings.type->reads_sample
                     ? known_sample(*model->get(runtime).model, targets)
                     : sample_contexts(corpus, targets.words, settings.contexts, settings.seed,
                                       runtime.threads);
        }});
  }

  Stage share_stage(int share) const {
    return {context_.shares > 0 ? fmt::format("profiles/{}", share) : "",
            {{work_.usual + largest_block_bytes(context_.targets), work_.least}},
            {model_}};
  }

  StagePointer<Profiles> profiles_stage(const TargetSet& targets,
                                        const StagePointer<ContextSample>& sample,
                                        const ProfileBlock& block) const {
    Stage stage = share_stage(block.share);
    // The scores are kept straight after the last block, and take its place.
    const bool is_last = block.first + block.count == targets.size();
    if ((targets.size() <= kMostKeptTargets && !is_last) || context_.shares > 0)
      stage.cache = &context_.cache;
    stage.key =
        key_of("profiles", targets, fmt::format(" first={} count={}", block.first, block.count));
    return make_stage<Profiles>(
        stage, {[=, &targets, &corpus = context_.corpus, model = model_,
                 normalization = settings_.normalization](const Runtime& runtime) {
                  const std::vector<Group> groups = sample->get(runtime).groups(targets.words);
                  return compute_profiles(*model->get(runtime).model, corpus,
                                          std::span(groups).subspan(block.first, block.count),
                                          targets.words, normalization, runtime);
                },
                [](const Profiles& made, const auto& path, const Provenance& provenance) {
                  save_matrix(path, provenance, made.roots, made.log10_observed);
                },
                [](const auto& path, const Runtime&) {
                  return Profiles{load_floats(path, "values"), load_floats(path, "observed")};
                }});
  }

  StagePointer<PdsScores> set_stage(const TargetSet& targets,
                                    const StagePointer<ContextSample>& sample) const {
    const std::vector<ProfileBlock> blocks =
        context_.shares == 0 ? blocks_for_memory(targets.size(), context_.runtime.memory)
                             : blocks_for_shares(contexts_of(targets), context_.shares);
    std::vector<StagePointer<Profiles>> profiles;
    for (const ProfileBlock& block : blocks)
      profiles.push_back(profiles_stage(targets, sample, block));
    Stage stage{.inputs = {profiles.begin(), profiles.end()},
                .cache = targets.size() <= kMostKeptTargets ? &context_.cache : nullptr,
                .key = key_of("scores", targets)};
    // A guess at the corpus cannot tell which shares will get no block.
    for (int share = 0; context_.corpus.tokens().empty() && share < context_.shares; ++share)
      stage.inputs.push_back(std::make_shared<Stage>(share_stage(share)));
    const std::size_t size = targets.size();
    return make_stage<PdsScores>(
        stage,
        {[=](const Runtime& runtime) {
           std::optional<PdsScores> result;
           for (std::size_t i = 0; i < blocks.size(); ++i) {
             const Profiles block = profiles[i]->take(runtime);
             // Only now, since fitting the model may need the room.
             if (!result) result = {SymmetricScores(size, 1.0F)};
             multiply_profiles(block, blocks[i].first, result->scores, runtime);
             BigVector<float>& observed = result->log10_observed;
             observed.insert(observed.end(), block.log10_observed.begin(),
                             block.log10_observed.end());
           }
           return std::move(result.value());
         },
         [](const PdsScores& made, const auto& path, const Provenance& provenance) {
           save_matrix(path, provenance, made.scores.values(), made.log10_observed);
         },
         [=](const auto& path, const Runtime&) {
           return PdsScores{{size, load_floats(path, "values")}, load_floats(path, "observed")};
         }});
  }

  const PdsSettings& settings_;
  const MethodContext& context_;
  std::uint64_t code_;
  /// The targets of all the sets, rising.
  std::vector<WordId> words_;
  /// A fingerprint of what the slot model learns from.
  std::uint64_t inputs_;
  /// What the slot model and the samples take.
  Bytes work_;
  StagePointer<FittedSlotModel> model_;
};

}  // namespace

MethodStages pds_stages(const PdsSettings& settings, const MethodContext& context) {
  return PdsGraph(settings, context).stages();
}

}  // namespace pds
