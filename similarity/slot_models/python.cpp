// A slot model that a user wrote in Python.

#include <limits>

#include "similarity/plug_ins.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {
namespace {

class PythonModel final : public SlotModel {
 public:
  PythonModel(PlugIns::Weigh weigh, std::size_t size, int window)
      : weigh_(std::move(weigh)), size_(size), window_(window) {}

  std::size_t vocabulary_size() const override { return size_; }
  void write(ContainerWriter& /*writer*/) const override {}
  void log10_weights(const Slot& slot, std::span<double> weights) const override {
    weigh_(context_of(slot, window_), weights);
    weights[kSentenceStart] = weights[kSentenceEnd] = -std::numeric_limits<double>::infinity();
  }

 private:
  PlugIns::Weigh weigh_;
  std::size_t size_;
  int window_;
};

SlotModelRecipe read_python_model(SettingsReader& reader, int window) {
  return {
      .fit =
          [=, function = UserFunction::read(reader, "fit")](
              const Corpus& corpus, const ContextsWanted& /*wanted*/, const Runtime& /*runtime*/) {
            return std::make_unique<PythonModel>(plug_ins().fit(function, corpus),
                                                 corpus.vocabulary().size(), window);
          },
      .size =
          [](const Vocabulary& vocabulary) {
            const std::uint64_t copy = vocabulary.total() * sizeof(WordId);
            return Bytes{copy};
          },
      .check = plug_ins};
}

}  // namespace

extern const SlotModelType kPythonModel{"python", "similarity/slot_models/python.cpp",
                                        read_python_model, nullptr};

}  // namespace pds
