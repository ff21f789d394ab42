#include "baselines/word2vec/word2vec.hpp"

#include "methods/blend.hpp"
#include "methods/vector_scorer.hpp"

namespace pds {
namespace {

class Word2vecMethod final : public Method {
 public:
  Word2vecMethod(Word2vecModel model, SettingsReader& reader) : settings_{model} {
    settings_.window = read_window(reader, settings_.window);
    settings_.seed = read_seed(reader);
    settings_.dimensions =
        reader.number<int>("dimensions", settings_.dimensions, 1, Embeddings::kMaxDimensions);
    settings_.negatives =
        reader.number("negatives", settings_.negatives, 1, Word2vecSettings::kMaxNegatives);
    settings_.passes = reader.number("passes", settings_.passes, 1, Word2vecSettings::kMaxPasses);
    settings_.sample = reader.number("sample", settings_.sample, 0.0, 1.0);
    settings_.alpha =
        reader.number("alpha", model == Word2vecModel::kCbow ? 0.05 : 0.025, 1e-6, 1.0);
    if (model == Word2vecModel::kCbow) {
      settings_.input = reader.choice("input", {"mean", "sum"}, settings_.input);
    }
    reader.allow("reproducible");
    one_thread_ = reader.has("reproducible") && reader.flag("reproducible", false);
    description_ =
        fmt::format("cbow={} {}", model == Word2vecModel::kCbow, describe(reader.used()));
  }

  Similarities compute(const MethodContext& context) const override {
    return store_and_compare(embeddings_stage(context), description_, context);
  }
  std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                std::span<const TargetSet> targets) const override {
    return word2vec_memory_estimate(vocabulary, targets, settings_);
  }
  SourcePaths sources() const override { return {"methods/word2vec.cpp"}; }
  bool is_cached(const MethodContext& context) const override {
    return context.cache.find(key_of(context)).has_value();
  }
  bool is_serial() const override { return one_thread_; }
  bool reproducible(const Runtime& runtime) const override {
    return one_thread_ || runtime.threads == 1;
  }
  std::optional<WorkAhead> model_work() const override {
    return WorkAhead{description_, std::bind_front(&Word2vecMethod::memory_estimate, this),
                     [this](const MethodContext& context) { return !is_cached(context); },
                     [this](const MethodContext& context) { embeddings_stage(context); }};
  }

 private:
  Embeddings embeddings_stage(const MethodContext& context) const {
    const StageKey key = key_of(context);
    return context.cache.get(
        key, context.runtime,
        [&](Runtime runtime) {
          if (one_thread_) runtime.threads = 1;
          return train_word2vec(context.corpus, settings_, runtime);
        },
        [&](const Embeddings& trained, const auto& path) { trained.save(path, key.provenance); },
        Embeddings::load);
  }

  /// One thread promises a reproducible result, so it is never given what several have trained.
  StageKey key_of(const MethodContext& context) const {
    const std::string threads = reproducible(context.runtime) ? " threads=one" : " threads=several";
    return {"embeddings",
            {description_ + threads, context.corpus.fingerprint()},
            code_version(sources())};
  }

  Word2vecSettings settings_;
  bool one_thread_;
  std::string description_;
};

Blend make_cbow(SettingsReader& settings) {
  return {"cbow", std::make_unique<Word2vecMethod>(Word2vecModel::kCbow, settings)};
}

Blend make_skip(SettingsReader& settings) {
  return {"skip", std::make_unique<Word2vecMethod>(Word2vecModel::kSkipGram, settings)};
}

}  // namespace

extern const MethodType kCbowMethod{"cbow", make_cbow, kEmbeddingsFile, open_scorer<VectorScorer>};
extern const MethodType kSkipGramMethod{"skip", make_skip, kEmbeddingsFile,
                                        open_scorer<VectorScorer>};

}  // namespace pds
