#include "similarity/slot_models/registry.hpp"

#include <algorithm>

#include "lm/estimation/kneser_ney_settings.hpp"

namespace pds {

extern const SlotModelType kKneserNeyModel, kCountRatioModel, kPretrainedModel, kPythonModel;

namespace {

/// The first is the default, and the model of a file that names none.
constexpr const SlotModelType* kSlotModels[] = {&kKneserNeyModel, &kCountRatioModel,
                                                &kPretrainedModel, &kPythonModel};

}  // namespace

const SlotModelType& read_slot_model_type(SettingsReader& settings) {
  std::vector<std::string> names;
  for (const SlotModelType* type : kSlotModels) names.emplace_back(type->name);
  return *kSlotModels[settings.choice("model", names, std::size_t{0})];
}

void FittedSlotModel::write(ContainerWriter& writer) const {
  writer.add("model", type);
  writer.add_value("window", std::int32_t{window});
  model->write(writer);
}

FittedSlotModel FittedSlotModel::read(const Container& file, const Runtime& runtime) {
  const std::string_view name = file.has("model") ? file.read_text("model") : kSlotModels[0]->name;
  const auto* found = std::ranges::find(kSlotModels, name, &SlotModelType::name);
  if (found == std::end(kSlotModels)) {
    throw Error("{}: this pds has no slot model '{}'; upgrade it", file.path().string(), name);
  }
  if ((*found)->open == nullptr) {
    throw Error("{}: a slot model written in Python is not stored, so only the lists can be read",
                file.path().string());
  }
  const auto window = file.read_value<std::int32_t>("window");
  file.require(window >= 1 && window < kMaxOrder, "the window is out of range");
  return {(*found)->name, window, (*found)->open(file, window, runtime)};
}

}  // namespace pds
