#include "corpus/terms/patterns.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr std::size_t kMostUnits = 5;
constexpr std::size_t kPairsAhead = 24;
constexpr std::size_t kMostHyphenatedTokens = 9;
/// In untagged text, a link is among so many commonest words, and has at most so many letters.
constexpr WordId kCommonestWords = 100;
constexpr std::size_t kLettersOfLink = 3;

bool has_letter(std::string_view word) {
  if (std::ranges::any_of(word, is_letter)) return true;
  Skeleton skeleton;
  skeleton.assign(word);
  return std::ranges::any_of(skeleton.text, is_letter);
}

/// A sum over its bytes, in which spaces and hyphens count for nothing, as they do in a key.
std::uint32_t letter_sum(std::string_view word) {
  static constexpr auto kOfByte = [] {
    std::array<std::uint32_t, 256> values{};
    for (std::size_t byte = ' ' + 1; byte < values.size(); ++byte)
      values[byte] = byte == '-' || byte == '_' ? 0 : static_cast<std::uint32_t>(mix_bits(byte));
    return values;
  }();
  std::uint32_t sum = 0;
  for (const char byte : word) sum += kOfByte[static_cast<unsigned char>(byte)];
  return sum;
}

void count_up_to(std::uint8_t most, std::uint8_t& count) {
  const std::atomic_ref shared(count);
  for (std::uint8_t seen = shared.load(std::memory_order_relaxed);
       seen < most && !shared.compare_exchange_weak(seen, seen + 1, std::memory_order_relaxed);) {
  }
}

}  // namespace

TermPatterns::TermPatterns(const Corpus& corpus, std::uint64_t least, int threads)
    : words_(corpus.language().function_words()),
      least_pairs_(std::min<std::uint64_t>(least / 10, UINT8_MAX)) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  const bool is_tagged = is_mostly_tagged(vocabulary);
  for (WordId word = 0; word < vocabulary.size(); ++word) {
    const bool is_foreign = is_tagged && vocabulary.pos(word) == Pos::kNone;
    roles_.push_back(is_foreign ? Role::kNone : role_of(vocabulary, word));
  }
  const auto tokens = corpus.tokens();
  pairs_.assign(least_pairs_ > 1 ? std::bit_ceil(tokens.size() / 2) : 1, 0);
  std::atomic<std::int64_t> lead_of_following = 0;
  parallel_blocks(
      tokens.size() - 1, 1 << 18, threads, [&](std::size_t begin, std::size_t end, int) {
        std::int64_t lead = 0;
        std::vector<std::size_t> places(end - begin + kPairsAhead);
        for (std::size_t at = begin; at < end; ++at) {
          const Role first = roles_[tokens[at]];
          const Role second = roles_[tokens[at + 1]];
          lead += 2 * static_cast<int>((first == Role::kNoun) & (second == Role::kAdjective)) -
                  static_cast<int>((first == Role::kAdjective) & (second == Role::kNoun));
          places[at - begin] = place_of(tokens[at], tokens[at + 1]);
        }
        for (std::size_t i = 0; i < end - begin; ++i) {
          __builtin_prefetch(&pairs_[places[i + kPairsAhead]]);
          count_up_to(least_pairs_, pairs_[places[i]]);
        }
        lead_of_following += lead;
      });
  adjectives_follow_ = lead_of_following > 0;
}

std::size_t TermPatterns::place_of(WordId first, WordId second) const {
  return mix_bits(std::uint64_t{first} << 32 | second) & (pairs_.size() - 1);
}

TermPatterns::Role TermPatterns::role_of(const Vocabulary& vocabulary, WordId word) const {
  const auto [lemma, pos] = split_token(vocabulary.token(word));
  if (!vocabulary.is_word(word) || !has_letter(lemma)) return Role::kNone;
  switch (pos) {
    case Pos::kNoun:
    case Pos::kPropn:
      return Role::kNoun;
    case Pos::kAdj:
      return words_.quantifiers.has(lemma) ? Role::kNone : Role::kAdjective;
    case Pos::kVerb:
      return words_.light_verbs.has(lemma) ? Role::kNone : Role::kParticiple;
    case Pos::kAdp:
      return Role::kPreposition;
    case Pos::kDet:
      return (words_.articles.empty() ? !words_.pointers.has(lemma) : words_.articles.has(lemma))
                 ? Role::kArticle
                 : Role::kNone;
    case Pos::kPart:
      return words_.possessives.has(lemma) ? Role::kPossessive : Role::kNone;
    case Pos::kNone:
      return word < kCommonestWords && display_width(lemma) <= kLettersOfLink ? Role::kPreposition
                                                                              : Role::kNoun;
    default:
      return Role::kNone;
  }
}

void TermPatterns::find_units(std::span<const SentenceWord> sentence,
                              std::vector<Unit>& units) const {
  units.clear();
  const auto can_be_hyphenated = [&](std::size_t i) {
    return sentence[i].pos != Pos::kPunct && sentence[i].id >= kFirstWord &&
           sentence[i].form != kRareLemma;
  };
  for (std::size_t begin = 1, end = 2; end < sentence.size(); begin = end++) {
    while (sentence[end].glued && sentence[end].form == "-" && sentence[end + 1].glued &&
           can_be_hyphenated(end - 1) && can_be_hyphenated(end + 1)) {
      end += 2;
    }
    const SentenceWord& last = sentence[end - 1];
    Role role = roles_[last.id];
    if (end - begin > 1 && role != Role::kNoun) {
      role = has_letter(last.form) || has_letter(sentence[begin].form) ? Role::kAdjective
                                                                       : Role::kNone;
    } else if (role == Role::kParticiple && !words_.participle_endings.has_end_of(last.form)) {
      role = Role::kNone;
    }
    units.push_back({begin, end, end - begin > kMostHyphenatedTokens ? Role::kNone : role});
  }
}

bool TermPatterns::agrees(const SentenceWord& word) const {
  return words_.adjectives_agree && word.lemma != kRareLemma &&
         (word.pos == Pos::kAdj || word.pos == Pos::kPropn);
}

Proposal TermPatterns::proposal_of(std::span<const SentenceWord> sentence, std::size_t begin,
                                   std::size_t end, std::size_t head, Pos pos) const {
  Proposal made{begin, end, sentence[begin].pos == Pos::kNone ? Pos::kNone : pos, 0};
  if (head >= begin) made.head = head - begin;
  for (std::size_t i = begin; i < end; ++i) {
    const SentenceWord& word = sentence[i];
    const bool as_lemma = i == head ? word.lemma != kRareLemma : agrees(word);
    made.mark += letter_sum(as_lemma ? word.lemma : word.form);
  }
  return made;
}

PhraseSpelling TermPatterns::spell(std::span<const SentenceWord> words,
                                   const Proposal& proposal) const {
  const std::size_t head = proposal.head;
  PhraseSpelling made;
  // The head's lemma would not agree with the adjectives or the names around it.
  made.is_declined = head < words.size() && words[head].form != words[head].lemma &&
                     ((head > 0 && agrees(words[head - 1])) ||
                      (head + 1 < words.size() && agrees(words[head + 1])));
  for (std::size_t i = 0; i < words.size(); ++i) {
    const SentenceWord& word = words[i];
    const std::string_view shown = i == head && word.lemma != kRareLemma ? word.lemma : word.form;
    if (i > 0 && !word.glued) {
      made.label += ' ';
      made.key += ' ';
    }
    made.label += made.is_declined ? word.form : shown;
    made.key += agrees(word) ? word.lemma : shown;
  }
  if (std::ranges::any_of(made.key, [](char byte) { return byte == '-' || byte == '_'; }))
    made.key = phrase_key(made.key);
  return made;
}

void TermPatterns::propose_from(std::span<const Unit> units, std::span<const SentenceWord> sentence,
                                std::vector<Proposal>& found) const {
  const std::size_t begin = units[0].begin;
  std::size_t head = 0;
  bool is_linked = false;
  // Whether the words so far are a noun phrase.
  bool is_whole = false;
  for (std::size_t i = 0; i < std::min(units.size(), kMostUnits); ++i) {
    const auto [first, end, role] = units[i];
    if (i > 0 && pairs_[place_of(sentence[first - 1].id, sentence[first].id)] < least_pairs_)
      return;
    const bool after_preposition = i > 0 && units[i - 1].role == Role::kPreposition;
    const bool starts_genitive =
        is_whole && !is_linked &&
        (role == Role::kArticle ? words_.genitive_articles.has(sentence[first].form)
                                : role == Role::kAdjective && words_.has_bare_genitives);
    const bool fits =
        role == Role::kNoun || starts_genitive ||
        (role == Role::kAdjective && (!is_whole || adjectives_follow_ || end - first > 1)) ||
        (role == Role::kParticiple && i == 0) ||
        (role == Role::kPreposition && is_whole && !is_linked) ||
        (role == Role::kArticle && after_preposition) ||
        (role == Role::kPossessive && is_whole && sentence[first - 1].pos == Pos::kPropn);
    if (!fits) return;
    is_linked |= role == Role::kPreposition || starts_genitive;
    if (role == Role::kNoun && !is_linked &&
        (head == 0 || !(adjectives_follow_ || words_.head_comes_first)))
      head = end - 1;
    is_whole = role == Role::kNoun || (role == Role::kAdjective && is_whole && adjectives_follow_);
    if (i == 0 && end - first > 1) {
      // "long-term" is an adjective where a noun follows it.
      const bool is_noun = is_whole && !is_nominal(sentence[end].pos);
      found.push_back(proposal_of(sentence, begin, end, is_noun ? head : 0,
                                  is_noun ? sentence[head].pos : Pos::kAdj));
    } else if (i > 0 && is_whole) {
      found.push_back(proposal_of(sentence, begin, end, head, sentence[head].pos));
    }
  }
}

void TermPatterns::operator()(std::span<const SentenceWord> sentence,
                              std::vector<Proposal>& found) const {
  for (std::size_t i = 1; i < sentence.size(); ++i) {
    if (roles_[sentence[i - 1].id] != Role::kNone)
      __builtin_prefetch(&pairs_[place_of(sentence[i - 1].id, sentence[i].id)]);
  }
  thread_local std::vector<Unit> room;
  find_units(sentence, room);
  const std::span<const Unit> units = room;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto [begin, end, role] = units[i];
    if (role == Role::kNoun || role == Role::kAdjective || role == Role::kParticiple)
      propose_from(units.subspan(i), sentence, found);
    if (sentence[begin].pos == Pos::kVerb && end - begin == 1 &&
        words_.particles.has(sentence[end].form) && sentence[end + 1].form != "-" &&
        !words_.genitives.has(sentence[end + 1].form) && sentence[begin].lemma != kRareLemma &&
        !words_.copulas.has(sentence[begin].lemma)) {
      found.push_back(proposal_of(sentence, begin, end + 1, begin, Pos::kVerb));
    }
  }
}

}  // namespace pds
