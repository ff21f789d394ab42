// The class Thesaurus, and the registered queries that pds/_queries.py makes its methods of.

#include <nanobind/ndarray.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>

#include "base/lazy.hpp"
#include "eval/pairs/word_pairs.hpp"
#include "eval/statistics.hpp"
#include "python/binding.hpp"
#include "report/comparison_page.hpp"
#include "thesaurus/queries/query.hpp"

namespace pds::python {
namespace {

namespace fs = std::filesystem;
using queries::Value;
using Text = std::string_view;
using Tag = std::optional<std::string>;
constexpr auto kPython = queries::Face::kPython;

/// With what a worker process needs to open it again.
struct OpenThesaurus : Thesaurus {
  OpenThesaurus(const fs::path& path, std::optional<int> given_threads)
      : Thesaurus(path, make_runtime(given_threads)), threads(given_threads) {}

  /// The place among `words` of the word's likeliest reading.
  std::size_t row_of(Text word, Text pos) const {
    const std::vector<Word> found = readings(word, pos);
    if (found.empty()) {
      similar(word, 0, pos);  // Its error gives the reason, unless it can answer on demand.
      throw UnknownWord("'{}' has no entry, and so no vector", word);
    }
    return entries().rows.at({found[0].lemma, found[0].pos});
  }

  std::vector<std::string> lemmas_at(const std::vector<std::size_t>& rows) const {
    std::vector<std::string> lemmas;
    for (const std::size_t row : rows) lemmas.push_back(entries().words.at(row).lemma);
    return lemmas;
  }

  std::optional<int> threads;

 private:
  struct Entries {
    std::vector<Word> words;
    /// By lemma and tag.
    std::map<std::pair<std::string, std::string>, std::size_t> rows;
  };

  const Entries& entries() const {
    return entries_.get([&] {
      Entries all{words()};
      for (std::size_t row = 0; row < all.words.size(); ++row)
        all.rows[{all.words[row].lemma, all.words[row].pos}] = row;
      return all;
    });
  }

  Lazy<Entries> entries_;
};

nb::object as_python(const TableCell& cell) {
  return std::visit(ByType{[](std::monostate) -> nb::object { return nb::none(); },
                           [](const std::string& text) { return decoded(text); },
                           [](auto number) { return nb::cast(number); }},
                    cell);
}

/// Gives records the classes of pds/_records.py.
class Converter {
 public:
  nb::object convert(const Value& value) const {
    const ByType by_type{
        [](bool yes) { return nb::cast(yes); },
        [](const Fields& fields) -> nb::object {
          nb::dict named;
          for (const auto& [name, text] : fields) named[decoded(name)] = decoded(text);
          return named;
        },
        [&](const std::shared_ptr<const Value::List>& list) -> nb::object {
          const nb::object items = results_();
          for (const Value& item : *list) nb::borrow<nb::list>(items).append(convert(item));
          return items;
        },
        [&](const std::shared_ptr<const queries::Record>& record) { return convert(*record); },
        [](const auto& scalar) { return as_python(scalar); }};
    return std::visit(by_type, value.held());
  }

  nb::object convert(const queries::Record& record) const {
    nb::object made = nb::getattr(records_, name(record.type.empty() ? "Record" : record.type))();
    for (const auto& [column, cell] : row_of(record)) made[name(column)] = as_python(cell);
    const nb::object attributes = made.attr("__dict__");
    for (const auto* members : {&record.columns, &record.details}) {
      for (const auto& [member, value] : *members) attributes[name(member)] = convert(value);
    }
    return made;
  }

 private:
  /// One str for all the records that have it.
  nb::handle name(std::string_view text) const {
    const auto known = names_.find(text);
    return known != names_.end() ? known->second
                                 : names_.emplace(text, decoded(text)).first->second;
  }

  nb::module_ records_ = nb::module_::import_("pds._records");
  nb::object results_ = records_.attr("Results");
  mutable std::map<std::string, nb::object, std::less<>> names_;
};

Value description_of(const queries::Query& query) {
  std::vector<queries::Record> options;
  for (const queries::Option& option : query.options) {
    if (!option.is_in(kPython)) continue;
    options.push_back({.columns = {{"name", option.name},
                                   {"keyword", option.name_in(kPython)},
                                   {"flag", option.name_in(queries::Face::kShell)},
                                   {"help", option.help},
                                   {"default", option.value()},
                                   {"is_required", option.is(queries::kRequired)},
                                   {"is_positional", option.is(queries::kPositional)}}});
  }
  return queries::Record{
      .columns = {{"name", query.name}},
      .details = {{"command", query.command.empty() ? query.name : query.command},
                  {"help", query.help},
                  {"gives", query.gives},
                  {"options", options}}};
}

/// The name, help and options of each registered query.
nb::object described_queries() {
  std::vector<Value> described;
  for (const queries::QueryMaker make : queries::registry())
    described.push_back(description_of(make()));
  return Converter().convert(Value(described));
}

/// `name` is that of a registered query, and `given` has a list of bytes for each option.
nb::object ask(const OpenThesaurus& thesaurus, std::string_view name, const nb::dict& given) {
  queries::Arguments arguments;
  for (const auto [key, values] : given) {
    for (const auto& bytes : nb::cast<std::vector<nb::bytes>>(values))
      arguments[nb::cast<std::string>(key)].emplace_back(bytes.c_str(), bytes.size());
  }
  const queries::QueryMaker make = queries::find_query(name);
  if (make == nullptr) throw UsageError("there is no query '{}'", name);
  queries::Query query = make();
  query.read(arguments, kPython);
  queries::Answer answer;
  {
    const nb::gil_scoped_release released;
    answer = query.ask(thesaurus);
  }
  nb::object made = Converter().convert(answer.record);
  if (const auto* comparison = std::any_cast<WordComparison>(&answer.result)) {
    const std::string axis = arguments.contains("by") ? arguments["by"].front() : "Part";
    made.attr("_page") = decoded(word_page(*comparison, axis));
  }
  return made;
}

/// Lemmas and scores, which are much quicker to make than records.
std::vector<std::pair<std::string, double>> nearest(const OpenThesaurus& self, Text word,
                                                    std::size_t top, Text pos) {
  const auto lists = self.similar(word, top, pos);
  std::vector<std::pair<std::string, double>> pairs;
  for (const auto& [other, score] : lists.front().entries) pairs.emplace_back(other.lemma, score);
  return pairs;
}

nb::ndarray<nb::numpy, const float, nb::ndim<2>> vectors_of(const OpenThesaurus& self) {
  const EntryVectors& vectors = [&]() -> const EntryVectors& {
    const nb::gil_scoped_release released;
    return self.vectors();
  }();
  return {vectors.values.data(), {vectors.values.size() / vectors.dimensions, vectors.dimensions}};
}

/// The two words, their rating, and their tag or "".
auto word_pairs(const fs::path& file, const std::string& pos) {
  std::vector<std::tuple<std::string, std::string, double, std::string>> pairs;
  const auto tag = pos.empty() ? std::nullopt : std::optional(parse_typed_pos(pos));
  for (const WordPair& pair : read_word_pairs(file, tag, *make_runtime(1).observer))
    pairs.emplace_back(pair.first, pair.second, pair.gold,
                       pair.pos == Pos::kNone ? "" : pos_name(pair.pos));
  return pairs;
}

}  // namespace

void bind_thesaurus(nb::module_& module) {
  module.def("queries", described_queries);
  module.def("ask", ask);
  module.def("nearest", nearest, WithoutGil());
  module.def("row_of", &OpenThesaurus::row_of, WithoutGil());
  module.def("lemmas_at", &OpenThesaurus::lemmas_at, WithoutGil());
  module.def("word_pairs", word_pairs, WithoutGil());
  module.def("p_of_correlation", p_of_correlation);
  module.def("stored_neighbors", [](const OpenThesaurus& self) { return self.facts().neighbors; });
  module.def("threads_of",
             [](const OpenThesaurus& self) { return make_runtime(self.threads).threads; });
  const auto any_pos = "pos"_a = nb::none();
  nb::class_<OpenThesaurus>(module, "Thesaurus", "A thesaurus folder, from build or `pds build`.")
      .def(nb::init<const fs::path&, std::optional<int>>(), "path"_a, nb::kw_only(),
           "threads"_a = nb::none())
      .def("__init__", refuse_arguments("Thesaurus(path, *, threads=None)"))
      .def_prop_ro("vectors", vectors_of, "A read-only array with a row for each of words().")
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
          "words", [](const OpenThesaurus& self) { return Converter().convert(self.words()); },
          "Every word, commonest first.")
      .def(
          "readings",
          [](const OpenThesaurus& self, Text word, const Tag& pos) {
            return Converter().convert(self.readings(word, pos.value_or("")));
          },
          "word"_a, nb::kw_only(), any_pos, "What a typed word may stand for, likeliest first.")
      .def("readings", refuse_arguments("readings(word: str, *, pos=None)"))
      .def(
          "similarity",
          [](const OpenThesaurus& self, Text a, Text b, const Tag& pos) {
            return self.score(a, b, pos.value_or("")).front().score;
          },
          "w1"_a, "w2"_a, nb::kw_only(), any_pos, WithoutGil(),
          "The score of two words of one part of speech.")
      .def("similarity", refuse_arguments("similarity(w1: str, w2: str, *, pos=None)"));
}

}  // namespace pds::python
