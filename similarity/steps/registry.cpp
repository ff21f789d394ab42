#include <algorithm>

#include "similarity/steps/step.hpp"

namespace pds {

extern const Step kSumStep, kHubnessStep, kSharedNeighborsStep, kTermPartsStep, kOutsideStep,
    kSupportStep, kEmbedStep;

std::span<const Step* const> all_steps() {
  static constexpr const Step* kSteps[] = {&kSumStep,       &kHubnessStep, &kSharedNeighborsStep,
                                           &kTermPartsStep, &kOutsideStep, &kSupportStep,
                                           &kEmbedStep};
  return kSteps;
}

const Step* find_step(std::string_view name) {
  const auto found = std::ranges::find(all_steps(), name, &Step::name);
  return found == all_steps().end() ? nullptr : *found;
}

}  // namespace pds
