#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "methods/method.hpp"
#include "similarity/rerank/shared_neighbors.hpp"
#include "similarity/rerank/weighted_sum.hpp"

namespace pds {

/// A weighted sum of other methods' scores, then the hubness step, then shared neighbours. It
/// caches nothing itself: its terms share their cached work with the plain methods.
class Blend final : public Method {
 public:
  struct Term {
    std::string name;
    Weighting weighting;
    std::unique_ptr<Method> method;
  };
  struct Result {
    Similarities similarities;
    /// For each target set, r of each target. Empty without the hubness step.
    std::vector<std::vector<float>> hubness;
    /// Likewise each target's profile, or nothing without shared neighbours.
    std::vector<std::vector<NeighborProfile>> profiles;
  };
  using ComputeTerm = std::function<Similarities(std::size_t term, const MethodContext&)>;

  /// `sources` are those of the code that chose the terms.
  explicit Blend(SourcePaths sources = {}) : sources_(std::move(sources)) {}
  /// `method` itself if it is a Blend; else a Blend that scores exactly as it does.
  static std::unique_ptr<Blend> of(const std::string& name, std::unique_ptr<Method> method);

  /// PDS enters by its logarithm, any other method as it is.
  void add(std::string name, double weight, std::unique_ptr<Method> method);
  /// Turns on the hubness step, over so many neighbours. PDS then enters by its logarithm.
  void correct_hubness(int nearest);
  /// Turns on the step of shared neighbours, unless `weight` is 0.
  void share_neighbors(int nearest, double weight);

  const std::vector<Term>& terms() const { return terms_; }
  /// `compute`, for a caller that wants more of each term than its scores.
  Result combine(const MethodContext& context, const ComputeTerm& compute_term) const;

  Similarities compute(const MethodContext& context) const override;
  std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                std::span<const TargetSet> targets) const override;
  SourcePaths sources() const override;
  bool is_cached(const MethodContext& context) const override;
  bool reproducible(const Runtime& runtime) const override;

 private:
  SourcePaths sources_;
  std::vector<Term> terms_;
  int nearest_ = 0;
  int shared_nearest_ = 0;
  float shared_weight_ = 0;
};

}  // namespace pds
