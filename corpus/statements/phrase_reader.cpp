#include "corpus/statements/phrase_reader.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/lemma_counts.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr Position kLongestNounPhrase = 8;
constexpr Position kLongestAside = 20;

}  // namespace

PhraseReader::PhraseReader(const StoredCorpus& corpus, int threads)
    : corpus_(corpus),
      text_(corpus.tokens()),
      lexicon_(text_.lexicon()),
      words_(corpus.preprocessor().language().function_words()),
      cues_(statement_cues(corpus.preprocessor().language().code())),
      threads_(threads) {}

bool PhraseReader::is_boundary(Position at) const {
  return at >= text_.size() || text_.token(at) == kSentenceStart || text_.token(at) == kSentenceEnd;
}

bool PhraseReader::is_spaced(Position at) const {
  if (is_boundary(at) || is_boundary(at - 1)) return true;
  return corpus_.has_sources() ? !lexicon_.text(token(at).gap).empty()
                               : lemma(at) != "-" && lemma(at - 1) != "-";
}

bool PhraseReader::is_hyphen(std::string_view text) {
  return is_any_of(text, {"-", "‐", "‑"});
}

bool PhraseReader::is_link(Position at) const {
  return !is_spaced(at) && is_hyphen(folded(at)) && !is_spaced(at + 1);
}

bool PhraseReader::is_stop(Position at) const {
  return is_boundary(at) || is_any_of(folded(at), {",", ".", ";", ":", ")", "—", "–"});
}

Span PhraseReader::sentence(Position at) const {
  Position begin = at;
  while (!is_boundary(begin - 1)) --begin;
  while (!is_boundary(at)) ++at;
  return span_between(begin, at);
}

bool PhraseReader::is_quote(Position at) const {
  return !is_boundary(at) && pos(at) == Pos::kPunct &&
         is_any_of(folded(at), {"\"", "'", "“", "”", "„", "‘", "’", "«", "»"});
}

bool PhraseReader::is_article(Position at) const {
  return !is_boundary(at) && pos(at) == Pos::kDet &&
         corpus_.preprocessor().language().contrasts().articles.has(lemma(at));
}

bool PhraseReader::is_participle(Position at) const {
  return !is_boundary(at) && pos(at) == Pos::kVerb &&
         words_.participle_endings.has_end_of(folded(at)) && !words_.light_verbs.has(lemma(at));
}

bool PhraseReader::is_inner(Position at) const {
  if (is_boundary(at)) return false;
  const Pos tag = pos(at);
  if (is_nominal(tag) || is_link(at) || is_link(at - 1) || is_link(at + 1)) return true;
  // "type 2 diabetes"
  if (tag == Pos::kNum) return !is_boundary(at - 1) && is_nominal(pos(at - 1));
  return tag == Pos::kAdj ? !words_.quantifiers.has(lemma(at))
                          : tag == Pos::kPart && words_.possessives.has(lemma(at));
}

bool PhraseReader::may_end(Position at) const {
  if (!is_inner(at) || is_link(at) || is_link(at + 1)) return false;
  return is_nominal(pos(at)) || pos(at) == Pos::kNum ||
         (pos(at) == Pos::kAdj && cues_.adjectives_follow);
}

std::optional<Span> PhraseReader::simple_after(Position at) const {
  while (is_article(at) || is_quote(at)) ++at;
  Position end = is_participle(at) ? at + 1 : at;
  while (is_inner(end)) ++end;
  while (end > at && !may_end(end - 1)) --end;
  const Span phrase = span_between(at, end);
  if (end == at || phrase.length > kLongestNounPhrase || !is_nominal(pos(head(phrase))))
    return std::nullopt;
  return phrase;
}

std::optional<Span> PhraseReader::simple_before(Position end) const {
  if (!may_end(end - 1)) return std::nullopt;
  Position at = end - 1;
  while (is_inner(at - 1)) --at;
  if (is_participle(at - 1) && (is_boundary(at - 2) || is_article(at - 2))) --at;
  const Span phrase = span_between(at, end);
  if (phrase.length > kLongestNounPhrase || !is_nominal(pos(head(phrase)))) return std::nullopt;
  return phrase;
}

Span PhraseReader::with_genitive(Span phrase) const {
  const Position end = end_of(phrase);
  if (is_boundary(end) || !words_.genitives.has(folded(end))) return phrase;
  // "du" is two tokens.
  const bool is_contracted =
      !is_boundary(end + 1) && pos(end + 1) == Pos::kDet && folded(end + 1) == folded(end);
  const auto genitive = simple_after(is_contracted ? end + 2 : end + 1);
  return genitive ? span_between(phrase.start, end_of(*genitive)) : phrase;
}

std::optional<Span> PhraseReader::after(Position at) const {
  const auto phrase = simple_after(at);
  return phrase && cues_.adjectives_follow ? with_genitive(*phrase) : phrase;
}

std::optional<Span> PhraseReader::before(Position end) const {
  if (!is_boundary(end - 1) && folded(end - 1) == ")") {
    Position bracket = end - 1;
    while (!is_boundary(bracket) && folded(bracket) != "(" && end - bracket < kLongestAside)
      --bracket;
    if (is_boundary(bracket) || folded(bracket) != "(") return std::nullopt;
    end = bracket;
  }
  const auto phrase = simple_before(is_quote(end - 1) ? end - 1 : end);
  if (!phrase || !cues_.adjectives_follow) return phrase;
  const Position link = opening(*phrase) - 1;
  if (is_boundary(link) || !words_.genitives.has(folded(link))) return phrase;
  const auto owned = simple_before(link);
  return owned ? span_between(owned->start, end_of(*phrase)) : phrase;
}

Position PhraseReader::opening(Span phrase) const {
  Position at = phrase.start;
  while (is_article(at - 1) || is_quote(at - 1)) --at;
  return at;
}

Position PhraseReader::closing(Span phrase) const {
  const Position end = end_of(phrase) + (is_quote(end_of(phrase)) ? 1 : 0);
  if (is_boundary(end) || folded(end) != "(") return end;
  for (Position at = end; !is_boundary(at) && at - end < kLongestAside; ++at) {
    if (folded(at) == ")") return at + 1;
  }
  return end;
}

bool PhraseReader::is_whole(Span phrase) const {
  return !is_inner(phrase.start - 1) && !is_inner(end_of(phrase));
}

bool PhraseReader::is_everyday(Span phrase) const {
  constexpr double kLeastShare = 2.5e-5;
  return phrase.length == 1 && corpus_.preprocessor().language().general_counts().share(
                                   lemma(phrase.start)) >= kLeastShare;
}

Position PhraseReader::head(Span phrase) const {
  Position head = phrase.start;
  for (Position at = phrase.start; at < end_of(phrase); ++at) {
    const bool is_linked = is_link(at - 1) || is_link(at + 1);
    if (pos(at) == Pos::kAdp && at > phrase.start && !is_linked) break;
    if (!is_nominal(pos(at))) continue;
    head = at;
    if (words_.head_comes_first && !is_link(at + 1)) break;
  }
  return head;
}

std::vector<Span> PhraseReader::cores(Span phrase) const {
  const Position noun = head(phrase);
  std::vector<Span> cores;
  for (Position begin = phrase.start; begin <= noun; ++begin) {
    for (Position end = end_of(phrase); end > noun; --end) {
      const bool is_cut = end < end_of(phrase);
      if ((begin == phrase.start || is_spaced(begin)) &&
          (!is_cut || (is_spaced(end) && may_end(end - 1) && pos(end) != Pos::kNum)))
        cores.push_back(span_between(begin, end));
    }
  }
  std::ranges::stable_sort(cores, std::greater(), &Span::length);
  return cores;
}

std::string PhraseReader::key(Span phrase) const {
  const Position noun = head(phrase);
  std::string key;
  for (Position at = phrase.start; at < end_of(phrase); ++at) {
    if (is_link(at)) continue;
    key.append(key.empty() ? "" : " ")
        .append(at == noun || words_.adjectives_agree ? lemma(at) : folded(at));
  }
  return key;
}

std::string PhraseReader::written(Span phrase) const {
  std::string text;
  for (Position at = phrase.start; at < end_of(phrase); ++at) {
    // The second word of a contraction adds nothing.
    if (at > phrase.start && lexicon_.text(token(at).shown).empty()) continue;
    text.append(at > phrase.start && is_spaced(at) ? " " : "").append(plain_spelling(form(at)));
  }
  return text;
}

void PhraseReader::scan(
    const std::function<std::function<void()>(std::span<const TokenId>, Position)>& read) const {
  constexpr std::uint64_t kSentencesInTask = 2048;
  const std::uint64_t last = text_.sentence_of(text_.size() - 1);
  parallel_in_order(last / kSentencesInTask + 1, threads_, [&](std::size_t task) {
    const Position begin = text_.start_of_sentence(task * kSentencesInTask);
    std::vector<TokenId> tokens(text_.start_of_sentence((task + 1) * kSentencesInTask) - begin);
    text_.read(begin, begin + tokens.size(), tokens.data());
    return read(tokens, begin);
  });
}

}  // namespace pds
