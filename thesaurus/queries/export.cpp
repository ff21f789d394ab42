#include <algorithm>

#include "base/json.hpp"
#include "base/settings/setting.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/synonyms/stated.hpp"
#include "thesaurus/queries/vectors.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

std::vector<ScoredWord> best(const StoredThesaurus& thesaurus, WordId word, std::size_t top) {
  const ThesaurusIndex& index = thesaurus.index();
  WordList list{index.word(word)};
  for (std::size_t place = 0; place < std::min(top, index.related(word).size()); ++place)
    list.entries.push_back(index.neighbor(word, place));
  add_stated_synonyms(thesaurus, top, list);
  return std::move(list.entries);
}

void write_rows(const StoredThesaurus& thesaurus, std::size_t top, TableFormat format,
                const TextSink& sink) {
  const ThesaurusIndex& index = thesaurus.index();
  TableWriter table({"word", "neighbor", "score", "rank", "pos", "frequency", "support",
                     "confidence", "relation", "word_frequency"},
                    format, sink);
  for (const WordId id : index.headwords_by_count()) {
    const Word word = index.word(id);
    std::int64_t rank = 0;
    for (const ScoredWord& entry : best(thesaurus, id, top)) {
      table.add_row(
          {word.lemma, entry.word.lemma, entry.score, ++rank, word.pos,
           cell_of(entry.word.frequency), cell_of(entry.support), cell_of(entry.confidence),
           entry.confidence ? TableCell(entry.relation) : TableCell(), cell_of(word.frequency)});
    }
  }
  table.finish();
}

void write_json_lines(const StoredThesaurus& thesaurus, std::size_t top, const TextSink& sink) {
  const ThesaurusIndex& index = thesaurus.index();
  for (const WordId id : index.headwords_by_count()) {
    Json neighbors = Json::array();
    for (const ScoredWord& entry : best(thesaurus, id, top)) {
      neighbors.push_back(
          {{"word", entry.word.lemma},
           {"score", json_number(entry.score)},
           {"frequency", entry.word.frequency},
           {"support", entry.support ? Json(*entry.support) : Json()},
           {"confidence", entry.confidence ? json_number(*entry.confidence) : Json()},
           {"relation", entry.confidence ? Json(entry.relation) : Json()}});
    }
    const auto [lemma, pos, frequency, display] = index.word(id);
    sink(json_line(
             {{"word", lemma}, {"pos", pos}, {"frequency", frequency}, {"neighbors", neighbors}}) +
         '\n');
  }
}

void write_model(const StoredThesaurus& thesaurus, const TextSink& sink) {
  const Manifest& manifest = thesaurus.index().manifest();
  for (const StoredTerm& term : manifest.terms) {
    if (term.part != 0 && thesaurus.scorer(term)->export_to("arpa", sink)) return;
  }
  throw Error(
      "this {} thesaurus has no n-gram model; build one with --method pds-plus or pds, and the "
      "default model",
      manifest.facts.method);
}

}  // namespace

const std::vector<std::string>& Thesaurus::export_formats() {
  static const std::vector<std::string> formats = {
      "tsv", "jsonl", "json", "table", "word2vec", "word2vec-binary", "arpa", "solr", "review"};
  return formats;
}

void Thesaurus::export_to(const TextSink& sink, std::string_view format,
                          std::optional<std::size_t> top) const {
  if (std::ranges::count(export_formats(), format) == 0) {
    throw UsageError("{}", unknown_name("format", format, export_formats()));
  }
  const bool is_synonyms = format == "solr" || format == "review";
  if (is_synonyms || format == "arpa" || format.starts_with("word2vec")) {
    if (top) throw UsageError("--top cuts neighbour lists, and {} has none; leave it out", format);
    if (is_synonyms) return export_synonyms(sink, format);
    if (format == "arpa") return write_model(*stored_, sink);
    return export_vectors(*stored_,
                          format == "word2vec" ? VectorFormat::kText : VectorFormat::kBinary, sink);
  }
  const ThesaurusIndex& index = stored_->index();
  index.file().verify();  // Damage must not show only once half the lists are out.
  if (top && *top > facts().neighbors) stored_->warn_of_short_lists();
  const std::size_t most = top.value_or(facts().neighbors);
  if (format == "jsonl") {
    write_json_lines(*stored_, most, sink);
    return;
  }
  const TableFormat other = format == "json" ? TableFormat::kJson : TableFormat::kTable;
  write_rows(*stored_, most, format == "tsv" ? TableFormat::kTsv : other, sink);
}

namespace queries {

Query export_lists() {
  struct ExportOptions {
    std::string format = "tsv";
    std::size_t top = SIZE_MAX;
  };
  const auto given = std::make_shared<ExportOptions>();
  return {.name = "export",
          .help = "Print a thesaurus's lists, synonyms file, word vectors or model",
          .options = {format_option(given->format, Thesaurus::export_formats()),
                      long_top_option(given->top, "How many of each word's stored neighbours")},
          .takes_memory = true,
          .write = [given](const Thesaurus& thesaurus, const TextSink& sink) {
            thesaurus.export_to(sink, given->format,
                                given->top == SIZE_MAX ? std::nullopt : std::optional(given->top));
          }};
}

}  // namespace queries
}  // namespace pds
