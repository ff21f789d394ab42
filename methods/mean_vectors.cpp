// The usual way to compare words with a masked model, as a baseline: the cosine of each word's mean
// vector. It sees the same contexts as the method `pretrained`, and shares its work.

#include "methods/registry.hpp"
#include "methods/vector_scorer.hpp"
#include "similarity/slot_models/registry.hpp"

namespace pds {
namespace {

Similarities mean_vector_cosines(const SlotModel& model, const MethodContext& context) {
  std::vector<std::string> keys;
  BigVector<float> values;
  for (const TargetSet& set : context.targets) {
    for (const WordId word : set.words) {
      keys.push_back(context.corpus.vocabulary().token(word));
      std::ranges::copy(model.mean_vector(word), std::back_inserter(values));
    }
  }
  if (values.empty()) throw Error("mean-vectors needs a pretrained model; leave 'model' out");
  const std::size_t dimensions = values.size() / keys.size();
  return store_and_compare({std::move(keys), dimensions, std::move(values)}, "", context);
}

Method make_mean_vectors(SettingsReader& settings) {
  Method method = make_part("pretrained", settings, "", {});
  method.sources.emplace_back("methods/mean_vectors.cpp");
  method.gives_probabilities = false;
  method.stages = [of_pds = method.stages](const MethodContext& context) {
    const auto model = of_pds(context).model;
    return scores_stage(context, {.size = model->size, .inputs = {model}},
                        [=](const MethodContext& running) {
                          return mean_vector_cosines(*model->take(running.runtime).model, running);
                        });
  };
  return method;
}

}  // namespace

extern const MethodType kMeanVectorsMethod{"mean-vectors", make_mean_vectors, kEmbeddingsFile,
                                           open_scorer<VectorScorer>};

}  // namespace pds
