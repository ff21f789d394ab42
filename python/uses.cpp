// Concordances, senses and comparisons.

#include "python/records.hpp"
#include "report/comparison_page.hpp"

namespace pds::python {
namespace {

/// With the name of what its parts differ in.
struct NamedComparison : WordComparison {
  std::string axis;
};

void bind_use_records(nb::module_& module) {
  record<Sense>(module, "Sense")
      .def_ro("number", &Sense::number)
      .def_ro("share", &Sense::share)
      .def_ro("occurrences", &Sense::occurrences)
      .def_ro("words", &Sense::words)
      .def_ro("neighbors", &Sense::neighbors)
      .def_ro("examples", &Sense::examples);
  record<Change>(module, "Change")
      .def_ro("word", &Change::word)
      .def_ro("change", &Change::change)
      .def_ro("q", &Change::q)
      .def_ro("frequency_a", &Change::frequency_a)
      .def_ro("frequency_b", &Change::frequency_b);
  record<PartOfUse>(module, "Part")
      .def_ro("name", &PartOfUse::name)
      .def_ro("tokens", &PartOfUse::tokens)
      .def_ro("frequency", &PartOfUse::frequency)
      .def_ro("change", &PartOfUse::change)
      .def_ro("shares", &PartOfUse::shares)
      .def_ro("neighbors", &PartOfUse::neighbors)
      .def_ro("examples", &PartOfUse::examples);
  record<NamedComparison>(module, "Comparison")
      .def_prop_ro("word", [](const NamedComparison& self) { return self.senses.word; })
      .def_prop_ro("senses", [](const NamedComparison& self) { return self.senses.senses; })
      .def_ro("parts", &NamedComparison::parts)
      .def(
          "html", [](const NamedComparison& self) { return decoded(word_page(self, self.axis)); },
          "A page with its plots.");
}

}  // namespace

void bind_uses(nb::module_& module, nb::class_<OpenThesaurus>& thesaurus) {
  bind_use_records(module);
  const auto any_pos = "pos"_a = nb::none();
  const auto anywhere = "where"_a = nb::tuple();
  thesaurus
      .def(
          "concordance",
          [](const OpenThesaurus& self, Text word, std::optional<std::size_t> top,
             const OneOrMore& where, const Tag& pos, std::optional<int> sense) {
            return (sense ? self.sense_concordance(word, *sense, top.value_or(SIZE_MAX),
                                                   as_list(where), pos.value_or(""))
                          : self.concordance(word, top.value_or(SIZE_MAX), as_list(where),
                                             pos.value_or("")))
                .lines;
          },
          "word"_a, "topn"_a.none() = nb::none(), nb::kw_only(), anywhere, any_pos,
          "sense"_a = nb::none(), WithoutGil(),
          "A word's occurrences in the order of the corpus: all, or the first topn.")
      .def(
          "senses",
          [](const OpenThesaurus& self, Text word, std::size_t top, const Tag& pos) {
            return self.senses(word, top, pos.value_or("")).senses;
          },
          "word"_a, "topn"_a = 10, nb::kw_only(), any_pos, WithoutGil(),
          "The word's senses, commonest first, with topn neighbours each.")
      .def(
          "compare",
          [](const OpenThesaurus& self, const OneOrMore& a, const OneOrMore& b,
             std::optional<std::size_t> top, const Tag& pos, bool pretrained) {
            return self.compare(
                {as_list(a), as_list(b), top.value_or(SIZE_MAX), pos.value_or(""), pretrained});
          },
          "a"_a, "b"_a, "topn"_a.none() = CompareOptions().top, nb::kw_only(), any_pos,
          "pretrained"_a = false, WithoutGil(),
          "The words whose use differs most between two parts of the corpus.")
      .def(
          "compare_word",
          [](const OpenThesaurus& self, Text word, const OneOrMore& a, const OneOrMore& b,
             std::size_t top, const Tag& pos) {
            return NamedComparison{
                self.compare_word(word, {as_list(a), as_list(b), top, pos.value_or("")}), "Part"};
          },
          "word"_a, "a"_a, "b"_a, "topn"_a = 10, nb::kw_only(), any_pos, WithoutGil(),
          "One word's senses, neighbours and sentences in two parts of the corpus.")
      .def(
          "follow",
          [](const OpenThesaurus& self, Text word, const std::string& by, std::size_t top,
             const OneOrMore& where, const Tag& pos) {
            return NamedComparison{self.follow(word, by, top, as_list(where), pos.value_or("")),
                                   by};
          },
          "word"_a, "by"_a, "topn"_a = 10, nb::kw_only(), anywhere, any_pos, WithoutGil(),
          "The same for each value of a field.");
}

}  // namespace pds::python
