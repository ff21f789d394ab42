#include "thesaurus/queries/word_order.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {
namespace {

std::uint32_t letter_bits(std::string_view text) {
  std::uint32_t bits = 0;
  for (const char byte : text) bits |= 1U << (static_cast<unsigned char>(byte) % 32);
  return bits;
}

/// The words with the lowest keys, each once.
std::vector<WordId> lowest_keyed(std::vector<std::pair<std::uint64_t, WordId>> keyed,
                                 std::size_t top) {
  std::ranges::make_heap(keyed, std::greater());
  std::vector<WordId> words;
  for (; !keyed.empty() && words.size() < top; keyed.pop_back()) {
    std::ranges::pop_heap(keyed, std::greater());
    if (std::ranges::count(words, keyed.back().second) == 0) words.push_back(keyed.back().second);
  }
  return words;
}

bool starts_with_letter(std::string_view lemma) {
  Skeleton skeleton;
  skeleton.assign(lemma);
  return !skeleton.text.empty() && (is_lower(skeleton.text[0]) || is_upper(skeleton.text[0]));
}

}  // namespace

PrefixIndex::PrefixIndex(const ThesaurusIndex& index) {
  for (std::uint32_t rank = 0; const WordId word : index.headwords_by_count()) {
    const std::string lemma = to_lower(index.word(word).lemma);
    for (std::size_t start = 0; start < lemma.size(); ++start) {
      if (start > 0 && lemma[start - 1] != ' ') continue;
      entries_.push_back({lemma.substr(start), word, rank, letter_bits(lemma), start == 0});
    }
    ++rank;
  }
  std::ranges::sort(entries_, {}, &Entry::spelling);
}

std::vector<WordId> PrefixIndex::starting_with(std::string_view prefix, std::size_t top) const {
  std::vector<std::pair<std::uint64_t, WordId>> found;
  for (auto entry = std::ranges::lower_bound(entries_, prefix, std::less<>(), &Entry::spelling);
       entry != entries_.end() && entry->spelling.starts_with(prefix); ++entry) {
    found.emplace_back(std::uint64_t{!entry->is_whole} << 32 | entry->rank, entry->word);
  }
  return lowest_keyed(std::move(found), top);
}

std::vector<WordId> PrefixIndex::spelled_like(std::string_view text, std::size_t top) const {
  const std::size_t most = text.size() <= 4 ? 1 : 2;
  const std::uint32_t letters = letter_bits(text);
  std::vector<std::pair<std::uint64_t, WordId>> found;
  for (const Entry& entry : entries_) {
    // An edit brings in one letter at most, and takes one away at most.
    if (!entry.is_whole || entry.spelling.size() > text.size() + most ||
        text.size() > entry.spelling.size() + most ||
        std::cmp_greater(std::popcount(letters & ~entry.letters), most) ||
        std::cmp_greater(std::popcount(entry.letters & ~letters), most))
      continue;
    const std::uint64_t edits = edit_distance(text, entry.spelling);
    if (edits <= most) found.emplace_back(edits << 32 | entry.rank, entry.word);
  }
  return lowest_keyed(std::move(found), top);
}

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

}  // namespace pds
