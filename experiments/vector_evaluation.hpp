#pragma once

#include <filesystem>

#include "base/runtime.hpp"
#include "experiments/evaluate.hpp"

namespace pds {

/// Scores someone's word vectors on word pairs, with no corpus: the result has one cell, named
/// after the file. The coverage goes to the observer; covering no pair is an error.
Results evaluate_vector_file(const std::filesystem::path& vectors, const PairsEvaluation& pairs,
                             const Runtime& runtime);

}  // namespace pds
