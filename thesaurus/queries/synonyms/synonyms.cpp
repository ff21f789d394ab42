// The synonyms file of a search engine, and the sheet on which a person reviews it.

#include <fmt/ranges.h>

#include <set>

#include "base/parallel.hpp"
#include "base/settings/setting.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/synonyms/review.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

struct ListedPair {
  WordId word;
  WordId other;
  /// Of `other` in the list of `word`.
  std::size_t place;
  std::uint8_t confidence;
};

void check_confidence(double least) {
  if (!(least > 0 && least <= 1))
    throw UsageError("--min-confidence must be above 0 and at most 1, not {}", least);
}

/// Likeliest first, and each two lemmas once. Two that are opposites in any part of speech are
/// left out.
std::vector<ListedPair> confident_pairs(const ThesaurusIndex& index, double min_confidence) {
  check_confidence(min_confidence);
  if (!index.has_confidences()) {
    throw Error("synonyms need the confidence of neighbours, which this thesaurus lacks: {}",
                index.why_no_confidence());
  }
  const auto lemmas = [&](WordId a, WordId b) {
    return LemmaPair(index.vocabulary().lemma(a), index.vocabulary().lemma(b));
  };
  std::vector<ListedPair> pairs;
  std::set<LemmaPair> excluded;
  for (const WordId word : index.headwords_by_count()) {
    const auto neighbors = index.related(word);
    const auto marks = index.confidences(word);
    for (std::size_t place = 0; place < neighbors.size(); ++place) {
      if (marks[place] == kOppositeMark) {
        excluded.insert(lemmas(word, neighbors[place].word));
      } else if (marks[place] / double{kConfidenceSteps} >= min_confidence) {
        pairs.push_back({word, neighbors[place].word, place, marks[place]});
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &ListedPair::confidence);
  std::erase_if(pairs, [&](const ListedPair& pair) {
    return !excluded.insert(lemmas(pair.word, pair.other)).second;
  });
  return pairs;
}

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
  observer.warning(fmt::format(
      "{}: a 'no' changes nothing for a word that is no entry of this thesaurus; check the "
      "spelling of {}{}",
      sheet.string(),
      fmt::join(unknown.begin(), std::next(unknown.begin(), std::min(kMostShown, unknown.size())),
                ", "),
      unknown.size() > kMostShown ? fmt::format(" and {} more", unknown.size() - kMostShown) : ""));
}

std::string example_of(const StoredThesaurus& thesaurus, WordId word, WordId synonym) {
  constexpr std::size_t kReach = 15;
  const Span span =
      thesaurus.joined().span_of(thesaurus.evidence("a review sheet").best_context(word, synonym));
  const auto [left, inside, right] =
      thesaurus.corpus()
          .quote(span.start, span.length, kReach, thesaurus.index().vocabulary())
          .text;
  return left + '[' + inside + ']' + right;
}

/// As Lucene's SolrSynonymParser reads it back.
std::string solr_escaped(std::string_view lemma) {
  std::string escaped;
  for (const char byte : lemma) {
    if (is_any_of(byte, "\\,=#")) escaped += '\\';
    escaped += is_any_of(byte, "\n\r\t") ? ' ' : byte;
  }
  return escaped;
}

/// A rule for each word, which gives itself and its own synonyms. Theirs do not follow.
void write_solr(const StoredThesaurus& thesaurus, double min_confidence, Decisions decisions,
                const TextSink& sink) {
  const ThesaurusIndex& index = thesaurus.index();
  const bool is_reviewed = !decisions.empty();
  for (const ListedPair& pair : confident_pairs(index, min_confidence))
    decisions.emplace(LemmaPair(index.word(pair.word).lemma, index.word(pair.other).lemma), true);
  // Lucene refuses a whole file for one entry of which its analyzer leaves nothing.
  const auto is_searchable = [](std::string_view lemma) {
    Skeleton skeleton;
    skeleton.assign(lemma);
    return std::ranges::any_of(skeleton.text, [](char byte) {
      return is_lower(byte) || is_upper(byte) || is_digit(byte);
    });
  };
  std::map<std::string, std::string> rules;
  std::size_t count = 0;
  for (const auto& [pair, accepted] : decisions) {
    const auto& [a, b, keys] = pair;
    if (accepted && is_searchable(a) && is_searchable(b)) {
      rules[a] += ", " + solr_escaped(b);
      rules[b] += ", " + solr_escaped(a);
      ++count;
    } else if (accepted) {
      thesaurus.runtime().observer->warning(fmt::format(
          "'{}' and '{}' are left out, since one has no letter or digit to search for", a, b));
    }
  }
  sink(fmt::format("# {} pairs of synonyms, at a confidence of {} or more{}\n", count,
                   min_confidence, is_reviewed ? ", and as reviewed" : ""));
  for (const auto& [word, synonyms] : rules)
    sink(fmt::format("{0} => {0}{1}\n", solr_escaped(word), synonyms));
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
  const ThesaurusIndex& index = stored_->index();
  const std::vector<ListedPair> pairs = confident_pairs(index, options.min_confidence);
  std::vector<SynonymCandidate> candidates(
      std::min(options.top, pairs.size() - std::min(options.offset, pairs.size())));
  Progress progress(stored_->runtime(), "finding examples", candidates.size());
  parallel_for(candidates.size(), stored_->runtime().threads, [&](std::size_t i, int) {
    const auto [word, other, place, confidence] = pairs[options.offset + i];
    candidates[i] = {index.word(word), index.neighbor(word, place),
                     example_of(*stored_, word, other)};
    progress.advance();
  });
  return {std::move(candidates), pairs.size()};
}

void Thesaurus::export_synonyms(const TextSink& sink, std::string_view format,
                                const SynonymOptions& options) const {
  if (format != "solr" && format != "review")
    throw UsageError("{}", unknown_name("format", format, {"solr", "review"}));
  Decisions marked = read_review(options.review);
  if (!options.review.empty()) warn_of_idle_decisions(*stored_, marked, options.review);
  Decisions decisions = parse_decisions(options.decisions);
  decisions.merge(marked);
  if (format == "solr")
    return write_solr(*stored_, options.min_confidence, std::move(decisions), sink);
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
                  {"decisions", &given->decisions, "", "Decisions that are in no sheet", kBody}},
      .gives = "text",
      .is_slow = true,
      .write = [given, format](const Thesaurus& thesaurus, const TextSink& sink) {
        thesaurus.export_synonyms(sink, *format, *given);
      }};
}

}  // namespace queries
}  // namespace pds
