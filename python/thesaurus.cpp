#include "thesaurus/thesaurus.hpp"

#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>

#include "python/binding.hpp"

namespace pds::python {
namespace {

namespace fs = std::filesystem;
using Text = std::string_view;
using Tag = std::optional<std::string>;
using Ranking = std::vector<std::pair<std::string, double>>;

/// gensim's users write most_similar(positive=["ship"]).
using OneOrMore = std::variant<std::string, std::vector<std::string>>;

std::string only_word(const OneOrMore& given) {
  const auto* words = std::get_if<std::vector<std::string>>(&given);
  if (words == nullptr) return std::get<std::string>(given);
  if (words->size() != 1) throw UsageError("give one word; a thesaurus has no vectors to add up");
  return words->front();
}

Ranking ranking_of(const WordList& list) {
  Ranking ranking;
  for (const auto& [word, score] : list.entries) ranking.emplace_back(word.lemma, score);
  return ranking;
}

/// A read-only record that prints as a dataclass does.
template <class Record>
nb::class_<Record> record(nb::module_& module, const char* name) {
  return nb::class_<Record>(module, name).def("__repr__", [name](nb::handle self) {
    std::string fields;
    for (const nb::handle field : self.type().attr("__dict__")) {
      const auto key = nb::cast<std::string>(field);
      if (key.starts_with('_')) continue;
      fields += fmt::format("{}{}={}", fields.empty() ? "" : ", ", key,
                            nb::repr(self.attr(field)).c_str());
    }
    return fmt::format("{}({})", name, fields);
  });
}

template <class Record>
nb::dict fields_of(const Record& cited) {
  nb::dict fields;
  for (const auto& [name, value] : cited.fields) fields[name.c_str()] = value;
  return fields;
}

void bind_records(nb::module_& module) {
  record<Word>(module, "Word")
      .def_ro("lemma", &Word::lemma)
      .def_ro("pos", &Word::pos)
      .def_ro("frequency", &Word::frequency)
      .def("__str__", &Word::token);
  record<ContextEvidence>(module, "Context")
      .def_ro("context", &ContextEvidence::context)
      .def_ro("times", &ContextEvidence::times)
      .def_ro("probability", &ContextEvidence::probability)
      .def_ro("share", &ContextEvidence::share)
      .def_ro("odds", &ContextEvidence::odds)
      .def_ro("file", &ContextEvidence::file)
      .def_ro("line", &ContextEvidence::line)
      .def_ro("sentence", &ContextEvidence::sentence)
      .def_prop_ro("fields", fields_of<ContextEvidence>);
  record<ConcordanceLine>(module, "Line")
      .def_ro("left", &ConcordanceLine::left)
      .def_ro("word", &ConcordanceLine::word)
      .def_ro("right", &ConcordanceLine::right)
      .def_ro("file", &ConcordanceLine::file)
      .def_ro("line", &ConcordanceLine::line)
      .def_prop_ro("fields", fields_of<ConcordanceLine>);
  record<Direction>(module, "Direction")
      .def_ro("word", &Direction::word)
      .def_ro("other", &Direction::other)
      .def_ro("probability", &Direction::probability)
      .def_ro("contexts", &Direction::contexts)
      .def_ro("shared", &Direction::shared)
      .def_ro("exclusive", &Direction::exclusive);
  record<Explanation>(module, "Explanation")
      .def_prop_ro("score", [](const Explanation& self) { return self.pair.score; })
      .def_ro("terms", &Explanation::terms)
      .def_ro("a_to_b", &Explanation::a_to_b)
      .def_ro("b_to_a", &Explanation::b_to_a);
}

}  // namespace

void bind_thesaurus(nb::module_& module) {
  bind_records(module);

  const auto any_pos = "pos"_a = nb::none();
  nb::class_<Thesaurus>(module, "Thesaurus", "A thesaurus folder, from build or `pds build`.")
      .def(
          "__init__",
          [](Thesaurus* self, const fs::path& path, std::optional<int> threads) {
            new (self) Thesaurus(path, make_runtime(threads));
          },
          "path"_a, nb::kw_only(), "threads"_a = nb::none())
      .def("__len__", &Thesaurus::size)
      .def(
          "__contains__",
          [](const Thesaurus& self, Text word) { return !self.readings(word).empty(); }, "word"_a)
      .def("words", &Thesaurus::words, "Every word, commonest first.")
      .def(
          "readings",
          [](const Thesaurus& self, Text word, const Tag& pos) {
            return self.readings(word, pos.value_or(""));
          },
          "word"_a, nb::kw_only(), any_pos, "What a typed word may stand for, likeliest first.")
      .def(
          "most_similar",
          [](const Thesaurus& self, const OneOrMore& word, std::size_t top, const Tag& pos) {
            return ranking_of(self.similar(only_word(word), top, pos.value_or("")).front());
          },
          "positive"_a, "topn"_a = 10, nb::kw_only(), any_pos,
          "The nearest neighbours of the word's likeliest reading, with their scores.")
      .def(
          "similarity",
          [](const Thesaurus& self, Text a, Text b, const Tag& pos) {
            return self.score(a, b, pos.value_or("")).front().score;
          },
          "w1"_a, "w2"_a, nb::kw_only(), any_pos, WithoutGil(),
          "The score of two words of one part of speech.")
      .def(
          "explain",
          [](const Thesaurus& self, Text a, Text b, std::size_t top, const Tag& pos) {
            return self.explain(a, b, top, pos.value_or(""));
          },
          "w1"_a, "w2"_a, "topn"_a = 3, nb::kw_only(), any_pos, WithoutGil(),
          "The contexts that make two words alike, and those that tell them apart.")
      .def(
          "substitute",
          [](const Thesaurus& self, Text sentence, std::size_t top, const Tag& pos) {
            return ranking_of(self.substitute(sentence, top, pos.value_or("")));
          },
          "sentence"_a, "topn"_a = 10, nb::kw_only(), any_pos, WithoutGil(),
          "Replacements for the word in square brackets, with their scores.")
      .def(
          "concordance",
          [](const Thesaurus& self, Text word, std::optional<std::size_t> top,
             const OneOrMore& where, const Tag& pos) {
            const auto* one = std::get_if<std::string>(&where);
            return self
                .concordance(word, top.value_or(SIZE_MAX),
                             one ? std::vector{*one} : std::get<1>(where), pos.value_or(""))
                .lines;
          },
          "word"_a, "topn"_a.none() = nb::none(), nb::kw_only(), "where"_a = nb::tuple(), any_pos,
          WithoutGil(), "A word's occurrences in the order of the corpus: all, or the first topn.");
}

}  // namespace pds::python
