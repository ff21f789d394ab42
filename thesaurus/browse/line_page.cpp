// A page of a concordance. Occurrences are found and sorted by their tokens, and only those on the
// page are read as text, which is the slow part.

#include <algorithm>
#include <array>

#include "thesaurus/browse/browsable.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/uses/word_study.hpp"
#include "thesaurus/queries/word_search.hpp"

namespace pds {
namespace {

/// The first `most` occurrences of the word in the selected documents; an empty selection is all.
std::vector<Span> first_occurrences(const StoredThesaurus& thesaurus, WordSearch& search,
                                    const std::vector<bool>& selected, std::size_t most) {
  const StoredCorpus& corpus = thesaurus.corpus();
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  std::vector<Span> spans;
  DocumentCursor cursor(corpus);
  Progress progress(thesaurus.runtime(), "searching the text", 0);
  const auto visit = [&](WordId id, Span span) {
    if (!selected.empty() && !selected[cursor.document_of(span.start)]) return true;
    if (!vocabulary.is_word(id)) {
      progress.advance();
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
  return spans;
}

void sort_by_context(std::vector<Span>& spans, LineOrder order, const TokenPages& tokens,
                     std::span<const std::uint32_t> ranks) {
  struct Keyed {
    std::array<std::uint32_t, 3> key;
    Span span;
  };
  std::vector<Keyed> keyed;
  keyed.reserve(spans.size());
  for (const Span span : spans) {
    Keyed& one = keyed.emplace_back(Keyed{{}, span});
    Position at = order == LineOrder::kLeft ? span.start : span.start + span.length - 1;
    for (std::uint32_t& rank : one.key) {
      const WordId word = tokens[order == LineOrder::kLeft ? --at : ++at];
      rank = ranks[word];
      if (word == kSentenceStart || word == kSentenceEnd) break;
    }
  }
  std::ranges::stable_sort(keyed, {}, &Keyed::key);
  std::ranges::transform(keyed, spans.begin(), &Keyed::span);
}

/// The first `most` of the spans that have the sense with this number.
std::vector<Span> first_of_sense(const StoredThesaurus& thesaurus, WordId word, int sense,
                                 std::span<const Span> spans, std::size_t most) {
  constexpr std::size_t kSpansAtOnce = 128;
  const auto study = WordStudy::of(thesaurus, word);
  if (std::cmp_greater(sense, study->sense_count()))
    throw UsageError("{} has no sense {}; its senses go from 1 to {}",
                     thesaurus.index().word(word).token(), sense, study->sense_count());
  std::vector<Span> kept;
  Progress progress(thesaurus.runtime(), "reading the uses", spans.size());
  while (!spans.empty() && kept.size() < most) {
    const auto some = spans.first(std::min(kSpansAtOnce, spans.size()));
    const std::vector<std::size_t> senses = study->senses_of(some);
    for (std::size_t i = 0; i < some.size() && kept.size() < most; ++i) {
      if (std::cmp_equal(senses[i] + 1, sense)) kept.push_back(some[i]);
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

LinePage BrowsableThesaurus::line_page(const LineQuery& query) const {
  const ThesaurusIndex& index = stored_->index();
  const StoredCorpus& corpus = stored_->corpus();
  const std::vector<Condition> conditions = parse_conditions(query.where);
  const std::vector<bool> selected =
      conditions.empty() ? std::vector<bool>() : corpus.documents().select(conditions);
  // Senses are those of the likeliest reading.
  const WordId reading = query.sense > 0 ? require_readings(index, query.word, "").front() : 0;
  WordSearch search(*stored_, query.sense > 0 ? index.word(reading).token() : query.word, "");
  if (query.sense > 0) search.keep_only(reading);

  const std::size_t wanted = query.offset + query.top + 1;
  const bool is_sorted = query.order != LineOrder::kCorpus;
  const bool is_small = facts().tokens <= WordSearch::kMostTokensToSearch;
  const std::size_t most = is_sorted                     ? kMostSortedLines
                           : query.sense > 0 || is_small ? SIZE_MAX
                                                         : wanted;
  std::vector<Span> spans = first_occurrences(*stored_, search, selected, most);
  LinePage page;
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
    sort_by_context(spans, query.order, corpus.tokens(), alphabetical_ranks_.get([&] {
      return alphabetical_ranks(index.vocabulary());
    }));
  }
  if (query.sense > 0) {
    spans = first_of_sense(*stored_, reading, query.sense, spans, wanted);
    page.total = spans.size() < wanted ? std::optional(spans.size()) : std::nullopt;
  }

  page.has_more = spans.size() >= wanted;
  spans.resize(std::min(spans.size(), wanted - 1));
  // In the order of the corpus, neighbouring lines share the work of unpacking their text.
  std::vector<std::pair<Span, std::size_t>> shown;
  for (std::size_t i = query.offset; i < spans.size(); ++i)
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

}  // namespace pds
