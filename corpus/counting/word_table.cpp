#include "corpus/counting/word_table.hpp"

#include <algorithm>
#include <utility>

#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr std::uint32_t kNotAWord = UINT32_MAX;

bool has_letter_or_digit(std::string_view text) {
  if (std::ranges::any_of(text, is_alphanumeric)) return true;
  Skeleton skeleton;
  skeleton.assign(text);
  return std::ranges::any_of(skeleton.text, is_alphanumeric);
}

Role role_of_lemma(std::string_view lemma, Pos pos, const FunctionWords& function_words) {
  switch (pos) {
    case Pos::kNoun:
    case Pos::kPropn:
      return Role::kNoun;
    case Pos::kVerb:
      return function_words.auxiliary_verbs.has(lemma) ? Role::kAuxiliary : Role::kVerb;
    case Pos::kAdj:
      return Role::kAdjective;
    case Pos::kAdv:
      return Role::kAdverb;
    case Pos::kAux:
    case Pos::kPart:
      return Role::kAuxiliary;
    case Pos::kDet:
    case Pos::kNum:
    case Pos::kPron:
      return Role::kDeterminer;
    case Pos::kAdp:
      return Role::kPreposition;
    case Pos::kCconj:
      return Role::kConjunction;
    case Pos::kPunct:
    case Pos::kSym:
      return lemma == "," ? Role::kComma : Role::kPunctuation;
    case Pos::kNone:
      return has_letter_or_digit(lemma) ? Role::kUntagged : Role::kPunctuation;
    default:
      return Role::kOther;
  }
}

}  // namespace

bool starts_with_letter(std::string_view text) {
  if (text.empty() || is_ascii(text[0])) return !text.empty() && is_letter(text[0]);
  Skeleton skeleton;
  skeleton.assign(text);
  return !skeleton.text.empty() && is_letter(skeleton.text[0]);
}

WordTable::WordTable(const StoredCorpus& corpus, const FunctionWords& function_words)
    : pages_(&corpus.tokens()) {
  const Lexicon& lexicon = pages_->lexicon();
  const BigVector<Token> by_lemma = number_lemmas(function_words);
  tokens_.reserve(lexicon.tokens().size());
  for (const Lexicon::Token& token : lexicon.tokens()) {
    Token entry = by_lemma[token.lemma];
    entry.rank = entry.role == Role::kBoundary                    ? UINT32_MAX
                 : starts_with_letter(lexicon.text(token.folded)) ? token.folded
                                                                  : lexicon.texts() + token.folded;
    tokens_.push_back(entry);
  }
  modifiers_follow_ = find_whether_modifiers_follow();
}

BigVector<WordTable::Token> WordTable::number_lemmas(const FunctionWords& function_words) {
  const Lexicon& lexicon = pages_->lexicon();
  const std::span<const Lexicon::Lemma> lemmas = lexicon.lemmas();
  BigVector<Token> entries(lemmas.size());
  // By word: how many readings it has, and then the number of its next one.
  BigVector<std::uint32_t> next_reading;
  word_of_text_.assign(lexicon.texts(), kNotAWord);
  for (LemmaId id = 0; id < lemmas.size(); ++id) {
    std::uint32_t& word = word_of_text_[lemmas[id].text];
    if (word == kNotAWord) {
      word = words_.size();
      words_.push_back({id, 0});
      next_reading.push_back(0);
    }
    if (lemmas[id].count > lemmas[words_[word].lemma].count) words_[word].lemma = id;
    words_[word].count += lemmas[id].count;
    ++next_reading[word];
    entries[id].word = word;
  }
  std::uint32_t before = 0;
  for (std::uint32_t& next : next_reading) before += std::exchange(next, before);

  readings_.resize(lemmas.size());
  for (LemmaId id = 0; id < lemmas.size(); ++id) {
    Token& entry = entries[id];
    entry.reading = next_reading[entry.word]++;
    readings_[entry.reading] = {id, entry.word};
    entry.role = id == kSentenceStart || id == kSentenceEnd
                     ? Role::kBoundary
                     : role_of_lemma(lexicon.lemma_text(id), lemmas[id].pos, function_words);
    entry.preposition = kNoPreposition;
    if (entry.role == Role::kPreposition && prepositions_.size() < kNoPreposition &&
        is_shown(entry.word)) {
      entry.preposition = prepositions_.size();
      prepositions_.push_back(entry.word);
    }
  }
  return entries;
}

bool WordTable::find_whether_modifiers_follow() const {
  constexpr std::uint64_t kStretches = 64;
  constexpr std::uint64_t kLongestStretch = 2048;
  const std::uint64_t gap = pages_->size() / kStretches + 1;
  std::int64_t more_after = 0;
  for (std::uint64_t start = 1; start < pages_->size(); start += gap) {
    const std::uint64_t end = std::min(pages_->size(), start + std::min(gap, kLongestStretch));
    for (Position position = start; position < end; ++position) {
      const std::pair roles(at(position - 1).role, at(position).role);
      if (roles == std::pair(Role::kNoun, Role::kAdjective)) ++more_after;
      if (roles == std::pair(Role::kAdjective, Role::kNoun)) --more_after;
    }
  }
  return more_after > 0;
}

std::optional<std::uint32_t> WordTable::find(std::string_view lemma) const {
  const std::optional<TextId> id = pages_->lexicon().find_text(lemma);
  if (!id || word_of_text_[*id] == kNotAWord) return std::nullopt;
  return word_of_text_[*id];
}

bool WordTable::is_shown(std::uint32_t word) const {
  return words_[word].lemma >= kFirstWord && text(word) != kRareLemma &&
         has_letter_or_digit(text(word));
}

}  // namespace pds
