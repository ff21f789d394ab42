// The queries for terms: as a list, and as a glossary for a spreadsheet, or for a tool that reads
// SKOS.

#include <fmt/ranges.h>

#include <set>

#include "base/json.hpp"
#include "base/settings/setting.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

constexpr std::size_t kMostNearSynonyms = 5;
constexpr double kLeastConfidenceOfNear = 0.05;

/// The likeliest of its neighbours, but for its own variants.
std::vector<Word> near_synonyms(const ThesaurusIndex& index, const Term& term) {
  const std::vector<WordId> readings = find_readings(index, term.word.token(), "");
  std::vector<ScoredWord> near;
  for (std::size_t place = 0; !readings.empty() && place < index.related(readings[0]).size();
       ++place) {
    ScoredWord entry = index.neighbor(readings[0], place);
    if (entry.confidence.value_or(1) >= kLeastConfidenceOfNear &&
        std::ranges::count(term.variants, entry.word.lemma, to_lower) == 0)
      near.push_back(std::move(entry));
  }
  std::ranges::stable_sort(near, std::greater(), &ScoredWord::confidence);
  std::vector<Word> words;
  for (const ScoredWord& entry : std::span(near).first(std::min(kMostNearSynonyms, near.size())))
    words.push_back(entry.word);
  return words;
}

std::string list_of(std::span<const Word> words, const std::string Word::*name) {
  std::string list;
  for (const Word& word : words) list += (list.empty() ? "" : "; ") + word.*name;
  return list;
}

/// Those that differ from the term as it is shown, with its capitals.
std::vector<std::string> shown_variants(const Term& term) {
  const std::vector<std::string_view> models = split_words(term.word.display);
  std::vector<std::string> shown;
  for (const std::string& variant : term.variants) {
    if (to_lower(variant) == to_lower(term.word.display)) continue;
    const std::vector<std::string_view> words = split_words(variant);
    std::string& text = shown.emplace_back();
    for (std::size_t i = 0; i < words.size(); ++i) {
      text += i == 0 ? "" : " ";
      text += in_case_of(words[i], words.size() == models.size() ? models[i] : "");
    }
  }
  return shown;
}

void write_glossary_csv(const ThesaurusIndex& index, std::span<const Term> terms,
                        const TextSink& sink) {
  TableWriter table(
      {"term", "score", "frequency", "pos", "variants", "near_synonyms", "example", "display"},
      TableFormat::kCsv, sink);
  for (const Term& term : terms) {
    table.add_row({term.word.lemma, term.score, cell_of(term.word.frequency), term.word.pos,
                   fmt::format("{}", fmt::join(term.variants, "; ")),
                   list_of(near_synonyms(index, term), &Word::lemma), term.example,
                   term.word.display});
  }
  table.finish();
}

std::string concept_of(const Word& word) {
  std::string iri = "<urn:pds:term:";
  for (const char byte : word.token())
    iri += is_lower(byte) || is_upper(byte) || is_digit(byte) || is_any_of(byte, "-/")
               ? std::string(1, byte)
               : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  return iri + '>';
}

void write_skos(const ThesaurusIndex& index, std::span<const Term> terms, const TextSink& sink) {
  std::string language = index.preprocessor().language().code();
  std::ranges::replace(language, '_', '-');
  std::set<std::string> concepts;
  for (const Term& term : terms) concepts.insert(concept_of(term.word));
  sink(
      "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n\n<urn:pds:glossary> a "
      "skos:ConceptScheme .\n");
  for (const Term& term : terms) {
    std::string text = fmt::format("\n{} a skos:Concept ;\n  skos:inScheme <urn:pds:glossary>",
                                   concept_of(term.word));
    // Every string of JSON is one of Turtle.
    const auto add = [&](std::string_view property, const std::string& value) {
      if (!value.empty())
        text += fmt::format(" ;\n  skos:{} {}@{}", property, json_line(value), language);
    };
    add("prefLabel", term.word.display);
    for (const std::string& variant : shown_variants(term)) add("altLabel", variant);
    add("example", term.example);
    const std::vector<Word> near = near_synonyms(index, term);
    add("note", near.empty() ? "" : "≈ " + list_of(near, &Word::display));
    for (const Word& word : near) {
      if (concepts.contains(concept_of(word))) text += " ;\n  skos:related " + concept_of(word);
    }
    sink(text + " .\n");
  }
}

}  // namespace

void Thesaurus::export_glossary(const TextSink& sink, std::string_view format,
                                const TermOptions& options) const {
  if (format != "csv" && format != "skos")
    throw UsageError("{}", unknown_name("format", format, {"csv", "skos"}));
  (format == "csv" ? write_glossary_csv : write_skos)(stored_->index(), terms(options), sink);
}

namespace queries {

template <>
Record record_of(const Term& term) {
  return {"Term",
          {{"word", term.word},
           {"score", term.score},
           {"frequency", term.word.frequency},
           {"pos", term.word.pos},
           {"variants", term.variants},
           {"example", term.example},
           {"display", term.word.display}}};
}

namespace {

std::vector<Option> term_options(TermOptions& given) {
  return {long_top_option(given.top, "How many terms to show"),
          pos_option(given.pos),
          {"reference", &given.reference, "INPUT",
           "General language to compare with, if not English: text, a stored corpus or a "
           "thesaurus; repeat it for more text",
           kLocal}};
}

}  // namespace

Query terms() {
  const auto given = std::make_shared<TermOptions>();
  return {
      .name = "terms",
      .help = "Rank the corpus's own terminology, or print it as a glossary",
      .options = term_options(*given),
      .gives = "terms",
      .is_slow = true,
      .answer = [given](const Thesaurus& thesaurus) {
        const std::vector<Term> found = thesaurus.terms(*given);
        std::vector<Record> rows;
        for (const Term& term : found) {
          const Record variants{
              .columns = {{"keys", fmt::format("{}", fmt::join(term.variants, "; "))},
                          {"display", fmt::format("{}", fmt::join(shown_variants(term), "; "))}}};
          rows.push_back(record_of(term).with({{"term", term.word}, {"variants", variants}}));
        }
        return Answer{{.columns = {{"terms", found}}},
                      {split_words("term score frequency pos variants display"), rows}};
      }};
}

Query glossary() {
  const auto given = std::make_shared<TermOptions>();
  const auto format = std::make_shared<std::string>("csv");
  std::vector<Option> options = term_options(*given);
  options.insert(options.begin(), format_option(*format, {"csv", "skos"}));
  return {.name = "glossary",
          .command = "terms",
          .help = "Give the terms with their near-synonyms, as a glossary",
          .options = options,
          .gives = "text",
          .is_slow = true,
          .write = [given, format](const Thesaurus& thesaurus, const TextSink& sink) {
            thesaurus.export_glossary(sink, *format, *given);
          }};
}

}  // namespace queries
}  // namespace pds
