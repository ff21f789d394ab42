#include "methods/blend.hpp"

#include <algorithm>

#include "base/budget.hpp"
#include "base/side_task.hpp"
#include "similarity/steps/hubness.hpp"
#include "similarity/steps/term_parts.hpp"
#include "similarity/stored_rows.hpp"
#include "similarity/support.hpp"

namespace pds {

Blend::Blend(std::string name, std::unique_ptr<Method> method) {
  terms_.push_back({std::move(name), {}, std::move(method)});
}

void Blend::add(double weight, Blend other, double knee) {
  for (Term& term : other.terms_) {
    term.weighting = {static_cast<float>(weight), term.method->gives_probabilities(),
                      static_cast<float>(knee)};
    terms_.push_back(std::move(term));
  }
}

void Blend::correct_hubness(int nearest, double weight) {
  nearest_ = nearest;
  hubness_weight_ = static_cast<float>(weight);
  for (Term& term : terms_) term.weighting.logarithm = term.method->gives_probabilities();
}

void Blend::share_neighbors(int nearest, double weight) {
  shared_nearest_ = nearest;
  shared_weight_ = static_cast<float>(weight);
}

std::vector<Similarities> Blend::compute_terms(const MethodContext& context) const {
  const auto compute = [&](const Term& term, const Runtime& runtime, StageCache& cache) {
    return term.method->compute({context.corpus, context.targets, runtime, cache,
                                 context.part.empty() ? "" : context.part / term.name,
                                 context.shares});
  };
  // An experiment times each stage. A memory limit is checked for one stage at a time, so it must
  // be far off: PDS takes some gigabytes more if it can.
  const std::uint64_t ample =
      2 * memory_estimate(context.corpus.vocabulary(), context.targets) + (std::uint64_t{4} << 30);
  const bool overlaps = !context.part.empty() && context.runtime.threads > 1 &&
                        spare_memory(context.runtime) >= ample;
  std::map<const Term*, SideTask<Similarities>> aside;
  for (const Term& term : terms_) {
    if (!overlaps || !term.method->is_serial()) continue;
    aside.try_emplace(&term, context.runtime,
                      [&, cache = context.cache](const Runtime& runtime) mutable {
                        return compute(term, runtime, cache);
                      });
  }
  std::vector<Similarities> scores(terms_.size());
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (!aside.contains(&terms_[i])) scores[i] = compute(terms_[i], context.runtime, context.cache);
  }
  for (auto& [term, task] : aside) scores[term - terms_.data()] = task.wait();
  return scores;
}

Blend::Result Blend::combine(const MethodContext& context) const {
  std::vector<std::vector<WeightedSimilarity>> terms_of_set(context.targets.size());
  for (std::size_t term = 0; Similarities & scores : compute_terms(context)) {
    for (std::size_t set = 0; set < scores.size(); ++set)
      terms_of_set[set].push_back({terms_[term].weighting, std::move(scores[set])});
    ++term;
  }
  const bool counts_support = least_support_ > 0 || !context.part.empty();
  const auto model =
      counts_support || cut_words_.share > 0 ? terms_.front().method->slot_model(context) : nullptr;
  // A pretrained model reads a term's own words too.
  const std::size_t by_contexts = needs_sources() ? 1 : 0;
  Result result{.model = model};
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
      sum = with_support(std::move(sum),
                         {model, context.corpus, targets, least_support_, context.runtime});
    }
    result.similarities.push_back(std::move(sum));
  }
  return result;
}

std::uint64_t Blend::memory_estimate(const Vocabulary& vocabulary,
                                     std::span<const TargetSet> targets) const {
  std::uint64_t held = 0;
  std::uint64_t peak = 0;
  for (const Term& term : terms_) {
    peak = std::max(peak, held + term.method->memory_estimate(vocabulary, targets));
    held += term.method->result_bytes(vocabulary, targets);
  }
  return peak;
}

std::uint64_t Blend::least_memory(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                                  std::uint64_t mapped_tokens) const {
  std::uint64_t peak = 0;
  for (const Term& term : terms_)
    peak = std::max(peak, term.method->least_memory(vocabulary, targets, mapped_tokens));
  return peak;
}

std::uint64_t Blend::least_result_bytes(const Vocabulary& vocabulary,
                                        std::span<const TargetSet> targets) const {
  std::uint64_t held = 0;
  for (const Term& term : terms_) {
    // Those are PDS's scores.
    if (term.method->gives_probabilities()) continue;
    held += std::min(term.method->result_bytes(vocabulary, targets),
                     term.method->least_memory(vocabulary, targets, 0));
  }
  return held;
}

std::uint64_t Blend::result_bytes(const Vocabulary& vocabulary,
                                  std::span<const TargetSet> targets) const {
  std::uint64_t held = 0;
  for (const Term& term : terms_) held += term.method->result_bytes(vocabulary, targets);
  return held;
}

SourcePaths Blend::sources() const {
  SourcePaths all = sources_;
  all.emplace_back("methods/blend.cpp");
  for (const Term& term : terms_) {
    std::ranges::copy(term.method->sources(), std::back_inserter(all));
  }
  return all;
}

bool Blend::reproducible(const Runtime& runtime) const {
  return std::ranges::all_of(terms_,
                             [&](const Term& term) { return term.method->reproducible(runtime); });
}

}  // namespace pds
