#include "corpus/search/token_tests.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

RE2::Options expression_options(bool ignores_case) {
  RE2::Options options;
  options.set_log_errors(false);
  options.set_case_sensitive(!ignores_case);
  options.set_never_capture(true);
  return options;
}

void require_sound(const RE2& expression) {
  if (!expression.ok()) throw UsageError("this is no regular expression: {}", expression.error());
}

bool matches_whole(std::string_view text, const RE2& expression) {
  return RE2::FullMatch({text.data(), text.size()}, expression);
}

std::uint32_t bit_of(Pos pos) {
  return 1U << static_cast<int>(pos);
}

/// As bits.
std::uint32_t tags_matching(std::string_view expression, bool ignores_case) {
  const RE2 compiled(std::string(expression), expression_options(ignores_case));
  require_sound(compiled);
  std::uint32_t tags = 0;
  std::vector<std::string_view> names;
  for (int tag = 0; tag <= kUniversalTags; ++tag) {
    const auto pos = static_cast<Pos>(tag);
    if (matches_whole(pos_name(pos), compiled)) tags |= bit_of(pos);
    if (pos != Pos::kNone) names.push_back(pos_name(pos));
  }
  if (tags == 0) throw UsageError("this fits no tag; the tags are {}", fmt::join(names, ", "));
  return tags;
}

}  // namespace

template <class Test>
IdSet TokenTests::lemmas_where(const Test& test) const {
  const std::span<const Lexicon::Lemma> lemmas = lexicon_.lemmas();
  return IdSet::of(lemmas.size(), 0, lemmas.size(), runtime_.threads,
                   [&](std::size_t id, int /*worker*/) { return test(lemmas[id]); });
}

IdSet TokenTests::of_lemmas(const IdSet& lemmas) const {
  return where([&](const Lexicon::Token& token) { return lemmas.has(token.lemma); });
}

IdSet TokenTests::tagged(Pos pos) const {
  return of_lemmas(lemmas_where([&](const Lexicon::Lemma& lemma) { return lemma.pos == pos; }));
}

IdSet TokenTests::lemmas_of_word(std::string_view word) const {
  // The tags that each lemma is wanted with, as bits.
  std::map<TextId, std::uint32_t> wanted;
  IdSet texts(lexicon_.texts());
  const auto want = [&](std::string_view lemma, std::uint32_t tags) {
    const std::optional<TextId> text = lexicon_.find_text(lemma);
    if (!text) return;
    wanted[*text] |= tags;
    texts.add(*text);
  };
  // A tagger takes a noun with a capital for a name, and leaves its ending on.
  std::map<TextId, std::vector<std::string>> as_name;
  for (const std::string& token : preprocessor().readings(word)) {
    const auto [lemma, pos] = split_token(token);
    want(lemma, bit_of(pos));
    const std::optional<TextId> text = lexicon_.find_text(lemma);
    if (pos != Pos::kNoun || !text) continue;
    as_name[*text] = preprocessor().language().forms_of(lemma, pos);
    as_name[*text].emplace_back(lemma);
    for (const std::string& form : as_name[*text]) want(form, 0);
  }
  const IdSet spelled =
      lemmas_where([&](const Lexicon::Lemma& lemma) { return texts.has(lemma.text); });

  // But "Williams" is no plural, and "News" is not of "new": the noun must be one of this corpus.
  constexpr std::uint64_t kMostUsesForOneAsNoun = 20;
  std::map<TextId, std::uint64_t> uses;
  std::map<TextId, std::uint64_t> uses_as_noun;
  spelled.for_each([&](LemmaId id) {
    const Lexicon::Lemma& lemma = lexicon_.lemmas()[id];
    uses[lemma.text] += lemma.count;
    if (lemma.pos == Pos::kNoun) uses_as_noun[lemma.text] = lemma.count;
  });
  for (const auto& [text, count] : uses_as_noun) {
    if (count * kMostUsesForOneAsNoun < uses[text]) continue;
    for (const std::string& form : as_name[text]) want(form, bit_of(Pos::kPropn));
  }
  IdSet found(lexicon_.lemmas().size());
  spelled.for_each([&](LemmaId id) {
    const Lexicon::Lemma& lemma = lexicon_.lemmas()[id];
    if ((wanted[lemma.text] & bit_of(lemma.pos)) != 0) found.add(id);
  });
  return found;
}

IdSet TokenTests::any_form_of(std::string_view word) const {
  const IdSet lemmas = lemmas_of_word(word);
  const TextId folded =
      lexicon_.find_text(make_token(preprocessor().language().fold(word), Pos::kNone))
          .value_or(lexicon_.texts());
  return where([&](const Lexicon::Token& token) {
    return token.folded == folded || lemmas.has(token.lemma);
  });
}

IdSet TokenTests::texts_matching(std::string_view expression, bool ignores_case) const {
  Progress(runtime_, "reading the pattern", 0).advance();
  // One for each thread, as they would wait for each other in a shared one.
  std::deque<RE2> compiled;
  for (int worker = 0; worker < runtime_.threads; ++worker)
    compiled.emplace_back(std::string(expression), expression_options(ignores_case));
  require_sound(compiled.front());
  constexpr int kBoundBytes = 16;
  std::string lowest;
  std::string highest;
  const bool is_bounded = compiled.front().PossibleMatchRange(&lowest, &highest, kBoundBytes);
  const std::size_t first = is_bounded ? lexicon_.lower_bound(lowest) : 0;
  const std::size_t end = is_bounded ? lexicon_.lower_bound(highest + '\0') : lexicon_.texts();
  return IdSet::of(lexicon_.texts(), first, std::max(first, end), runtime_.threads,
                   [&](std::size_t id, int worker) {
                     return matches_whole(lexicon_.text(id), compiled[worker]);
                   });
}

IdSet TokenTests::fitting(std::string_view wildcard) const {
  const std::string folded = make_token(preprocessor().language().fold(wildcard), Pos::kNone);
  std::vector<std::string> literals;
  for (const std::string_view literal : split(folded, '*'))
    literals.push_back(RE2::QuoteMeta(std::string(literal)));
  const IdSet texts = texts_matching(fmt::format("{}", fmt::join(literals, ".*")), false);
  return where([&](const Lexicon::Token& token) { return texts.has(token.folded); });
}

IdSet TokenTests::matching(Attribute attribute, std::string_view expression,
                           bool ignores_case) const {
  if (attribute == Attribute::kPos) {
    const std::uint32_t tags = tags_matching(expression, ignores_case);
    return of_lemmas(
        lemmas_where([&](const Lexicon::Lemma& lemma) { return (tags & bit_of(lemma.pos)) != 0; }));
  }
  const IdSet texts = texts_matching(expression, ignores_case);
  if (attribute == Attribute::kWord)
    return where([&](const Lexicon::Token& token) { return texts.has(token.form); });
  const IdSet lemmas =
      lemmas_where([&](const Lexicon::Lemma& lemma) { return texts.has(lemma.text); });
  // Lemmas are stored in lower case, but shown as "Mexico" and "DNA".
  if (!ignores_case && lemmas.count() == 0 && to_lower(expression) != expression)
    return matching(attribute, expression, true);
  return of_lemmas(lemmas);
}

}  // namespace pds
