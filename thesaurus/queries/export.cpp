#include <algorithm>

#include "base/settings/setting.hpp"
#include "baselines/imported/vector_file.hpp"
#include "lm/arpa/arpa.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

std::span<const StoredNeighbor> best(const ThesaurusIndex& index, WordId word, std::size_t top) {
  const auto list = index.related(word);
  return list.first(std::min(top, list.size()));
}

void write_rows(const ThesaurusIndex& index, std::size_t top, TableFormat format,
                const TextSink& sink) {
  TableWriter table({"word", "neighbor", "score", "rank", "pos", "frequency"}, format, sink);
  for (const WordId id : index.headwords()) {
    const Word word = index.word(id);
    std::int64_t rank = 0;
    for (const auto [other, score] : best(index, id, top)) {
      const Word neighbor = index.word(other);
      table.add_row({word.lemma, neighbor.lemma, double{score}, ++rank, word.pos,
                     static_cast<std::int64_t>(neighbor.frequency)});
    }
  }
  table.finish();
}

void write_json_lines(const ThesaurusIndex& index, std::size_t top, const TextSink& sink) {
  for (const WordId id : index.headwords()) {
    std::string neighbors;
    for (const auto [other, score] : best(index, id, top)) {
      const Word neighbor = index.word(other);
      neighbors += fmt::format(R"({}{{"word": {}, "score": {:.7g}, "frequency": {}}})",
                               neighbors.empty() ? "" : ", ", json_string(neighbor.lemma), score,
                               neighbor.frequency);
    }
    const Word word = index.word(id);
    sink(fmt::format(R"({{"word": {}, "pos": {}, "frequency": {}, "neighbors": [{}]}})"
                     "\n",
                     json_string(word.lemma), json_string(word.pos), word.frequency, neighbors));
  }
}

const Embeddings& embeddings_of(const StoredThesaurus& thesaurus) {
  const Manifest& manifest = thesaurus.index().manifest();
  const auto term = std::ranges::find(manifest.terms, TermSource::kVectors, &StoredTerm::source);
  if (term != manifest.terms.end()) return thesaurus.vectors(*term);
  throw Error("this {} thesaurus has no embeddings; build one with --method cbow or skip",
              manifest.facts.method);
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
  if (top && (format == "arpa" || format.starts_with("word2vec"))) {
    throw UsageError("--top cuts neighbour lists, and {} has none; leave it out", format);
  }
  if (format == "arpa") {
    write_arpa(stored_->evidence(stored_->pds_term("the ARPA format")).model(), sink,
               stored_->runtime());
    return;
  }
  if (format.starts_with("word2vec")) {
    write_vectors(embeddings_of(*stored_),
                  format == "word2vec" ? VectorFormat::kText : VectorFormat::kBinary, sink);
    return;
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
