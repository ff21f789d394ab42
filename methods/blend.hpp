#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "methods/method.hpp"
#include "similarity/steps/step.hpp"

namespace pds {

/// What a method's name and settings stand for: the opinions of one or more plain methods, its
/// terms, and the steps that make one score of them. It caches nothing itself, so its terms share
/// their cached work with the plain methods.
class Blend {
 public:
  struct Term {
    /// That of its MethodType.
    std::string name;
    Weighting weighting;
    Method method;
    /// Whether the step `outside` gates it, in place of the sum adding it. At most one is.
    bool is_outside = false;
  };
  struct Result {
    Similarities similarities;
    /// Empty unless a thesaurus is being built.
    StepSections sections;
    /// Of the terms that have one, in their order. Each is opened when it is first asked for.
    std::vector<SlotModelSource> models;
  };

  /// Of no terms yet. `sources` has the file that chooses them, unless there will be just one.
  explicit Blend(SourcePaths sources = {}) : sources_(std::move(sources)) {}

  void add(Term term) { terms_.push_back(std::move(term)); }
  /// Adds a step, unless its keys switch it off. All the terms come before the first.
  void add(const Step& step, SettingsReader& settings);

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
  bool saw_other_text() const;
  bool needs_sources() const { return terms_.front().method.needs_sources; }

 private:
  /// From the scores of each term, unweighted, and its slot model, which is empty if it has none.
  Result combine(std::vector<Similarities> scores_of_terms,
                 const std::vector<SlotModelSource>& models, const MethodContext& context) const;

  SourcePaths sources_;
  std::vector<Term> terms_;
  std::vector<Step::Apply> steps_;
  /// The nearest words of each target that the steps hold.
  std::size_t nearest_ = 0;
};

}  // namespace pds
