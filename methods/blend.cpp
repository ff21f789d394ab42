#include "methods/blend.hpp"

#include <algorithm>
#include <string>

#include "base/stages/graph.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/slot_models/registry.hpp"

namespace pds {

void Blend::add(const Step& step, SettingsReader& settings) {
  Step::Apply apply = step.read(settings);
  if (!apply) return;
  // A step after the sum adds to the scores, which suits the logarithm of a probability.
  if (!steps_.empty() && step.explain != nullptr) {
    for (Term& term : terms_) term.weighting.logarithm = term.method.gives_probabilities;
  }
  steps_.push_back(std::move(apply));
  nearest_ += step.nearest;
  for (const auto& [key, value] : settings.used()) {
    if (key == step.nearest_key) nearest_ += std::stoul(value);
  }
}

StagePointer<Blend::Result> Blend::stage(const MethodContext& context) const {
  std::vector<StagePointer<Similarities>> scores;
  std::vector<StagePointer<FittedSlotModel>> models;
  Bytes held;
  for (const Term& term : terms_) {
    MethodContext own = context;
    own.name += term.name;
    if (!own.part.empty()) own.part /= term.name;
    MethodStages stages = term.method.stages(own);
    held = held + stages.scores->size.result;
    scores.push_back(std::move(stages.scores));
    models.push_back(std::move(stages.model));
  }
  // A step holds its lists, an index of them, and a copy to store.
  std::uint64_t work = 0;
  for (const TargetSet& set : context.targets)
    work += ranking_bytes(3 * set.size(), set.size(), nearest_, context.runtime.threads);
  const Stage all{.size = {{work}, held}, .inputs = {scores.begin(), scores.end()}};
  return make_stage<Result>(
      all, {[=, this](const Runtime& runtime) {
        // An experiment times each stage. A memory limit is checked for one stage at a time, so it
        // must be far off: PDS takes some gigabytes more if it can.
        const bool overlap = !context.part.empty() && runtime.threads > 1 &&
                             spare_memory() >= 2 * peak_of(all).usual + (std::uint64_t{4} << 30);
        std::vector<SlotModelSource> sources(models.size());
        for (std::size_t term = 0; term < models.size(); ++term) {
          if (const auto& model = models[term])
            sources[term] = [model, runtime] { return model->get_again(runtime).model; };
        }
        return combine(take_all(scores, overlap, runtime), sources, context.with(runtime));
      }});
}

Blend::Result Blend::combine(std::vector<Similarities> scores_of_terms,
                             const std::vector<SlotModelSource>& models,
                             const MethodContext& context) const {
  Result result;
  SlotModelSource model = [] { return nullptr; };
  for (std::size_t term = terms_.size(); term-- > 0;) {
    if (!models[term]) continue;
    result.models.insert(result.models.begin(), models[term]);
    if (!terms_[term].is_outside) model = models[term];
  }
  for (std::size_t set = 0; set < context.targets.size(); ++set) {
    Scoring scoring{.corpus = context.corpus,
                    .targets = context.targets[set],
                    .runtime = context.runtime,
                    .model = model,
                    .sections = context.part.empty() ? nullptr : &result.sections};
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      Opinion opinion{terms_[term].weighting, std::move(scores_of_terms[term][set]),
                      terms_[term].method.needs_sources};
      if (terms_[term].is_outside) {
        scoring.outside = {std::move(opinion), models[term]};
      } else {
        scoring.opinions.push_back(std::move(opinion));
      }
    }
    for (const Step::Apply& apply : steps_) apply(scoring);
    result.similarities.push_back(std::move(scoring.scores));
  }
  return result;
}

SourcePaths Blend::sources() const {
  SourcePaths all = sources_;
  all.insert(all.end(), {"methods/blend.cpp", "similarity/steps/"});
  for (const Term& term : terms_) {
    std::ranges::copy(term.method.sources, std::back_inserter(all));
  }
  return all;
}

bool Blend::reproducible(const Runtime& runtime) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    return term.method.repeats == Repeats::kAlways ||
           (term.method.repeats == Repeats::kOnOneThread && runtime.threads == 1);
  });
}

bool Blend::saw_other_text() const {
  return std::ranges::any_of(terms_, [](const Term& term) { return term.method.saw_other_text; });
}

void Blend::check() const {
  for (const Term& term : terms_) {
    if (term.method.check) term.method.check();
  }
}

}  // namespace pds
