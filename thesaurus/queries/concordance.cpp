// Occurrences are found and sorted by their tokens, and only those that were asked for are
// read as text, which is the slow part.

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/settings/setting.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/uses/word_study.hpp"
#include "thesaurus/queries/word_search.hpp"

namespace pds {
namespace {

/// Lines are sorted among so many occurrences, the first in the corpus.
constexpr std::size_t kMostSortedLines = 100'000;

std::vector<std::string> line_orders() {
  return {"corpus", "left", "right"};
}

/// The first `most` occurrences of the word in the selected documents; an empty selection is all.
std::vector<Span> first_occurrences(const StoredThesaurus& thesaurus, WordSearch& search,
                                    const std::vector<bool>& selected, std::size_t most) {
  const StoredCorpus& corpus = thesaurus.corpus();
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  std::vector<Span> spans;
  DocumentCursor cursor(corpus);
  Progress progress(thesaurus.runtime(), "searching the text", corpus.tokens().size());
  Position reached = 0;
  const auto visit = [&](WordId id, Span span) {
    if (!selected.empty() && !selected[cursor.document_of(span.start)]) return true;
    if (!vocabulary.is_word(id)) {
      progress.advance(span.start - std::exchange(reached, span.start));
      if (!search.accepts(id, corpus.quote(span.start, span.length, 0, vocabulary).text.inside))
        return true;
    }
    spans.push_back(span);
    return spans.size() < most;
  };
  const auto has_selected = [&](std::uint64_t first, std::uint64_t last) {
    if (selected.empty()) return true;
    const std::size_t end = corpus.documents().of_sentence(last) + 1;
    for (std::size_t number = corpus.documents().of_sentence(first); number < end; ++number) {
      if (selected[number]) return true;
    }
    return false;
  };
  thesaurus.find(search.ids(), visit, has_selected);
  progress.advance(corpus.tokens().size() - reached);
  return spans;
}

bool starts_with_letter(std::string_view lemma) {
  Skeleton skeleton;
  skeleton.assign(lemma);
  return !skeleton.text.empty() && (is_lower(skeleton.text[0]) || is_upper(skeleton.text[0]));
}

struct Alphabet {
  /// For each word id, the place of its lemma. Rare words come after the others, then numbers and
  /// punctuation, and then the ends of a sentence.
  std::vector<std::uint32_t> ranks;
};

Alphabet alphabet_of(const Vocabulary& vocabulary) {
  std::vector<std::tuple<int, std::string, WordId>> keys;
  for (WordId word = 0; word < vocabulary.size(); ++word) {
    const std::string_view lemma = vocabulary.lemma(word);
    if (word == kSentenceStart || word == kSentenceEnd) {
      keys.emplace_back(3, "", word);
    } else if (!vocabulary.is_word(word)) {
      keys.emplace_back(1, "", word);
    } else {
      keys.emplace_back(starts_with_letter(lemma) ? 0 : 2, to_lower(lemma), word);
    }
  }
  std::ranges::sort(keys);
  std::vector<std::uint32_t> ranks(keys.size());
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const auto& [kind, lemma, word] = keys[i];
    const auto& [last_kind, last_lemma, last_word] = keys[i - 1];
    ranks[word] = ranks[last_word] + (kind != last_kind || lemma != last_lemma ? 1 : 0);
  }
  return {std::move(ranks)};
}

void sort_by_context(std::vector<Span>& spans, bool by_left, const TokenPages& tokens,
                     std::span<const std::uint32_t> ranks) {
  struct Keyed {
    std::array<std::uint32_t, 3> key;
    Span span;
  };
  std::vector<Keyed> keyed;
  keyed.reserve(spans.size());
  for (const Span span : spans) {
    Keyed& one = keyed.emplace_back(Keyed{{}, span});
    Position at = by_left ? span.start : span.start + span.length - 1;
    for (std::uint32_t& rank : one.key) {
      const WordId word = tokens[by_left ? --at : ++at];
      rank = ranks[word];
      if (word == kSentenceStart || word == kSentenceEnd) break;
    }
  }
  std::ranges::stable_sort(keyed, {}, &Keyed::key);
  std::ranges::transform(keyed, spans.begin(), &Keyed::span);
}

/// The first `most` of the spans that have the sense with this number.
std::vector<Span> first_of_sense(const StoredThesaurus& thesaurus, WordId word, std::size_t sense,
                                 std::span<const Span> spans, std::size_t most) {
  constexpr std::size_t kSpansAtOnce = 128;
  const auto study = WordStudy::of(thesaurus, word);
  require_sense(thesaurus.index().word(word), sense, study->sense_count());
  std::vector<Span> kept;
  Progress progress(thesaurus.runtime(), "reading the uses", spans.size());
  while (!spans.empty() && kept.size() < most) {
    const auto some = spans.first(std::min(kSpansAtOnce, spans.size()));
    const std::vector<std::size_t> senses = study->senses_of(some);
    for (std::size_t i = 0; i < some.size() && kept.size() < most; ++i) {
      if (senses[i] + 1 == sense) kept.push_back(some[i]);
    }
    spans = spans.subspan(some.size());
    progress.advance(some.size());
  }
  return kept;
}

/// None if one of them is a class of rare words.
std::optional<std::uint64_t> summed_frequency(const Vocabulary& vocabulary,
                                              std::span<const WordId> words) {
  std::uint64_t sum = 0;
  for (const WordId word : words) {
    if (!vocabulary.is_word(word)) return std::nullopt;
    sum += vocabulary.count(word);
  }
  return sum;
}

}  // namespace

Concordance Thesaurus::concordance(const ConcordanceOptions& options) const {
  if (std::ranges::count(line_orders(), options.sort) == 0)
    throw UsageError("{}", unknown_name("order", options.sort, line_orders()));
  const ThesaurusIndex& index = stored_->index();
  const StoredCorpus& corpus = stored_->corpus();
  const std::vector<Condition> conditions = parse_conditions(options.where);
  // Senses are those of the likeliest reading.
  const bool of_sense = options.sense.has_value();
  WordSearch search =
      of_sense ? WordSearch(index, require_readings(index, options.word, options.pos).front())
               : WordSearch(*stored_, options.word, options.pos);
  const std::vector<bool> selected =
      conditions.empty() ? std::vector<bool>() : corpus.documents().select(conditions);

  // One more than is shown tells whether there are more. No corpus has more lines than tokens.
  const std::size_t tokens = corpus.tokens().size();
  const std::size_t wanted = std::min(options.offset, tokens) + std::min(options.top, tokens) + 1;
  const bool is_sorted = options.sort != "corpus";
  const bool is_counted = facts().tokens <= WordSearch::kMostTokensToSearch;
  const std::size_t most = is_sorted                ? kMostSortedLines
                           : of_sense || is_counted ? SIZE_MAX
                                                    : wanted;
  std::vector<Span> spans = first_occurrences(*stored_, search, selected, most);
  Concordance page;
  if (spans.size() < most) {
    page.total = spans.size();
  } else if (is_sorted) {
    page.total = most;
    stored_->runtime().observer->warning(fmt::format(
        "only the first {} occurrences are sorted; add a condition to sort others", most));
  } else if (selected.empty()) {
    page.total = summed_frequency(index.vocabulary(), search.ids());
  }
  if (is_sorted) {
    const auto& alphabet = stored_->kept<Alphabet>([&] { return alphabet_of(index.vocabulary()); });
    sort_by_context(spans, options.sort == "left", corpus.tokens(), alphabet.ranks);
  }
  if (options.sense) {
    spans = first_of_sense(*stored_, search.ids().front(), *options.sense, spans, wanted);
    page.total = spans.size() < wanted ? std::optional(spans.size()) : std::nullopt;
  }

  page.has_more = spans.size() >= wanted;
  spans.resize(std::min(spans.size(), wanted - 1));
  // In the order of the corpus, neighbouring lines share the work of unpacking their text.
  std::vector<std::pair<Span, std::size_t>> shown;
  for (std::size_t i = options.offset; i < spans.size(); ++i)
    shown.emplace_back(spans[i], shown.size());
  std::ranges::sort(shown);
  page.lines.resize(shown.size());
  Progress progress(stored_->runtime(), "reading the lines", shown.size());
  for (const auto& [span, place] : shown) {
    page.lines[place] = line_at(*stored_, span);
    progress.advance();
  }
  return page;
}

namespace queries {

Query concordance() {
  const auto given = std::make_shared<ConcordanceOptions>();
  return {.name = "concordance",
          .help = "Print the lines in which a word occurs",
          .options = {word_option(given->word, "Any word of the text, in any inflection"),
                      long_top_option(given->top, "How many lines to show"),
                      where_option(given->where),
                      pos_option(given->pos),
                      sense_option(given->sense),
                      {.name = "sort",
                       .place = &given->sort,
                       .help = "The order: of the corpus, or of the three lemmas on one side",
                       .choices = line_orders()},
                      {.name = "offset",
                       .place = &given->offset,
                       .value_name = "N",
                       .help = "How many lines to pass over",
                       .most_served = 1'000'000},
                      {"count", &given->count, "",
                       "Search on after the last line, to count them all"}},
          .gives = "lines",
          .answer = [given](const Thesaurus& thesaurus) {
            auto [lines, has_more, total] = thesaurus.concordance(*given);
            Answer answer =
                list_answer("lines", std::move(lines), {{"has_more", has_more}, {"total", total}});
            answer.table.field_names = thesaurus.field_names();
            if (has_more) {
              answer.note =
                  fmt::format("there are more lines than --top {}{}; --top 0 gives all", given->top,
                              total ? fmt::format(", {} in all", *total) : "");
            } else if (total == 0U) {
              answer.note = fmt::format("'{}' does not occur in those documents", given->word);
            }
            return answer;
          }};
}

}  // namespace queries
}  // namespace pds
