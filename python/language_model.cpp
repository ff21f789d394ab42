#include <nanobind/ndarray.h>
#include <nanobind/stl/string_view.h>

#include "base/lazy.hpp"
#include "base/text.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/kernel/slot_query.hpp"
#include "lm/kernel/template_model.hpp"
#include "lm/ngram/sentence_scores.hpp"
#include "python/binding.hpp"

namespace pds::python {
namespace {

/// A stored model or an ARPA file, opened for queries from any number of threads.
class ModelFile {
 public:
  ModelFile(const std::filesystem::path& path, const Runtime& runtime)
      : path_(std::filesystem::absolute(path)),
        runtime_(runtime),
        is_stored_(Container::kind_of(path).has_value()),
        model_(is_stored_ ? StoredModel(path, runtime.threads)
                          : StoredModel(read_arpa(path, runtime))) {}

  const StoredModel& model() const { return model_; }
  /// By word id, the distribution of the slot in a context such as "the _ of". Warns of tokens that
  /// the model lacks.
  std::vector<double> fill(std::string_view context) const {
    const SlotQuery query(context, model_.vocabulary());
    for (const std::string& token : query.unknown())
      runtime_.observer->warning(unknown_token_message(token, model_.vocabulary()));
    const LanguageModel& plain = plain_.get([&] { return model_.kept_plain(runtime_); });
    const TemplateModel& templates = templates_.get([&] {
      return TemplateModel(plain, is_stored_
                                      ? stored_slot_index(plain, path_, runtime_)
                                      : SlotIndex(plain, SlotIndex::kForSingleContexts, runtime_));
    });
    std::vector<double> probabilities(model_.vocabulary().size());
    templates.fill(query.context(), probabilities);
    return probabilities;
  }

 private:
  std::filesystem::path path_;
  Runtime runtime_;
  bool is_stored_;
  StoredModel model_;
  Lazy<LanguageModel> plain_;
  Lazy<TemplateModel> templates_;
};

using Distribution = nb::ndarray<nb::numpy, double, nb::ndim<1>>;

Distribution fill(const ModelFile& file, std::string_view context) {
  auto probabilities = std::make_unique<std::vector<double>>();
  {
    const nb::gil_scoped_release released;
    *probabilities = file.fill(to_nfc(context));
  }
  std::vector<double>& values = *probabilities;
  const nb::capsule owner(probabilities.release(), [](void* vector) noexcept {
    delete static_cast<std::vector<double>*>(vector);
  });
  return Distribution(values.data(), {values.size()}, owner);
}

std::vector<std::string> tokens_of(const ModelFile& file) {
  const Vocabulary& vocabulary = file.model().vocabulary();
  std::vector<std::string> tokens;
  for (WordId word = 0; word < vocabulary.size(); ++word) tokens.push_back(vocabulary.token(word));
  return tokens;
}

}  // namespace

void bind_language_model(nb::module_& module) {
  nb::class_<ModelFile>(module, "LanguageModel", "A model from `pds lm train`, or an ARPA file.")
      .def(
          "__init__",
          [](ModelFile* self, const std::filesystem::path& path, std::optional<int> threads) {
            const nb::gil_scoped_release released;
            new (self) ModelFile(path, make_runtime(threads));
          },
          "path"_a, nb::kw_only(), "threads"_a = nb::none())
      .def_prop_ro("order", [](const ModelFile& self) { return self.model().order(); })
      .def("vocabulary", tokens_of, "Every token, in the order of fill's result.")
      .def(
          "__contains__",
          [](const ModelFile& self, std::string_view token) {
            return self.model().vocabulary().find(to_nfc(token)).has_value();
          },
          "token"_a)
      .def(
          "score",
          [](const ModelFile& self, std::string_view sentence, bool bos, bool eos) {
            return log10_of_tokens(self.model(), to_nfc(sentence), bos, eos);
          },
          "sentence"_a, "bos"_a = true, "eos"_a = true, WithoutGil(),
          "log10 of the probability of tokens between spaces, after <s> and with </s>.")
      .def("fill", fill, "context"_a,
           "The probability of every token in the slot of a context such as 'the _ of'.");
}

}  // namespace pds::python
