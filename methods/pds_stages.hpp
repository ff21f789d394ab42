#pragma once

#include <cstdint>
#include <string>

#include "methods/method.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {

struct PdsSettings {
  const SlotModelType* type;
  SlotModelRecipe recipe{};
  int window = 0;
  std::uint64_t seed = 0;
  std::uint32_t contexts = 0;
  Normalization normalization{};
  /// For the keys of stages: all the settings, those of the slot model, and the code.
  std::string description{};
  std::string model_description{};
  SourcePaths sources{};
};

/// The slot model; then for each target set its sample of contexts, its profiles a block at a time,
/// and its scores. A kept stage is opened only if the one after it is missing.
MethodStages pds_stages(const PdsSettings& settings, const MethodContext& context);

}  // namespace pds
