#pragma once

#include "corpus/preprocessor.hpp"
#include "experiments/evaluate.hpp"
#include "methods/method.hpp"

namespace pds {

/// Adds to `scores` the lexical substitution results of a method whose scores for the evaluator's
/// targets are `similarities`. Every method has the ranker "out-of-context", its similarity alone.
/// One built on PDS also has "in-context", as `pds substitute` ranks, and "lm", p(b|c) alone.
void evaluate_rankers(const Evaluator& evaluator, const Method& method,
                      const Similarities& similarities, const Corpus& corpus,
                      const Preprocessor& preprocessor, const Runtime& runtime, Scores& scores);

}  // namespace pds
