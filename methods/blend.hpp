#pragma once

#include <memory>
#include <string>
#include <vector>

#include "methods/method.hpp"
#include "similarity/steps/cut_words.hpp"
#include "similarity/steps/shared_neighbors.hpp"
#include "similarity/steps/weighted_sum.hpp"

namespace pds {

using SlotModelSource = std::function<std::shared_ptr<const SlotModel>()>;

/// What a method's name and settings stand for: a weighted sum of one or more plain methods'
/// scores, then perhaps the hubness step, then perhaps shared neighbours. It caches nothing
/// itself, so its terms share their cached work with the plain methods.
class Blend {
 public:
  struct Term {
    /// That of its MethodType.
    std::string name;
    Weighting weighting;
    Method method;
  };
  struct Result {
    Similarities similarities;
    /// For each target set, r of each target. Empty without the hubness step.
    std::vector<std::vector<float>> hubness;
    /// Likewise each target's profile, or nothing without shared neighbours.
    std::vector<std::vector<NeighborProfile>> profiles;
    /// Likewise, or nothing without the step for cut words.
    std::vector<CutWords> cut_words;
    /// Of the terms that have one, in their order. Each is opened when it is first asked for.
    std::vector<SlotModelSource> models;
  };

  /// Scores exactly as `method` does.
  Blend(std::string name, Method method);
  /// Of no terms yet. `source` is the file that chooses them.
  explicit Blend(std::string_view source) : sources_{source} {}

  /// Adds the terms of `other`; probabilities enter by their logarithm. See Weighting.
  void add(double weight, Blend other, double knee = 0);
  /// Turns on the hubness step, over so many neighbours. Probabilities then enter by their
  /// logarithm. A `weight` of 1 makes the whole correction.
  void correct_hubness(int nearest, double weight = 1);
  /// Keeps out of the lists the neighbours that rest on fewer contexts of the first term's slot
  /// model. In a thesaurus, support is counted in any case.
  void require_support(int least) { least_support_ = least; }
  /// The first term is then a pretrained model's, and the rest are from scratch.
  void mind_cut_words(CutWords cut_words) { cut_words_ = std::move(cut_words); }
  /// Turns on the step of shared neighbours, unless `weight` is 0.
  void share_neighbors(int nearest, double weight);

  const std::vector<Term>& terms() const { return terms_; }
  /// Here `context.part`, if given, is a folder, in which each term writes under its own name.
  /// The stage refers to this.
  StagePointer<Result> stage(const MethodContext& context) const;
  Similarities compute(const MethodContext& context) const {
    return stage(context)->take(context.runtime).similarities;
  }

  // As in Method, for all the terms together.
  SourcePaths sources() const;
  bool reproducible(const Runtime& runtime) const;
  void check() const;
  bool needs_sources() const { return terms_.front().method.needs_sources; }

 private:
  /// From the scores of each term, unweighted.
  Result combine(std::vector<Similarities> scores_of_terms, std::vector<SlotModelSource> models,
                 const MethodContext& context) const;

  SourcePaths sources_;
  std::vector<Term> terms_;
  int nearest_ = 0;
  float hubness_weight_ = 1;
  CutWords cut_words_;
  int least_support_ = 0;
  int shared_nearest_ = 0;
  float shared_weight_ = 0;
};

}  // namespace pds
