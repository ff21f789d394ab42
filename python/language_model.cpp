#include <nanobind/ndarray.h>
#include <nanobind/stl/string_view.h>

#include "base/text.hpp"
#include "lm/kernel/model_file.hpp"
#include "lm/ngram/sentence_scores.hpp"
#include "python/binding.hpp"

namespace pds::python {
namespace {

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
