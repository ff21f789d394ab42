#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/vocabulary.hpp"
#include "lm/kernel/window_model.hpp"

namespace pds {

/// A context as users write it: tokens between spaces, one of them "_". No boundaries are added.
class SlotQuery {
 public:
  /// Throws a UsageError unless there is exactly one slot.
  SlotQuery(std::string_view text, const Vocabulary& vocabulary);

  SlotContext context() const { return {left_, right_}; }
  /// The tokens that the vocabulary lacks, which were read as <unk>.
  const std::vector<std::string>& unknown() const { return unknown_; }

 private:
  std::vector<WordId> left_;
  std::vector<WordId> right_;
  std::vector<std::string> unknown_;
};

/// The warning about one of `SlotQuery::unknown`.
std::string unknown_token_message(std::string_view token, const Vocabulary& vocabulary);

/// The `count` fillers of highest probability, best first; ties go to the lower id.
std::vector<WordId> top_fillers(std::span<const double> probabilities, std::size_t count);

}  // namespace pds
