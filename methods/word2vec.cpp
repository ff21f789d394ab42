#include "methods/word2vec.hpp"

namespace pds {
namespace {

SourcePaths word2vec_sources() {
  return {"methods/word2vec.cpp"};
}

double first_rate(const Word2vecSettings& settings) {
  return settings.alpha.value_or(settings.model == Word2vecModel::kCbow ? 0.05 : 0.025);
}

StageKey embeddings_key(const MethodContext& context, const Word2vecSettings& settings) {
  // One thread promises a reproducible result, so it is never given what several have trained.
  const std::string description = fmt::format(
      "type={} window={} seed={} dimensions={} negatives={} passes={} sample={} alpha={} input={} "
      "threads={}",
      settings.model == Word2vecModel::kCbow ? "cbow" : "skip", settings.window, settings.seed,
      settings.dimensions, settings.negatives, settings.passes, settings.sample,
      first_rate(settings), settings.input == CbowInput::kMean ? "mean" : "sum",
      context.runtime.threads == 1 ? "one" : "several");
  return {
      "embeddings", {description, context.corpus.fingerprint()}, code_version(word2vec_sources())};
}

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
    settings_.alpha = reader.number("alpha", first_rate(settings_), 1e-6, 1.0);
    if (model == Word2vecModel::kCbow) {
      settings_.input = reader.choice("input", {"mean", "sum"}, settings_.input);
    }
  }

  Similarities compute(const MethodContext& context) const override {
    return cosine_similarities(cached_embeddings(context, settings_), context.corpus.vocabulary(),
                               context.targets);
  }
  std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                std::span<const TargetSet> targets) const override {
    return word2vec_memory_estimate(vocabulary, targets, settings_);
  }
  SourcePaths sources() const override { return word2vec_sources(); }
  bool is_cached(const MethodContext& context) const override {
    return context.cache.find(embeddings_key(context, settings_)).has_value();
  }
  bool reproducible(const Runtime& runtime) const override { return runtime.threads == 1; }
  std::optional<Embeddings> embeddings(const MethodContext& context) const override {
    return cached_embeddings(context, settings_);
  }

 private:
  Word2vecSettings settings_;
};

}  // namespace

Embeddings cached_embeddings(const MethodContext& context, const Word2vecSettings& settings) {
  const StageKey key = embeddings_key(context, settings);
  return context.cache.get(
      key, context.runtime,
      [&](const Runtime& runtime) { return train_word2vec(context.corpus, settings, runtime); },
      [&](const Embeddings& embeddings, const std::filesystem::path& path) {
        embeddings.save(path, key.provenance);
      },
      Embeddings::load);
}

std::unique_ptr<Method> make_cbow(SettingsReader& settings) {
  return std::make_unique<Word2vecMethod>(Word2vecModel::kCbow, settings);
}

std::unique_ptr<Method> make_skip(SettingsReader& settings) {
  return std::make_unique<Word2vecMethod>(Word2vecModel::kSkipGram, settings);
}

}  // namespace pds
