#pragma once

#include <filesystem>

#include "base/runtime.hpp"
#include "eval/scores.hpp"

namespace pds {

/// Scores someone's word vectors on the word pairs of the task `name`, with no corpus. The coverage
/// goes to the observer; covering no pair is an error.
Scores evaluate_vector_file(const std::filesystem::path& vectors, const std::string& name,
                            std::span<const WordPair> gold, int top, const Runtime& runtime);

}  // namespace pds
