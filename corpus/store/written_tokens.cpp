#include "corpus/store/written_tokens.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/parallel.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/preprocessor.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// Stands for the form of a word whose place is unknown, until its lemma is known.
constexpr std::string_view kFormOfLemma = "\x01";

/// Numbers the strings as they come, and then in the order of their bytes.
class TextTable {
 public:
  /// The texts must outlive this.
  explicit TextTable(std::size_t most) : ids_(most) {}

  TextId add(std::string_view text) {
    return ids_.find_or_add(text, [&] {
      texts_.push_back(text);
      return static_cast<TextId>(texts_.size() - 1);
    });
  }
  std::span<const std::string_view> texts() const { return texts_; }

  /// Sorts the texts, and gives the new id of each old one.
  std::vector<TextId> sort() {
    // Most are told apart by their first bytes, without a look at the text.
    std::vector<std::pair<std::uint64_t, TextId>> order(texts_.size());
    for (TextId id = 0; id < texts_.size(); ++id) {
      std::uint64_t start = 0;
      texts_[id].copy(reinterpret_cast<char*>(&start), sizeof(start));
      order[id] = {__builtin_bswap64(start), id};
    }
    std::ranges::sort(order, [&](const auto& a, const auto& b) {
      return a.first != b.first ? a.first < b.first : texts_[a.second] < texts_[b.second];
    });
    std::vector<TextId> new_ids(order.size());
    std::vector<std::string_view> sorted(order.size());
    for (TextId id = 0; id < order.size(); ++id) {
      new_ids[order[id].second] = id;
      sorted[id] = texts_[order[id].second];
    }
    texts_ = std::move(sorted);
    return new_ids;
  }

 private:
  StringMap<std::string_view, TextId> ids_;
  std::vector<std::string_view> texts_;
};

/// Empty where that is the text itself.
std::vector<std::string> folded_texts(std::span<const std::string_view> texts,
                                      const Language& language, int threads) {
  std::vector<std::string> folded(texts.size());
  parallel_blocks(texts.size(), 1 << 14, threads, [&](std::size_t begin, std::size_t end, int) {
    for (std::size_t id = begin; id < end; ++id) {
      std::string text = make_token(language.fold(texts[id]), Pos::kNone);
      if (text != texts[id]) folded[id] = std::move(text);
    }
  });
  return folded;
}

/// Joins equal tokens, and puts the symbols first and then the commonest.
std::vector<Lexicon::Token> numbered(std::vector<Lexicon::Token> tokens,
                                     std::vector<TokenId>& ids) {
  struct Placed {
    Lexicon::Token token;
    std::uint32_t place;
  };
  const auto identity = [](const Placed& one) {
    return std::tie(one.token.lemma, one.token.form, one.token.shown, one.token.gap);
  };
  std::vector<Placed> given;
  given.reserve(tokens.size());
  for (std::uint32_t i = kFirstWord; i < tokens.size(); ++i) {
    if (tokens[i].count > 0) given.push_back({tokens[i], i});
  }
  ids.assign(tokens.size(), kUnknownWord);
  tokens.resize(kFirstWord);
  std::ranges::sort(given, {}, identity);
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (i > 0 && identity(given[i]) == identity(given[i - 1])) {
      tokens.back().count += given[i].token.count;
    } else {
      tokens.push_back(given[i].token);
    }
    ids[given[i].place] = tokens.size() - 1;
  }
  given = {};

  std::vector<std::uint64_t> order(tokens.size());
  for (std::uint32_t i = 0; i < tokens.size(); ++i)
    order[i] = std::uint64_t{i < kFirstWord ? 0 : ~tokens[i].count} << 32 | i;
  std::ranges::sort(order);
  std::vector<Lexicon::Token> sorted(tokens.size());
  std::vector<TokenId> ranks(tokens.size());
  for (TokenId rank = 0; rank < order.size(); ++rank) {
    const auto old = static_cast<std::uint32_t>(order[rank]);
    sorted[rank] = tokens[old];
    ranks[old] = rank;
  }
  for (TokenId& id : ids) id = ranks[id];
  std::iota(ids.begin(), ids.begin() + kFirstWord, 0);
  return sorted;
}

}  // namespace

void WrittenToken::append_key(std::string& key) const {
  key.append(reinterpret_cast<const char*>(&word), sizeof(word));
  const std::size_t start = key.size();
  key.append(gap).append(1, '\0').append(shown);
  if (form != shown || form.empty()) key.append(1, '\0').append(form);
  std::replace_if(
      key.begin() + static_cast<std::ptrdiff_t>(start), key.end(),
      [](char byte) { return byte == '\n' || byte == '\v'; }, ' ');
}

WrittenToken WrittenToken::from_key(const Vocabulary& keys, WordId id) {
  std::string_view key = keys.token(id);
  if (id < kFirstWord) return {id, " ", key, key};
  WrittenToken token{};
  std::memcpy(&token.word, key.data(), sizeof(token.word));
  key.remove_prefix(sizeof(token.word));
  token.gap = key.substr(0, key.find('\0'));
  key.remove_prefix(token.gap.size() + 1);
  token.shown = key.substr(0, key.find('\0'));
  token.form = token.shown.size() == key.size() ? key : key.substr(token.shown.size() + 1);
  return token;
}

void WrittenToken::renumber_key(std::string& key, std::span<const WordId> new_ids) {
  WordId word = 0;
  std::memcpy(&word, key.data(), sizeof(word));
  std::memcpy(key.data(), &new_ids[word], sizeof(word));
}

void WrittenTokenCoder::encode(std::string_view sentence, std::span<const std::string_view> places,
                               std::span<const std::string> forms, std::span<WordId> ids) {
  if (cache_.room() < ids.size()) cache_.clear();
  sentence_keys_.clear();
  key_ends_.assign(1, 0);
  hashes_.clear();
  const auto key_at = [&](std::size_t i) {
    return std::string_view(sentence_keys_).substr(key_ends_[i], key_ends_[i + 1] - key_ends_[i]);
  };
  const char* reached = sentence.data();
  const char* const end = reached + sentence.size();
  std::string first_gap;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    // The last token takes what is left of the text, though its form does not.
    const bool is_last = i + 1 == ids.size();
    const std::string_view place = places[i];
    const char* const begin = place.empty() && is_last ? end : std::max(reached, place.data());
    const char* const stop = is_last ? end : std::max(begin, place.data() + place.size());
    WrittenToken token{ids[i], {reached, begin}, {begin, stop}, forms.empty() ? place : forms[i]};
    if (place.empty()) {
      token.form = kFormOfLemma;
    } else if (place.data() + place.size() <= reached) {
      token.form = "";
    }
    if (i == 0)
      token.gap =
          token.gap.empty() ? " " : std::string_view(first_gap.append(" ").append(token.gap));
    token.append_key(sentence_keys_);
    key_ends_.push_back(sentence_keys_.size());
    hashes_.push_back(cache_.announce(key_at(i)));
    reached = stop;
  }
  for (const std::uint32_t hash : hashes_) cache_.prefetch_entry(hash);
  for (std::size_t i = 0; i < ids.size(); ++i)
    ids[i] = cache_.find_or_add(key_at(i), hashes_[i], [&] { return keys_.add(key_at(i)); });
}

Lexicon make_lexicon(std::span<const WrittenToken> tokens, std::span<const std::uint32_t> counts,
                     const CorpusLemmas& lemmas, const Language& language, int threads,
                     std::vector<TokenId>& ids) {
  const auto& [vocabulary, rare] = lemmas;
  const auto spelling_of = [&lemmas](LemmaId id) -> std::string_view {
    const std::size_t words = lemmas.vocabulary.size();
    return id < words ? lemmas.vocabulary.token(id) : lemmas.rare[id - words];
  };
  std::size_t most_texts = vocabulary.size() + rare.size() + 2;
  for (const WrittenToken& token : tokens)
    most_texts += 2 + (token.shown != token.form ? 1 : 0) + (token.gap.size() > 1 ? 1 : 0);
  TextTable table(most_texts + 256);

  std::vector<Lexicon::Token> entries(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (counts[i] == 0 && i >= kFirstWord) continue;
    // The format `tokens` writes a word with its tag, which is no part of its form.
    const std::string_view own = spelling_of(tokens[i].word);
    const bool is_lemma = tokens[i].form == kFormOfLemma || tokens[i].form == own;
    entries[i] = {.lemma = tokens[i].word,
                  .count = counts[i],
                  .form = table.add(is_lemma ? split_token(own).lemma : tokens[i].form)};
  }
  const std::vector<std::string> folded = folded_texts(table.texts(), language, threads);
  std::vector<Lexicon::Lemma> lemma_entries(vocabulary.size() + rare.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (counts[i] == 0 && i >= kFirstWord) continue;
    Lexicon::Token& entry = entries[i];
    entry.folded = folded[entry.form].empty() ? entry.form : table.add(folded[entry.form]);
    entry.gap = table.add(tokens[i].gap);
    entry.shown =
        tokens[i].shown == table.texts()[entry.form] ? entry.form : table.add(tokens[i].shown);
    lemma_entries[entry.lemma].count += entry.count;
  }
  for (LemmaId id = 0; id < lemma_entries.size(); ++id) {
    const auto [text, pos] = split_token(spelling_of(id));
    lemma_entries[id].text = table.add(text);
    lemma_entries[id].pos = pos;
    lemma_entries[id].word =
        id < vocabulary.size() ? id : encode_token(vocabulary, rare_class(pos));
  }

  const std::vector<TextId> text_ids = table.sort();
  for (Lexicon::Token& entry : entries) {
    for (TextId* text : {&entry.form, &entry.folded, &entry.gap, &entry.shown})
      *text = text_ids[*text];
  }
  for (Lexicon::Lemma& lemma : lemma_entries) lemma.text = text_ids[lemma.text];
  return {table.texts(), numbered(std::move(entries), ids), std::move(lemma_entries)};
}

Lexicon lexicon_of_lemmas(const Vocabulary& vocabulary, const Language& language,
                          std::vector<TokenId>& ids) {
  std::vector<WrittenToken> tokens;
  std::vector<std::uint32_t> counts;
  for (WordId word = 0; word < vocabulary.size(); ++word) {
    tokens.push_back({word, " ", vocabulary.lemma(word), vocabulary.lemma(word)});
    counts.push_back(vocabulary.count(word));
  }
  return make_lexicon(tokens, counts, {vocabulary}, language, 1, ids);
}

}  // namespace pds
