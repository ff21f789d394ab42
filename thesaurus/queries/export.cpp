#include <algorithm>

#include "base/json.hpp"
#include "base/settings/setting.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

std::span<const StoredNeighbor> best(const ThesaurusIndex& index, WordId word, std::size_t top) {
  const auto list = index.related(word);
  return list.first(std::min(top, list.size()));
}

void write_rows(const ThesaurusIndex& index, std::size_t top, TableFormat format,
                const TextSink& sink) {
  TableWriter table({"word", "neighbor", "score", "rank", "pos", "frequency", "support"}, format,
                    sink);
  for (const WordId id : index.headwords()) {
    const Word word = index.word(id);
    std::int64_t rank = 0;
    for (const auto [other, score] : best(index, id, top)) {
      const Word neighbor = index.word(other);
      const auto support = index.support(id, rank);
      table.add_row({word.lemma, neighbor.lemma, double{score}, ++rank, word.pos,
                     static_cast<std::int64_t>(neighbor.frequency),
                     support ? TableCell(std::int64_t{*support}) : TableCell()});
    }
  }
  table.finish();
}

void write_json_lines(const ThesaurusIndex& index, std::size_t top, const TextSink& sink) {
  for (const WordId id : index.headwords()) {
    Json neighbors = Json::array();
    for (const auto [other, score] : best(index, id, top)) {
      const Word neighbor = index.word(other);
      const auto support = index.support(id, neighbors.size());
      neighbors.push_back({{"word", neighbor.lemma},
                           {"score", json_number(score)},
                           {"frequency", neighbor.frequency},
                           {"support", support ? Json(*support) : Json()}});
    }
    const auto [lemma, pos, frequency] = index.word(id);
    sink(json_line(
             {{"word", lemma}, {"pos", pos}, {"frequency", frequency}, {"neighbors", neighbors}}) +
         '\n');
  }
}

/// The model or the embeddings of the first term that has them in this `format`.
void write_part(const StoredThesaurus& thesaurus, std::string_view format, const TextSink& sink) {
  const Manifest& manifest = thesaurus.index().manifest();
  for (std::size_t term = 0; term < manifest.terms.size(); ++term) {
    if (manifest.terms[term].part != 0 && thesaurus.scorer(term)->export_to(format, sink)) return;
  }
  throw Error("this {} thesaurus has no {}", manifest.facts.method,
              format == "arpa"
                  ? "n-gram model; build one with --method pds-plus or pds, and the default model"
                  : "embeddings; build one with --method cbow or skip");
}

}  // namespace

const std::vector<std::string>& Thesaurus::export_formats() {
  static const std::vector<std::string> formats = {"tsv",      "jsonl",           "json", "table",
                                                   "word2vec", "word2vec-binary", "arpa"};
  return formats;
}

void Thesaurus::export_to(const TextSink& sink, std::string_view format,
                          std::optional<std::size_t> top) const {
  if (std::ranges::count(export_formats(), format) == 0) {
    throw UsageError("{}", unknown_name("format", format, export_formats()));
  }
  if (format == "arpa" || format.starts_with("word2vec")) {
    if (top) throw UsageError("--top cuts neighbour lists, and {} has none; leave it out", format);
    return write_part(*stored_, format, sink);
  }
  const ThesaurusIndex& index = stored_->index();
  index.file().verify();  // Damage must not show only once half the lists are out.
  if (top && *top > facts().neighbors) stored_->warn_of_short_lists();
  const std::size_t most = top.value_or(facts().neighbors);
  if (format == "jsonl") {
    write_json_lines(index, most, sink);
    return;
  }
  const TableFormat other = format == "json" ? TableFormat::kJson : TableFormat::kTable;
  write_rows(index, most, format == "tsv" ? TableFormat::kTsv : other, sink);
}

}  // namespace pds
