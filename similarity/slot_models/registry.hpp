#pragma once

#include "similarity/slot_models/slot_model.hpp"

namespace pds {

/// The type that the key `model` names.
const SlotModelType& read_slot_model_type(SettingsReader& settings);

/// A slot model with what is needed to store it and open it again.
struct FittedSlotModel {
  std::string_view type;
  int window;
  std::shared_ptr<const SlotModel> model;

  void write(ContainerWriter& writer) const;
  static FittedSlotModel read(const Container& file, const Runtime& runtime);
};

}  // namespace pds
