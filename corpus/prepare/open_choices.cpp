#include "corpus/prepare/open_choices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "corpus/preprocessor.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

std::uint64_t count_in(const Vocabulary& vocabulary, std::string_view token) {
  const auto id = vocabulary.find(token);
  return id ? vocabulary.count(*id) : 0;
}

/// The alternative that the corpus has most often in forms that leave no doubt: "routing" is
/// "route" where "routes" occurs, and "rout" where "routs" does. The first wins a tie.
std::string_view best_attested(std::string_view form, std::span<const std::string_view> tokens,
                               const Vocabulary& sure, const Language& language) {
  const bool is_plural = language.function_words().plural_endings.has_end_of(form);
  const auto evidence = [&](std::string_view token) {
    // A new word is often known as a noun or a name first: "skyped" from "Skype".
    const auto [lemma, pos] = split_token(token);
    const bool may_be_name = lemma != form && (pos == Pos::kVerb || is_plural);
    const std::uint64_t as_name = may_be_name ? count_in(sure, make_token(lemma, Pos::kPropn)) : 0;
    return std::pair(count_in(sure, token),
                     count_in(sure, make_token(lemma, Pos::kNoun)) + as_name);
  };
  return *std::ranges::max_element(tokens, {}, evidence);
}

/// The tokens of the open forms, which `words` then point into. A query could not work any of them
/// out alone, so all are recorded.
std::vector<std::string> settle_forms(std::span<SpelledToken> words, const Language& language,
                                      Vocabulary& forms, const Runtime& runtime) {
  std::vector<TaggedForm> tagged;
  std::vector<SpelledToken*> open;
  for (SpelledToken& word : words) {
    if (!word.token.starts_with('\t')) continue;
    const auto [tab_and_particle, pos] = split_token(word.token);
    tagged.push_back({word.spelling, pos, tab_and_particle.substr(1), word.count});
    open.push_back(&word);
  }
  std::vector<std::string> tokens = language.tokens_in_corpus(tagged, runtime);
  for (std::size_t at = 0; at < open.size(); ++at) {
    open[at]->token = tokens[at];
    if (!tagged[at].particle.empty()) continue;
    forms.add(make_token(language.fold(tagged[at].form), Pos::kNone) + '\t' + tokens[at],
              open[at]->count);
  }
  return tokens;
}

/// By provisional id. An open hyphen has no token, and an open form stays open.
std::vector<SpelledToken> settle_lemmas(const Vocabulary& provisional,
                                        std::span<const std::uint32_t> counts,
                                        const Language& language, Vocabulary& forms) {
  std::vector<SpelledToken> words(provisional.size());
  std::vector<WordId> open;
  Vocabulary sure;
  for (WordId id = 0; id < provisional.size(); ++id) {
    const std::string_view token = provisional.token(id);
    if (token.starts_with('\n')) continue;
    const std::size_t tab = token.find('\t');
    words[id] = {tab == std::string_view::npos ? "" : token.substr(0, tab), token.substr(tab + 1),
                 counts[id]};
    if (words[id].token.starts_with('\t')) continue;
    if (words[id].token.find('\t') == std::string_view::npos) {
      sure.add(words[id].token, counts[id]);
    } else {
      open.push_back(id);
    }
  }
  for (const WordId id : open) {
    const std::string form = make_token(words[id].spelling, Pos::kNone);
    const std::vector<std::string_view> tokens = split(words[id].token, '\t');
    words[id].token = best_attested(form, tokens, sure, language);
    if (words[id].token != tokens.front())
      forms.add((form + '\t').append(words[id].token), counts[id]);
  }
  return words;
}

/// How often the corpus has the word elsewhere, under any tag.
double uses_of(const Vocabulary& vocabulary, std::string_view lemma) {
  std::uint64_t uses = 0;
  for (int tag = 0; tag <= kUniversalTags; ++tag)
    uses += count_in(vocabulary, make_token(lemma, static_cast<Pos>(tag)));
  return static_cast<double>(uses);
}

struct OpenHyphen {
  WordId id;
  std::string_view key;
  Presumed presumed;
  std::vector<WordId> ids;  ///< The joined word, then the parts.
};

std::vector<OpenHyphen> open_hyphens_in(const Vocabulary& provisional) {
  std::vector<OpenHyphen> hyphens;
  for (WordId id = 0; id < provisional.size(); ++id) {
    if (!provisional.token(id).starts_with('\n')) continue;
    const std::vector<std::string_view> fields = split(provisional.token(id), '\n');
    hyphens.push_back({id, fields[1], static_cast<Presumed>(fields[2][0] - '0'), {}});
    for (const std::string_view number : split_words(fields[3]))
      hyphens.back().ids.push_back(parse_number<WordId>(number).value_or(0));
  }
  return hyphens;
}

/// By key. One key may have had several tags, and is joined everywhere or nowhere, as queries
/// expect.
std::map<std::string_view, bool> choose_joins(std::span<const OpenHyphen> hyphens,
                                              std::span<const std::uint32_t> counts,
                                              const SettledTokens& settled) {
  const Vocabulary& vocabulary = settled.vocabulary;
  const auto uses = [&](WordId id) {
    return uses_of(vocabulary, vocabulary.lemma(settled.ids[id]));
  };
  const double tokens = std::accumulate(counts.begin(), counts.end(), 0.0);
  std::map<std::string_view, bool> joins;
  std::uint64_t at_line_ends = 0;
  std::uint64_t inside_words = 0;
  for (const auto& [id, key, presumed, ids] : hyphens) {
    std::string form(key);
    std::erase_if(form, [](char byte) { return byte == '-' || byte == ' '; });
    // Where the parts are presumed apart, the word must also be commoner than they would be in a
    // row by chance: "to me" is not "tome".
    const bool is_doubted = presumed == Presumed::kApart;
    const double by_chance = is_doubted ? uses(ids[1]) * uses(ids.back()) / tokens : 0;
    const bool is_attested = std::max(uses_of(vocabulary, form), uses(ids[0])) > by_chance;
    joins[key] |= is_attested;
    at_line_ends += is_doubted ? 0 : counts[id];
    inside_words += !is_doubted && is_attested ? counts[id] : 0;
  }
  constexpr std::uint64_t kFewestCases = 10;
  const bool most_are = inside_words >= kFewestCases && 2 * inside_words > at_line_ends;
  for (const auto& [id, key, presumed, ids] : hyphens) {
    if (presumed == Presumed::kOneWord || (presumed == Presumed::kAsMostAre && most_are))
      joins[key] |= uses(ids[1]) == 0 || uses(ids.back()) == 0;
  }
  return joins;
}

void settle_hyphens(const Vocabulary& provisional, std::span<const std::uint32_t> counts,
                    SettledTokens& settled, Vocabulary& forms) {
  Vocabulary& vocabulary = settled.vocabulary;
  std::vector<OpenHyphen> hyphens = open_hyphens_in(provisional);
  std::map<std::string_view, bool> joins = choose_joins(hyphens, counts, settled);
  for (auto& [id, key, presumed, ids] : hyphens) {
    if (joins[key]) {
      ids.resize(1);
      forms.add((std::string(key) + '\t').append(vocabulary.token(settled.ids[ids[0]])),
                counts[id]);
    } else {
      ids.erase(ids.begin());
    }
    for (const WordId part : ids) vocabulary.add(vocabulary.token(settled.ids[part]), counts[id]);
    settled.ids[id] = settled.ids[ids[0]];
    if (ids.size() > 1) settled.expansions[id] = std::move(ids);
  }
}

}  // namespace

std::string open_word(std::string_view form, std::span<const std::string> tokens,
                      bool merge_names) {
  const bool keeps_spelling = merge_names && is_nominal(split_token(tokens.front()).pos);
  if (tokens.size() == 1 && !keeps_spelling) return tokens.front();
  std::string open = plain_spelling(form);
  for (const std::string& token : tokens) open.append("\t").append(token);
  return open;
}

std::string open_form(const TaggedForm& word) {
  // Not its plain spelling, which has no Turkish "İ".
  std::string open(word.form);
  std::erase(open, '\n');
  return open.append("\t\t").append(word.particle).append("/").append(pos_name(word.pos));
}

std::string open_hyphen(std::string_view key, Presumed presumed, WordId joined,
                        std::span<const WordId> apart) {
  std::string open = fmt::format("\n{}\n{}\n{}", key, static_cast<int>(presumed), joined);
  for (const WordId id : apart) open.append(" ").append(std::to_string(id));
  return open;
}

void renumber_open_hyphen(std::string& token, std::span<const WordId> new_ids) {
  if (!token.starts_with('\n')) return;
  const std::size_t start = token.rfind('\n') + 1;
  std::vector<WordId> ids;
  for (const std::string_view number : split_words(std::string_view(token).substr(start)))
    ids.push_back(new_ids[parse_number<WordId>(number).value_or(0)]);
  token.replace(start, std::string::npos, fmt::format("{}", fmt::join(ids, " ")));
}

SettledTokens settle_choices(const Vocabulary& provisional, std::span<const std::uint32_t> counts,
                             const Language& language, bool merge_names, Vocabulary& forms,
                             const Runtime& runtime) {
  std::vector<SpelledToken> words = settle_lemmas(provisional, counts, language, forms);
  [[maybe_unused]] const std::vector<std::string> tokens =
      settle_forms(words, language, forms, runtime);
  const std::map<std::size_t, std::string> retagged =
      merge_names ? language.merge_names(words) : std::map<std::size_t, std::string>();
  SettledTokens settled;
  settled.ids.resize(words.size());
  for (WordId id = 0; id < words.size(); ++id) {
    std::string_view token = words[id].token;
    if (const auto found = retagged.find(id); found != retagged.end()) {
      forms.add(retagging_key(plain_spelling(words[id].spelling), split_token(token).pos) + '\t' +
                    found->second,
                words[id].count);
      token = found->second;
    }
    if (!token.empty()) settled.ids[id] = settled.vocabulary.add(token, words[id].count);
  }
  settle_hyphens(provisional, counts, settled, forms);
  return settled;
}

}  // namespace pds
