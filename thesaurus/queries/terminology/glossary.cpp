// The queries for terms: as a list, and as a glossary in one of its formats.

#include <algorithm>

#include "base/settings/setting.hpp"
#include "base/text.hpp"
#include "corpus/languages/language.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/terminology/concepts.hpp"
#include "thesaurus/queries/terminology/glossary_formats.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

const std::vector<std::string>& glossary_formats() {
  static const std::vector<std::string> formats = {"csv", "skos", "tbx", "review"};
  return formats;
}

void write_glossary_csv(std::span<const Term> terms, const TextSink& sink) {
  TableWriter table({"term", "score", "frequency", "pos", "variants", "near_synonyms", "example",
                     "synonyms", "definition", "broader", "source", "statements", "lemma"},
                    TableFormat::kCsv, sink);
  for (const Term& term : terms) {
    std::string statements;
    for (const StatedSynonym& stated : term.synonyms) {
      if (statements.find(stated.sentence) == std::string::npos)
        statements.append(statements.empty() ? "" : " | ").append(stated.sentence);
    }
    table.add_row({term.word.display, term.score, cell_of(term.word.frequency), term.word.pos,
                   listed(term.variants), listed(shown_related(term)), term.example,
                   listed(shown_synonyms(term)), term.definition, term.broader, term.source,
                   statements, term.word.lemma});
  }
  table.finish();
}

}  // namespace

LinkedGlossary::LinkedGlossary(const ThesaurusIndex& index, std::span<const Term> terms,
                               std::string title)
    : index_(index), terms_(terms), title_(std::move(title)) {
  for (const Term& term : terms) by_key_.emplace(phrase_key(term.word.display), &term);
  for (const Term& term : terms) {
    for (const auto& others : {{term.word.lemma}, term.variants, shown_synonyms(term)}) {
      for (const std::string& other : others) by_key_.emplace(phrase_key(other), &term);
    }
  }
}

std::string LinkedGlossary::language() const {
  std::string code = index_.preprocessor().language().code();
  std::ranges::replace(code, '_', '-');
  return code;
}

const Term* LinkedGlossary::find(std::string_view written, std::string_view pos) const {
  const auto is_noun = [](std::string_view tag) { return tag == "NOUN" || tag == "PROPN"; };
  const auto [begin, end] = by_key_.equal_range(phrase_key(written));
  const auto found = std::find_if(begin, end, [&](const auto& keyed) {
    const std::string& own = keyed.second->word.pos;
    return own == pos || (is_noun(own) && is_noun(pos));
  });
  return found == end ? nullptr : found->second;
}

void Thesaurus::export_glossary(const TextSink& sink, std::string_view format,
                                const TermOptions& options) const {
  if (std::ranges::count(glossary_formats(), format) == 0)
    throw UsageError("{}", unknown_name("format", format, glossary_formats()));
  TermOptions wanted = options;
  wanted.rejected = format == "review";
  const std::vector<Term> found = list_terms(*stored_, folder_, wanted, Beyond::kAccepted);
  if (format == "review") return write_entry_review(found, sink);
  if (format == "csv") return write_glossary_csv(found, sink);
  const std::string name =
      (std::filesystem::absolute(folder_) / "").lexically_normal().parent_path().filename();
  (format == "skos" ? write_skos : write_tbx)({stored_->index(), found, name}, sink);
}

namespace queries {

template <>
Record record_of(const Term& term) {
  const auto unless_empty = [](const std::string& text) { return text.empty() ? Value() : text; };
  return {"Term",
          {{"word", term.word},
           {"score", term.score},
           {"frequency", term.word.frequency},
           {"pos", term.word.pos},
           {"variants", term.variants},
           {"example", term.example},
           {"display", term.word.display},
           {"definition", unless_empty(term.definition)},
           {"broader", unless_empty(term.broader)},
           {"source", unless_empty(term.source)}},
          {{"synonyms", term.synonyms},
           {"related", term.related},
           {"decision", unless_empty(term.decision)}}};
}

namespace {

std::vector<Option> term_options(TermOptions& given) {
  return {long_top_option(given.top, "How many terms to show"),
          pos_option(given.pos),
          {"reference", &given.reference, "INPUT",
           "General language to compare with, if not English: text, a stored corpus or a "
           "thesaurus; repeat it for more text",
           kLocal},
          {"review", &given.review, "SHEET", "A review sheet, whose decisions are obeyed", kLocal}};
}

}  // namespace

Query terms() {
  const auto given = std::make_shared<TermOptions>();
  std::vector<Option> options = term_options(*given);
  options.push_back({"rejected", &given->rejected, "", "List the rejected entries too"});
  return {.name = "terms",
          .help = "Rank the corpus's own terminology, or print it as a glossary",
          .options = options,
          .gives = "terms",
          .is_slow = true,
          .answer = [given](const Thesaurus& thesaurus) {
            const std::vector<Term> found = thesaurus.terms(*given);
            std::vector<Record> rows;
            for (const Term& term : found) {
              rows.push_back(record_of(term).with({{"term", term.word},
                                                   {"variants", listed(term.variants)},
                                                   {"synonyms", listed(shown_synonyms(term))}}));
            }
            return Answer{
                {.columns = {{"terms", found}}},
                {split_words("term score frequency pos variants display synonyms"), rows}};
          }};
}

Query glossary() {
  const auto given = std::make_shared<TermOptions>();
  const auto format = std::make_shared<std::string>("csv");
  std::vector<Option> options = term_options(*given);
  options.insert(options.begin(), format_option(*format, glossary_formats()));
  return {
      .name = "glossary",
      .command = "terms",
      .help = "Give the terms with their synonyms, definitions and broader terms, as a glossary",
      .options = options,
      .gives = "text",
      .is_slow = true,
      .write = [given, format](const Thesaurus& thesaurus, const TextSink& sink) {
        thesaurus.export_glossary(sink, *format, *given);
      }};
}

}  // namespace queries
}  // namespace pds
