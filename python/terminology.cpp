// Terms, the glossary and the exports.

#include "python/records.hpp"

namespace pds::python {
namespace {

using Paths = std::variant<std::filesystem::path, std::vector<std::filesystem::path>>;

TermOptions term_options(std::optional<std::size_t> top, const Tag& pos, const Paths& reference) {
  const auto* one = std::get_if<std::filesystem::path>(&reference);
  const auto paths = one != nullptr ? std::vector{*one} : std::get<1>(reference);
  return {top.value_or(SIZE_MAX), pos.value_or(""), {paths.begin(), paths.end()}};
}

/// What `write` gives its sink, while other threads of Python run.
nb::object text_of(const std::function<void(const TextSink&)>& write) {
  std::string text;
  {
    const nb::gil_scoped_release released;
    write([&](std::string_view piece) { text += piece; });
  }
  return decoded(text);
}

}  // namespace

void bind_terminology(nb::module_& module, nb::class_<OpenThesaurus>& thesaurus) {
  record<Term>(module, "Term")
      .def_ro("word", &Term::word)
      .def_ro("score", &Term::score)
      .def_ro("variants", &Term::variants)
      .def_ro("example", &Term::example);
  const auto top = "topn"_a.none() = TermOptions().top;
  thesaurus
      .def(
          "terms",
          [](const OpenThesaurus& self, std::optional<std::size_t> most, const Tag& pos,
             const Paths& reference) { return self.terms(term_options(most, pos, reference)); },
          top, nb::kw_only(), "pos"_a = nb::none(), "reference"_a = nb::tuple(), WithoutGil(),
          "The corpus's own terminology, best first.")
      .def(
          "glossary",
          [](const OpenThesaurus& self, Text format, std::optional<std::size_t> most,
             const Tag& pos, const Paths& reference) {
            return text_of([&](const TextSink& sink) {
              self.export_glossary(sink, format, term_options(most, pos, reference));
            });
          },
          "format"_a = "csv", top, nb::kw_only(), "pos"_a = nb::none(), "reference"_a = nb::tuple(),
          "The terms with their near-synonyms, as 'csv' or 'skos'.")
      .def(
          "synonyms",
          [](const OpenThesaurus& self, Text format, double min_confidence,
             const std::optional<std::filesystem::path>& review) {
            return text_of([&](const TextSink& sink) {
              self.export_synonyms(sink, format, {min_confidence, review.value_or("")});
            });
          },
          "format"_a = "solr", nb::kw_only(), "min_confidence"_a = SynonymOptions().min_confidence,
          "review"_a = nb::none(),
          "A synonyms file as 'solr', or the sheet for checking it as 'review'.");
}

}  // namespace pds::python
