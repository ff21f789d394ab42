#include "methods/blend.hpp"

#include <algorithm>

#include "base/stages/graph.hpp"
#include "similarity/slot_models/registry.hpp"
#include "similarity/steps/hubness.hpp"
#include "similarity/steps/term_parts.hpp"
#include "similarity/stored_rows.hpp"
#include "similarity/support.hpp"

namespace pds {

Blend::Blend(std::string name, Method method) {
  terms_.push_back({std::move(name), {}, std::move(method)});
}

void Blend::add(double weight, Blend other, double knee) {
  for (Term& term : other.terms_) {
    term.weighting = {static_cast<float>(weight), term.method.gives_probabilities,
                      static_cast<float>(knee)};
    terms_.push_back(std::move(term));
  }
}

void Blend::correct_hubness(int nearest, double weight) {
  nearest_ = nearest;
  hubness_weight_ = static_cast<float>(weight);
  for (Term& term : terms_) term.weighting.logarithm = term.method.gives_probabilities;
}

void Blend::share_neighbors(int nearest, double weight) {
  shared_nearest_ = nearest;
  shared_weight_ = static_cast<float>(weight);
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
    if (stages.model) models.push_back(std::move(stages.model));
  }
  const Stage all{.size = {.result = held}, .inputs = {scores.begin(), scores.end()}};
  return make_stage<Result>(
      all, {[=, this](const Runtime& runtime) {
        // An experiment times each stage. A memory limit is checked for one stage at a time, so it
        // must be far off: PDS takes some gigabytes more if it can.
        const bool overlap = !context.part.empty() && runtime.threads > 1 &&
                             spare_memory() >= 2 * peak_of(all).usual + (std::uint64_t{4} << 30);
        std::vector<SlotModelSource> sources;
        for (const auto& model : models)
          sources.emplace_back([model, runtime] { return model->get_again(runtime).model; });
        return combine(take_all(scores, overlap, runtime), std::move(sources),
                       context.with(runtime));
      }});
}

Blend::Result Blend::combine(std::vector<Similarities> scores_of_terms,
                             std::vector<SlotModelSource> models,
                             const MethodContext& context) const {
  std::vector<std::vector<WeightedSimilarity>> terms_of_set(context.targets.size());
  for (std::size_t term = 0; Similarities & scores : scores_of_terms) {
    for (std::size_t set = 0; set < scores.size(); ++set)
      terms_of_set[set].push_back({terms_[term].weighting, std::move(scores[set])});
    ++term;
  }
  const bool counts_support = least_support_ > 0 || !context.part.empty();
  const auto model =
      !models.empty() && (counts_support || cut_words_.share > 0) ? models.front()() : nullptr;
  // A pretrained model reads a term's own words too.
  const std::size_t by_contexts = needs_sources() ? 1 : 0;
  Result result{.models = std::move(models)};
  for (auto& terms : terms_of_set) {
    const TargetSet& targets = context.targets[result.similarities.size()];
    BarredNeighbors barred;
    if (const Terms* found = context.corpus.terms()) {
      barred =
          parts_to_bar(targets, *found,
                       by_contexts < terms.size() ? terms[by_contexts].similarity.get() : nullptr,
                       context.runtime);
    }
    if (cut_words_.share > 0) {
      auto scratch =
          weighted_sum({std::move_iterator(terms.begin() + 1), std::move_iterator(terms.end())});
      terms.resize(1);
      auto both = with_cut_words(
          weighted_sum(std::exchange(terms, {})), std::move(scratch),
          [&](TargetIndex word) { return model->cuts(targets.words[word]); },
          result.cut_words.emplace_back(cut_words_), context.runtime);
      terms.push_back({{}, std::move(both)});
    }
    std::unique_ptr<Similarity> sum = weighted_sum(std::move(terms));
    // Unless the rows would take gigabytes, and more than the corpus.
    const std::uint64_t most_pairs =
        std::max<std::uint64_t>(400'000'000, context.corpus.word_count());
    if (terms_.size() > 1 && (nearest_ > 0 || shared_weight_ > 0) &&
        targets.size() * targets.size() <= most_pairs)
      sum = with_rows_stored(std::move(sum), context.runtime);
    if (nearest_ > 0) {
      result.hubness.push_back(hubness_of(*sum, nearest_, context.runtime));
      shrink_to_mean(result.hubness.back(), hubness_weight_);
      sum = without_hubness(std::move(sum), result.hubness.back());
    }
    if (shared_weight_ > 0) {
      result.profiles.push_back(
          neighbor_profiles(*sum, shared_nearest_, shared_weight_, context.runtime));
      sum = with_shared_neighbors(std::move(sum), result.profiles.back());
    }
    if (!barred.empty()) sum = without_barred(std::move(sum), std::move(barred));
    if (model && counts_support) {
      sum = with_support(std::move(sum), {model, context.corpus, targets, least_support_});
    }
    result.similarities.push_back(std::move(sum));
  }
  return result;
}

SourcePaths Blend::sources() const {
  SourcePaths all = sources_;
  all.emplace_back("methods/blend.cpp");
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

void Blend::check() const {
  for (const Term& term : terms_) {
    if (term.method.check) term.method.check();
  }
}

}  // namespace pds
