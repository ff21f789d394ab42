#include "corpus/terms/dictionary_form.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "base/text.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"
#include "corpus/store/usual_case.hpp"

namespace pds {
namespace {

constexpr std::size_t kMostSpellingsRead = 100;
/// With fewer of its occurrences in the singular, a term is given in the plural.
constexpr double kLeastBaseShare = 0.1;

/// One occurrence, as a dictionary would give it.
struct CitedSpelling {
  std::string text;
  bool is_cited = true;  ///< Whether its adjectives are in the case that the language cites.
  bool is_base = false;  ///< Whether its head is written as its lemma.
  bool has_own_case = false;
};

class SpellingReader {
 public:
  explicit SpellingReader(const StoredCorpus& corpus)
      : corpus_(corpus),
        text_(corpus.tokens()),
        lexicon_(text_.lexicon()),
        words_(corpus.preprocessor().language().function_words()) {}

  CitedSpelling read(Span span) const {
    const Position head = head_of(span);
    const std::string_view lemma = lexicon_.lemma_text(token(head).lemma);
    CitedSpelling made{.is_base = corpus_.preprocessor().respell(folded(head)) == lemma,
                       .has_own_case = shows_own_case(text_, span)};
    for (Position at = span.start; at < span.start + span.length; ++at) {
      std::string form = spelling_at(at, made.has_own_case);
      // A phrasal verb is given as its lemma, however seldom that is written.
      if (at == head && pos(at) == Pos::kVerb && words_.particles.has(folded(at + 1)) &&
          is_spaced(at + 1))
        form = lemma;
      if (at < head && pos(at) == Pos::kAdj && !words_.citations.empty()) {
        const std::optional<std::string> cited = cite(form, folded(span.start - 1), made.is_base);
        made.is_cited = made.is_cited && cited;
        form = cited.value_or(form);
      }
      if (at > span.start && !form.empty() && is_spaced(at)) made.text += ' ';
      made.text += form;
    }
    return made;
  }

 private:
  const Lexicon::Token& token(Position at) const { return lexicon_.tokens()[text_.token(at)]; }
  Pos pos(Position at) const { return lexicon_.lemma_of(text_.token(at)).pos; }
  std::string_view folded(Position at) const { return lexicon_.text(token(at).folded); }
  bool is_spaced(Position at) const {
    return corpus_.has_sources() ? !lexicon_.text(token(at).gap).empty()
                                 : folded(at) != "-" && folded(at - 1) != "-";
  }

  /// The verb of a phrasal verb, and else a noun before any preposition.
  Position head_of(Span span) const {
    Position head = span.start;
    for (Position at = span.start; at < span.start + span.length; ++at) {
      const bool is_hyphenated = folded(at - 1) == "-" || folded(at + 1) == "-";
      if (pos(at) == Pos::kAdp && at > span.start && !is_hyphenated) break;
      if (!is_nominal(pos(at))) continue;
      head = at;
      if (words_.head_comes_first && folded(at + 1) != "-") break;
    }
    return head;
  }

  /// As it was written, or as its lemma is, where the sentence or a table of spellings demands it.
  std::string spelling_at(Position at, bool has_own_case) const {
    const std::string form =
        corpus_.preprocessor().respell(plain_spelling(lexicon_.text(token(at).form)));
    return has_own_case ? form : in_case_of(to_lower(form), corpus_.usual_form(token(at).lemma));
  }

  std::optional<std::string> cite(const std::string& adjective, std::string_view before,
                                  bool is_base) const {
    for (const auto& [after, ending, cited, needs_base] : words_.citations) {
      if (adjective.ends_with(ending) && (after.empty() || after.has(before)) &&
          (is_base || !needs_base))
        return adjective.substr(0, adjective.size() - ending.size()).append(cited);
    }
    return std::nullopt;
  }

  const StoredCorpus& corpus_;
  const TokenPages& text_;
  const Lexicon& lexicon_;
  const FunctionWords& words_;
};

/// Leaves only those that have the quality, if they are over this share of all.
void prefer(std::vector<CitedSpelling>& spellings, bool CitedSpelling::*quality, double share) {
  const auto count = static_cast<double>(std::ranges::count(spellings, true, quality));
  if (count > share * static_cast<double>(spellings.size()))
    std::erase_if(spellings, [&](const CitedSpelling& one) { return !(one.*quality); });
}

template <class Key>
std::string commonest_by(std::span<const CitedSpelling> spellings, const Key& key) {
  std::map<std::string, int> counts;
  for (const CitedSpelling& one : spellings) ++counts[key(one.text)];
  // Of equals, the last has the fewest capitals.
  return std::max_element(counts.rbegin(), counts.rend(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

}  // namespace

std::string dictionary_form(const StoredCorpus& corpus, std::span<const Span> occurrences) {
  const SpellingReader reader(corpus);
  const std::size_t count = std::min(occurrences.size(), kMostSpellingsRead);
  std::vector<CitedSpelling> spellings;
  for (std::size_t i = 0; i < count; ++i)
    spellings.push_back(reader.read(occurrences[i * occurrences.size() / count]));
  prefer(spellings, &CitedSpelling::is_cited, 0);
  prefer(spellings, &CitedSpelling::is_base, kLeastBaseShare);
  const std::string letters = commonest_by(spellings, to_lower);
  std::erase_if(spellings, [&](const CitedSpelling& one) { return to_lower(one.text) != letters; });
  prefer(spellings, &CitedSpelling::has_own_case, 0);
  return commonest_by(spellings, std::identity());
}

}  // namespace pds
