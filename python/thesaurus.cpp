#include "thesaurus/thesaurus.hpp"

#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>

#include "python/binding.hpp"
#include "python/most_similar.hpp"

namespace pds::python {
namespace {

namespace fs = std::filesystem;
using Text = std::string_view;
using Tag = std::optional<std::string>;

/// With what a worker process needs to open it again.
struct OpenThesaurus : Thesaurus {
  OpenThesaurus(const fs::path& path, std::optional<int> given_threads)
      : Thesaurus(path, make_runtime(given_threads)), threads(given_threads) {}

  std::optional<int> threads;
};

nb::object most_similar(const OpenThesaurus& self, const std::optional<Words>& positive,
                        const std::optional<Words>& negative, std::optional<std::int64_t> top,
                        const Tag& pos) {
  const WordSum sum(self, positive, negative, pos.value_or(""), make_runtime(self.threads).threads);
  if (top && *top < 0) throw UsageError("topn must not be negative");
  Ranking nearest;
  std::vector<double> scores;
  {
    const nb::gil_scoped_release released;
    if (top) nearest = sum.nearest(*top);
    if (!top) scores = sum.all_scores();
  }
  if (top) return nb::module_::import_("pds._records").attr("Results")(nearest);
  return nb::module_::import_("numpy").attr("array")(scores);
}

}  // namespace

void bind_thesaurus(nb::module_& module) {
  module.def("queries", described_queries);
  module.def("ask", [](const OpenThesaurus& self, Text name, const nb::dict& given) {
    return ask(self, name, given);
  });
  const auto any_pos = "pos"_a = nb::none();
  nb::class_<OpenThesaurus>(module, "Thesaurus", "A thesaurus folder, from build or `pds build`.")
      .def(nb::init<const fs::path&, std::optional<int>>(), "path"_a, nb::kw_only(),
           "threads"_a = nb::none())
      .def("__getstate__",
           [](const OpenThesaurus& self) { return std::pair(self.folder(), self.threads); })
      .def("__setstate__",
           [](OpenThesaurus* self, const std::pair<fs::path, std::optional<int>>& state) {
             new (self) OpenThesaurus(state.first, state.second);
           })
      .def("__len__", &Thesaurus::size)
      .def(
          "__contains__",
          [](const OpenThesaurus& self, Text word) { return !self.readings(word).empty(); },
          "word"_a)
      .def(
          "words", [](const OpenThesaurus& self) { return words_in_python(self.words()); },
          "Every word, commonest first.")
      .def(
          "readings",
          [](const OpenThesaurus& self, Text word, const Tag& pos) {
            return words_in_python(self.readings(word, pos.value_or("")));
          },
          "word"_a, nb::kw_only(), any_pos, "What a typed word may stand for, likeliest first.")
      .def("most_similar", most_similar, "positive"_a = nb::none(), "negative"_a = nb::none(),
           "topn"_a.none() = 10, nb::kw_only(), any_pos,
           "As in gensim: the nearest words with their scores, or with topn=None every word's "
           "score.")
      .def(
          "most_similar",
          [](const OpenThesaurus& self, const Words& positive, std::int64_t top, const Tag& pos) {
            return most_similar(self, positive, std::nullopt, top, pos);
          },
          "positive"_a, "topn"_a, nb::kw_only(), any_pos)
      .def(
          "similarity",
          [](const OpenThesaurus& self, Text a, Text b, const Tag& pos) {
            return self.score(a, b, pos.value_or("")).front().score;
          },
          "w1"_a, "w2"_a, nb::kw_only(), any_pos, WithoutGil(),
          "The score of two words of one part of speech.");
}

}  // namespace pds::python
