#pragma once

#include "eval/evaluation.hpp"
#include "eval/senses/sense_sets.hpp"
#include "similarity/senses/use_space.hpp"

namespace pds {

/// Tells `evaluation` of the uses and their parts of speech, and returns their fingerprint.
std::uint64_t declare_uses(const GoldUses& uses, Evaluation& evaluation);

/// Sees the uses of a gold standard as a thesaurus of the method would see its own.
class UseReader {
 public:
  UseReader(const TaskInput& input, std::string_view task);

  /// False for a method without a slot model, of which the observer has then been told.
  explicit operator bool() const { return models_.has_value(); }
  std::pair<DenseRows, UseSpace> vectors(const std::string& token,
                                         std::span<const GoldUse> uses) const;

 private:
  const TaskInput& input_;
  std::shared_ptr<const SlotModel> model_;
  std::vector<TopicVector> topics_;
  std::optional<UseModels> models_;
};

}  // namespace pds
