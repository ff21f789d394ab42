// The synonyms file of a search engine, and the sheet on which a person reviews it.

#include <fmt/ranges.h>

#include <set>

#include "base/parallel.hpp"
#include "base/settings/setting.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/edits/sheets.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/synonyms/pairs.hpp"
#include "thesaurus/queries/synonyms/review.hpp"
#include "thesaurus/queries/synonyms/solr.hpp"
#include "thesaurus/queries/synonyms/stated.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

/// A mark in another column, or a word that a spreadsheet has changed, would go unnoticed.
void warn_of_idle_decisions(const StoredThesaurus& thesaurus, const Decisions& decisions,
                            const std::filesystem::path& sheet) {
  constexpr std::size_t kMostShown = 5;
  Observer& observer = *thesaurus.runtime().observer;
  if (decisions.empty()) {
    return observer.warning(fmt::format(
        "{}: no row is marked; write yes or no in the column 'decision'", sheet.string()));
  }
  std::set<std::string> unknown;
  for (const auto& [pair, accepted] : decisions) {
    if (!accepted) unknown.insert({pair.keys.first, pair.keys.second});
  }
  for (const WordId word : thesaurus.index().headwords())
    unknown.erase(phrase_key(thesaurus.index().vocabulary().lemma(word)));
  if (unknown.empty()) return;
  for (const SynonymPair& pair : synonym_pairs(thesaurus, kStatedConfidence)) {
    unknown.erase(phrase_key(pair.word.lemma));
    unknown.erase(phrase_key(pair.synonym.word.lemma));
  }
  if (unknown.empty()) return;
  observer.warning(fmt::format(
      "{}: a 'no' changes nothing for a word that is no entry of this thesaurus; check the "
      "spelling of {}{}",
      sheet.string(),
      fmt::join(unknown.begin(), std::next(unknown.begin(), std::min(kMostShown, unknown.size())),
                ", "),
      unknown.size() > kMostShown ? fmt::format(" and {} more", unknown.size() - kMostShown) : ""));
}

std::string example_of(const StoredThesaurus& thesaurus, const SynonymPair& pair) {
  constexpr std::size_t kReach = 15;
  const Span span =
      pair.shown
          ? *pair.shown
          : thesaurus.joined().span_of(
                thesaurus.evidence("a review sheet").best_context(pair.word_id, pair.synonym_id));
  // A statement goes on to the other name.
  const auto [left, inside, right] =
      thesaurus.corpus().quote(span.start, span.length, pair.shown ? 2 * kReach : kReach).text;
  return left + '[' + inside + ']' + right;
}

void write_review(std::span<const SynonymCandidate> candidates, Decisions decisions,
                  const TextSink& sink) {
  const std::vector<std::string> columns = {
      "decision", "word",           "synonym",           "pos",    "confidence",
      "support",  "word_frequency", "synonym_frequency", "example"};
  TableWriter table(columns, TableFormat::kCsv, sink);
  for (const auto& [word, synonym, example] : candidates) {
    const auto decided = decisions.extract(LemmaPair(word.lemma, synonym.word.lemma));
    table.add_row({decided.empty()    ? ""
                   : decided.mapped() ? "yes"
                                      : "no",
                   word.lemma, synonym.word.lemma, word.pos, cell_of(synonym.confidence),
                   cell_of(synonym.support), cell_of(word.frequency),
                   cell_of(synonym.word.frequency), example});
  }
  for (const auto& [pair, accepted] : decisions) {
    std::vector<TableCell> row = {accepted ? "yes" : "no", pair.first, pair.second};
    row.resize(columns.size(), "");
    table.add_row(row);
  }
  table.finish();
}

}  // namespace

CandidatePage Thesaurus::candidates(const CandidateOptions& options) const {
  const std::vector<SynonymPair> pairs = synonym_pairs(*stored_, options.min_confidence);
  std::vector<SynonymCandidate> candidates(
      std::min(options.top, pairs.size() - std::min(options.offset, pairs.size())));
  Progress progress(stored_->runtime(), "finding examples", candidates.size());
  parallel_for(candidates.size(), stored_->runtime().threads, [&](std::size_t i, int) {
    const SynonymPair& pair = pairs[options.offset + i];
    candidates[i] = {pair.word, pair.synonym, example_of(*stored_, pair)};
    progress.advance();
  });
  return {std::move(candidates), pairs.size()};
}

void Thesaurus::export_synonyms(const TextSink& sink, std::string_view format,
                                const SynonymOptions& options) const {
  if (format != "solr" && format != "review")
    throw UsageError("{}", unknown_name("format", format, {"solr", "review"}));
  if (options.weights && format != "solr")
    throw UsageError("--weights is for --format solr, and a review sheet has none; leave it out");
  Decisions marked = read_review(options.review);
  if (!options.review.empty()) warn_of_idle_decisions(*stored_, marked, options.review);
  Decisions decisions = parse_decisions(options.decisions);
  decisions.merge(marked);
  decisions.merge(read_review(edits_file(folder(), "synonyms")));
  if (format == "solr") return write_solr(*stored_, options, decisions, sink);
  check_confidence(options.min_confidence);
  write_review(synonym_candidates(options.min_confidence / 2), std::move(decisions), sink);
}

namespace queries {

template <>
Record record_of(const SynonymCandidate& pair) {
  return {"Candidate",
          {{"word", pair.word},
           {"synonym", pair.synonym},
           {"pos", pair.word.pos},
           {"confidence", pair.synonym.confidence},
           {"example", pair.example}}};
}

namespace {

Option confidence_option(double& least) {
  return {"min_confidence", &least, "P", "The least confidence of a pair of synonyms"};
}

}  // namespace

Query candidates() {
  const auto given = std::make_shared<CandidateOptions>();
  return {.name = "candidates",
          .help = "List the likeliest pairs of synonyms, each with a sentence",
          .options = {top_option(given->top, "How many pairs to show"),
                      confidence_option(given->min_confidence),
                      {"offset", &given->offset, "N", "How many pairs to pass over"}},
          .gives = "candidates",
          .answer = [given](const Thesaurus& thesaurus) {
            const auto [pairs, total] = thesaurus.candidates(*given);
            return list_answer("candidates", pairs, {{"total", total}});
          }};
}

Query synonyms() {
  const auto given = std::make_shared<SynonymOptions>();
  const auto format = std::make_shared<std::string>("solr");
  return {
      .name = "synonyms",
      .command = "export",
      .help = "Give a synonyms file for a search engine, or the sheet for checking it",
      .options = {format_option(*format, {"solr", "review"}),
                  confidence_option(given->min_confidence),
                  {"review", &given->review, "SHEET", "A review sheet, whose decisions are obeyed",
                   kLocal},
                  {"weights", &given->weights, "", "Add weaker neighbours, with boosts for Solr"},
                  {"decisions", &given->decisions, "", "Decisions that are in no sheet", kBody}},
      .gives = "text",
      .is_slow = true,
      .obeys = "synonyms",
      .write = [given, format](const Thesaurus& thesaurus, const TextSink& sink) {
        thesaurus.export_synonyms(sink, *format, *given);
      }};
}

}  // namespace queries
}  // namespace pds
