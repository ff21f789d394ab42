// The usual way to compare words with a masked model, as a baseline: the cosine of each word's mean
// vector. It sees the same contexts as the method `pretrained`, and shares its work.

#include "methods/registry.hpp"
#include "methods/vector_scorer.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {
namespace {

class MeanVectorsMethod final : public Method {
 public:
  explicit MeanVectorsMethod(SettingsReader& reader)
      : source_(make_part("pretrained", reader, "", {})) {}

  Similarities compute(const MethodContext& context) const override {
    const auto model = source_.terms().front().method->slot_model(context);
    std::vector<std::string> keys;
    BigVector<float> values;
    for (const TargetSet& set : context.targets) {
      for (const WordId word : set.words) {
        keys.push_back(context.corpus.vocabulary().token(word));
        std::ranges::copy(model->mean_vector(word), std::back_inserter(values));
      }
    }
    if (values.empty()) throw Error("mean-vectors needs a pretrained model; leave 'model' out");
    const std::size_t dimensions = values.size() / keys.size();
    return store_and_compare({std::move(keys), dimensions, std::move(values)}, "", context);
  }
  std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                std::span<const TargetSet> targets) const override {
    return source_.memory_estimate(vocabulary, targets);
  }
  SourcePaths sources() const override {
    SourcePaths paths = source_.sources();
    paths.emplace_back("methods/mean_vectors.cpp");
    return paths;
  }
  bool reproducible(const Runtime& /*runtime*/) const override { return false; }
  void check() const override { source_.check(); }
  bool needs_sources() const override { return true; }

 private:
  Blend source_;
};

Blend make_mean_vectors(SettingsReader& settings) {
  return {"mean-vectors", std::make_unique<MeanVectorsMethod>(settings)};
}

}  // namespace

extern const MethodType kMeanVectorsMethod{"mean-vectors", make_mean_vectors, kEmbeddingsFile,
                                           open_scorer<VectorScorer>};

}  // namespace pds
