#include "corpus/store/usual_case.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "base/parallel.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr TextId kInLowerCase = UINT32_MAX;
constexpr TextId kWithCapital = UINT32_MAX - 1;

/// What a form shows, as bits.
enum CaseTrait : std::uint8_t {
  kCapitalFirst = 1,  ///< And no other.
  kAllCapitals = 2,
  kInnerCapital = 4,  ///< Beside a small letter, as in "pH" and "McCain".
  kSmallLetter = 8,
  kProseWord = 16,  ///< One that a headline would give a capital, and that has none.
  kOpener = 32,     ///< A mark after which any word may have a capital.
};

std::uint8_t case_traits(std::string_view form) {
  constexpr int kLettersOfProseWord = 4;
  int capitals = 0;
  int small = 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(form.data());
  for (std::int32_t at = 0, size = static_cast<std::int32_t>(form.size()); at < size;) {
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(bytes, at, size, c);
    capitals += (c < 0x80 ? is_upper(static_cast<char>(c)) : u_isupper(c) != 0) ? 1 : 0;
    small += (c < 0x80 ? is_lower(static_cast<char>(c)) : u_islower(c) != 0) ? 1 : 0;
  }
  if (capitals + small == 0)
    return form.empty() || is_digit(form[0]) || is_any_of(form, {",", "-", "(", "/"}) ? 0 : kOpener;
  const int lower = small > 0 ? kSmallLetter : 0;
  if (capitals == 0) {
    const bool is_long = small >= kLettersOfProseWord && !is_any_of(form, {"with", "from", "into"});
    return lower | (is_long ? kProseWord : 0);
  }
  if (capitals == 1 && u_isupper(static_cast<UChar32>(first_character(form))) != 0)
    return lower | kCapitalFirst;
  return lower | (small == 0 ? kAllCapitals : kInnerCapital);
}

/// Whether a word's case is its own, given the traits of the token before it and of all its
/// sentence.
bool is_own_case(std::uint8_t word, std::uint8_t before, std::uint8_t sentence) {
  if ((word & kAllCapitals) != 0) return (sentence & kSmallLetter) != 0;
  return (word & kCapitalFirst) == 0 || ((before & kOpener) == 0 && (sentence & kProseWord) != 0);
}

std::uint8_t traits_of_token(const Lexicon& lexicon, TokenId token) {
  return token < kFirstWord ? std::uint8_t{kOpener} : case_traits(lexicon.form(token));
}

/// By token: its occurrences whose case is not their own.
std::vector<std::uint32_t> count_borrowed_cases(const TokenPages& text,
                                                std::span<const std::uint8_t> traits, int threads) {
  constexpr std::size_t kSentencesInBlock = 1 << 12;
  constexpr int kMostCounters = 4;
  const int workers = std::min(threads, kMostCounters);
  std::vector counts(workers, std::vector<std::uint32_t>(traits.size()));
  const std::uint64_t sentences = text.size() == 0 ? 0 : text.sentence_of(text.size() - 1) + 1;
  parallel_blocks(sentences, kSentencesInBlock, workers,
                  [&](std::size_t first, std::size_t end, int worker) {
                    const Position begin = text.start_of_sentence(first);
                    std::vector<TokenId> tokens(text.start_of_sentence(end) - begin);
                    text.read(begin, begin + tokens.size(), tokens.data());
                    std::vector<std::size_t> with_capitals;
                    std::uint8_t sentence = 0;
                    for (std::size_t at = 1; at < tokens.size(); ++at) {
                      const std::uint8_t own = traits[tokens[at]];
                      sentence |= own;
                      if ((own & (kCapitalFirst | kAllCapitals)) != 0) with_capitals.push_back(at);
                      if (tokens[at] != kSentenceEnd) continue;
                      for (const std::size_t word : with_capitals) {
                        if (!is_own_case(traits[tokens[word]], traits[tokens[word - 1]], sentence))
                          ++counts[worker][tokens[word]];
                      }
                      with_capitals.clear();
                      sentence = 0;
                    }
                  });
  for (const auto& more : std::span(counts).subspan(1))
    std::ranges::transform(counts[0], more, counts[0].begin(), std::plus());
  return std::move(counts[0]);
}

struct CaseVotes {
  std::uint32_t lower = 0;
  std::uint32_t capital = 0;
  /// For the other ways, of which `form` is the commonest, with `of_form` of them.
  std::uint32_t other = 0;
  std::uint32_t of_form = 0;
  TextId form = 0;
};

}  // namespace

std::vector<TextId> find_usual_cases(const TokenPages& text, int threads) {
  const Lexicon& lexicon = text.lexicon();
  std::vector<std::uint8_t> traits(lexicon.tokens().size());
  parallel_blocks(traits.size(), 1 << 16, threads, [&](std::size_t begin, std::size_t end, int) {
    for (TokenId token = begin; token < end; ++token)
      traits[token] = traits_of_token(lexicon, token);
  });
  const std::vector<std::uint32_t> borrowed = count_borrowed_cases(text, traits, threads);

  std::vector<CaseVotes> votes(lexicon.lemmas().size());
  std::array<std::int64_t, kUniversalTags + 1> lead_of_capitals{};
  for (TokenId id = kFirstWord; id < traits.size(); ++id) {
    const Lexicon::Token& token = lexicon.tokens()[id];
    const std::uint32_t count = token.count - borrowed[id];
    CaseVotes& own = votes[token.lemma];
    std::int64_t& lead = lead_of_capitals[static_cast<std::size_t>(lexicon.lemma_of(id).pos)];
    if ((traits[id] & (kAllCapitals | kInnerCapital)) != 0) {
      own.other += count;
      if (count <= own.of_form) continue;
      own.of_form = count;
      own.form = token.form;
    } else if ((traits[id] & kCapitalFirst) != 0) {
      own.capital += count;
      lead += count;
    } else {
      own.lower += count;
      lead -= count;
    }
  }
  std::vector<TextId> cases(votes.size(), kInLowerCase);
  for (LemmaId id = kFirstWord; id < cases.size(); ++id) {
    const CaseVotes& own = votes[id];
    const Lexicon::Lemma& lemma = lexicon.lemmas()[id];
    if (own.other > std::max(own.lower, own.capital)) {
      cases[id] = own.form;
    } else if (own.lower + own.capital > 0) {
      cases[id] = own.capital > own.lower ? kWithCapital : kInLowerCase;
    } else if (const std::int64_t lead = lead_of_capitals[static_cast<std::size_t>(lemma.pos)];
               lemma.count > 0 && (lead > 0 || (lead == 0 && lemma.pos == Pos::kPropn))) {
      cases[id] = kWithCapital;
    }
  }
  return cases;
}

std::string in_usual_case(const Lexicon& lexicon, LemmaId lemma, TextId usual) {
  return in_case_of(lexicon.lemma_text(lemma), usual < lexicon.texts() ? lexicon.text(usual)
                                               : usual == kWithCapital ? "A"
                                                                       : "");
}

bool shows_own_case(const TokenPages& text, Span span) {
  const auto traits_at = [&](Position at) {
    return traits_of_token(text.lexicon(), text.token(at));
  };
  std::uint8_t sentence = 0;
  for (Position at = span.start; (sentence & kProseWord) == 0 && text.token(at) != kSentenceEnd;
       ++at)
    sentence |= traits_at(at);
  for (Position at = span.start; (sentence & kProseWord) == 0 && text.token(at) != kSentenceStart;
       --at)
    sentence |= traits_at(at);
  return is_own_case(traits_at(span.start), traits_at(span.start - 1), sentence);
}

}  // namespace pds
