#include "baselines/word2vec/word2vec.hpp"

#include "methods/vector_scorer.hpp"

namespace pds {
namespace {

constexpr std::string_view kWord2vecSource = "methods/word2vec.cpp";

Word2vecSettings read_word2vec(Word2vecModel model, SettingsReader& reader) {
  Word2vecSettings settings{model};
  settings.window = read_window(reader, settings.window);
  settings.seed = read_seed(reader);
  settings.dimensions =
      reader.number<int>("dimensions", settings.dimensions, 1, Embeddings::kMaxDimensions);
  settings.negatives =
      reader.number("negatives", settings.negatives, 1, Word2vecSettings::kMaxNegatives);
  settings.passes = reader.number("passes", settings.passes, 1, Word2vecSettings::kMaxPasses);
  settings.sample = reader.number("sample", settings.sample, 0.0, 1.0);
  settings.alpha = reader.number("alpha", model == Word2vecModel::kCbow ? 0.05 : 0.025, 1e-6, 1.0);
  if (model == Word2vecModel::kCbow)
    settings.input = reader.choice("input", {"mean", "sum"}, settings.input);
  return settings;
}

MethodStages word2vec_stages(const Word2vecSettings& settings, const std::string& description,
                             bool one_thread, const MethodContext& context) {
  const Corpus& corpus = context.corpus;
  const std::uint64_t bytes =
      word2vec_memory_estimate(corpus.vocabulary(), context.targets, settings);
  const Bytes work{bytes};
  // One thread promises a reproducible result, so it is never given what several have trained.
  const bool is_alone = one_thread || context.runtime.threads == 1;
  const StageKey key{
      "embeddings",
      {description + (is_alone ? " threads=one" : " threads=several"), corpus.fingerprint()},
      code_version({kWord2vecSource})};
  const auto embeddings = make_stage<Embeddings>(
      {.task = "models/" + context.name, .size = {work}, .cache = &context.cache, .key = key},
      {[=, &corpus](Runtime runtime) {
         if (is_alone) runtime.threads = 1;
         return train_word2vec(corpus, settings, runtime);
       },
       &Embeddings::save,
       [](const auto& path, const Runtime& /*runtime*/) { return Embeddings::load(path); }});
  return scores_stage(
      context, {.size = {work, {bytes}}, .inputs = {embeddings}, .is_serial = one_thread},
      [=](const MethodContext& running) {
        return store_and_compare(embeddings->take(running.runtime), description, running);
      });
}

template <Word2vecModel kModel>
Method make_word2vec(SettingsReader& reader) {
  const Word2vecSettings settings = read_word2vec(kModel, reader);
  reader.allow("reproducible");
  const bool one_thread = reader.has("reproducible") && reader.flag("reproducible", false);
  const std::string description =
      fmt::format("cbow={} {}", kModel == Word2vecModel::kCbow, describe(reader.used()));
  return {.sources = {kWord2vecSource},
          .stages = std::bind_front(word2vec_stages, settings, description, one_thread),
          .repeats = one_thread ? Repeats::kAlways : Repeats::kOnOneThread};
}

}  // namespace

extern const MethodType kCbowMethod{"cbow", make_word2vec<Word2vecModel::kCbow>, kEmbeddingsFile,
                                    open_scorer<VectorScorer>};
extern const MethodType kSkipGramMethod{"skip", make_word2vec<Word2vecModel::kSkipGram>,
                                        kEmbeddingsFile, open_scorer<VectorScorer>};

}  // namespace pds
