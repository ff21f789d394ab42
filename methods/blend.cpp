#include "methods/blend.hpp"

#include <algorithm>

#include "similarity/rerank/hubness.hpp"
#include "similarity/symmetric_scores.hpp"

namespace pds {
namespace {

bool is_probability(const Method& method) {
  return method.pds_settings() != nullptr;
}

/// What a term's scores keep in memory while later terms are computed.
std::uint64_t held_bytes(const Method& method, const Vocabulary& vocabulary,
                         std::span<const TargetSet> targets) {
  if (method.pds_settings() == nullptr) return method.memory_estimate(vocabulary, targets);
  std::uint64_t bytes = 0;
  for (const TargetSet& set : targets) bytes += SymmetricScores::bytes_for(set.size());
  return bytes;
}

}  // namespace

std::unique_ptr<Blend> Blend::of(const std::string& name, std::unique_ptr<Method> method) {
  if (auto* whole = dynamic_cast<Blend*>(method.get())) {
    return std::make_unique<Blend>(std::move(*whole));
  }
  auto blend = std::make_unique<Blend>();
  blend->terms_.push_back({name, {}, std::move(method)});
  return blend;
}

void Blend::add(std::string name, double weight, std::unique_ptr<Method> method) {
  const Weighting weighting{static_cast<float>(weight), is_probability(*method)};
  terms_.push_back({std::move(name), weighting, std::move(method)});
}

void Blend::correct_hubness(int nearest) {
  nearest_ = nearest;
  for (Term& term : terms_) term.weighting.logarithm = is_probability(*term.method);
}

void Blend::share_neighbors(int nearest, double weight) {
  shared_nearest_ = nearest;
  shared_weight_ = static_cast<float>(weight);
}

Blend::Result Blend::combine(const MethodContext& context, const ComputeTerm& compute_term) const {
  std::vector<std::vector<WeightedSimilarity>> terms_of_set(context.targets.size());
  Runtime runtime = context.runtime;
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    Similarities scores =
        compute_term(term, {context.corpus, context.targets, runtime, context.cache});
    for (std::size_t set = 0; set < scores.size(); ++set) {
      terms_of_set[set].push_back({terms_[term].weighting, std::move(scores[set])});
    }
    if (runtime.memory == 0) continue;
    const std::uint64_t held =
        held_bytes(*terms_[term].method, context.corpus.vocabulary(), context.targets);
    runtime.memory -= std::min(held, runtime.memory - 1);
  }

  Result result;
  for (auto& terms : terms_of_set) {
    std::unique_ptr<Similarity> sum = weighted_sum(std::move(terms));
    if (nearest_ > 0) {
      result.hubness.push_back(hubness_of(*sum, nearest_, context.runtime));
      sum = without_hubness(std::move(sum), result.hubness.back());
    }
    if (shared_weight_ > 0) {
      result.profiles.push_back(
          neighbor_profiles(*sum, shared_nearest_, shared_weight_, context.runtime));
      sum = with_shared_neighbors(std::move(sum), result.profiles.back());
    }
    result.similarities.push_back(std::move(sum));
  }
  return result;
}

Similarities Blend::compute(const MethodContext& context) const {
  const auto plainly = [&](std::size_t term, const MethodContext& of_term) {
    return terms_[term].method->compute(of_term);
  };
  return combine(context, plainly).similarities;
}

std::uint64_t Blend::memory_estimate(const Vocabulary& vocabulary,
                                     std::span<const TargetSet> targets) const {
  std::uint64_t held = 0;
  std::uint64_t peak = 0;
  for (const Term& term : terms_) {
    peak = std::max(peak, held + term.method->memory_estimate(vocabulary, targets));
    held += held_bytes(*term.method, vocabulary, targets);
  }
  return peak;
}

SourcePaths Blend::sources() const {
  SourcePaths all = sources_;
  all.emplace_back("methods/blend.cpp");
  for (const Term& term : terms_) {
    std::ranges::copy(term.method->sources(), std::back_inserter(all));
  }
  return all;
}

bool Blend::is_cached(const MethodContext& context) const {
  return terms_.front().method->is_cached(context);
}

bool Blend::reproducible(const Runtime& runtime) const {
  return std::ranges::all_of(terms_,
                             [&](const Term& term) { return term.method->reproducible(runtime); });
}

}  // namespace pds
