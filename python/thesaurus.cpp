#include "thesaurus/thesaurus.hpp"

#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>

#include "python/binding.hpp"
#include "python/most_similar.hpp"
#include "python/records.hpp"

namespace pds::python {
namespace {

namespace fs = std::filesystem;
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
  return top ? nb::cast(nearest) : nb::module_::import_("numpy").attr("array")(scores);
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
      .def("__str__", &Word::token)
      .def("__getstate__",
           [](const Word& self) { return std::tuple(self.lemma, self.pos, self.frequency); })
      .def("__setstate__",
           [](Word* self, const std::tuple<std::string, std::string, std::uint64_t>& state) {
             new (self) Word{get<0>(state), get<1>(state), get<2>(state)};
           });
  record<ScoredWord>(module, "Neighbor")
      .def_ro("word", &ScoredWord::word)
      .def_ro("score", &ScoredWord::score)
      .def_ro("support", &ScoredWord::support)
      .def_ro("confidence", &ScoredWord::confidence)
      .def_prop_ro("relation",
                   [](const ScoredWord& self) {
                     return self.confidence ? Tag(self.relation) : std::nullopt;
                   })
      .def("__getstate__",
           [](const ScoredWord& self) {
             return std::tuple(self.word, self.score, self.support, self.confidence, self.relation);
           })
      .def("__setstate__",
           [](ScoredWord* self, const std::tuple<Word, double, std::optional<int>,
                                                 std::optional<double>, std::string>& state) {
             new (self) ScoredWord{get<0>(state), get<1>(state), get<2>(state), "",
                                   get<3>(state), get<4>(state)};
           })
      // As it was pickled before it had a confidence.
      .def("__setstate__",
           [](ScoredWord* self, const std::tuple<Word, double, std::optional<int>>& state) {
             new (self) ScoredWord{get<0>(state), get<1>(state), get<2>(state)};
           });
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
  nb::class_<OpenThesaurus> thesaurus(module, "Thesaurus",
                                      "A thesaurus folder, from build or `pds build`.");
  bind_terminology(module, thesaurus);
  bind_uses(module, thesaurus);
  thesaurus
      .def(nb::init<const fs::path&, std::optional<int>>(), "path"_a, nb::kw_only(),
           "threads"_a = nb::none())
      .def("__getstate__",
           [](const OpenThesaurus& self) { return std::pair(self.path, self.threads); })
      .def("__setstate__",
           [](OpenThesaurus* self, const std::pair<fs::path, std::optional<int>>& state) {
             new (self) OpenThesaurus(state.first, state.second);
           })
      .def("__len__", &Thesaurus::size)
      .def(
          "__contains__",
          [](const OpenThesaurus& self, Text word) { return !self.readings(word).empty(); },
          "word"_a)
      .def("words", &Thesaurus::words, "Every word, commonest first.")
      .def(
          "readings",
          [](const OpenThesaurus& self, Text word, const Tag& pos) {
            return self.readings(word, pos.value_or(""));
          },
          "word"_a, nb::kw_only(), any_pos, "What a typed word may stand for, likeliest first.")
      .def(
          "neighbors",
          [](const OpenThesaurus& self, Text word, std::size_t top, const Tag& pos) {
            return self.similar(word, top, pos.value_or("")).front().entries;
          },
          "word"_a, "topn"_a = 10, nb::kw_only(), any_pos,
          "The nearest neighbours of the word's likeliest reading, with their confidence.")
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
          "The score of two words of one part of speech.")
      .def(
          "explain",
          [](const OpenThesaurus& self, Text a, Text b, std::size_t top, const Tag& pos) {
            return self.explain(a, b, top, pos.value_or(""));
          },
          "w1"_a, "w2"_a, "topn"_a = 3, nb::kw_only(), any_pos, WithoutGil(),
          "The contexts that make two words alike, and those that tell them apart.")
      .def(
          "substitute",
          [](const OpenThesaurus& self, Text sentence, std::size_t top, const Tag& pos,
             bool inflect) {
            const WordList list = self.substitute(sentence, top, pos.value_or(""));
            Ranking ranking;
            for (const ScoredWord& entry : list.entries)
              ranking.emplace_back(inflect ? entry.inflected : entry.word.lemma, entry.score);
            return ranking;
          },
          "sentence"_a, "topn"_a = 10, nb::kw_only(), any_pos, "inflect"_a = false, WithoutGil(),
          "Replacements for the word in square brackets, with their scores.");
}

}  // namespace pds::python
