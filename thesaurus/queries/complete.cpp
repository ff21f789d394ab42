#include <algorithm>
#include <bit>
#include <utility>

#include "base/text.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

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

/// The headwords by their lower-case spelling, and a term by each of its words.
class PrefixIndex {
 public:
  explicit PrefixIndex(const ThesaurusIndex& index) {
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

  /// Those that start with it, commonest first, and then the terms with a later word that does.
  std::vector<WordId> starting_with(std::string_view prefix, std::size_t top) const {
    std::vector<std::pair<std::uint64_t, WordId>> found;
    for (auto entry = std::ranges::lower_bound(entries_, prefix, std::less<>(), &Entry::spelling);
         entry != entries_.end() && entry->spelling.starts_with(prefix); ++entry) {
      found.emplace_back(std::uint64_t{!entry->is_whole} << 32 | entry->rank, entry->word);
    }
    return lowest_keyed(std::move(found), top);
  }

  /// Those within two edits, or one of a short word: the nearest first, and then the commonest.
  std::vector<WordId> spelled_like(std::string_view text, std::size_t top) const {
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

 private:
  struct Entry {
    std::string spelling;
    WordId word;
    /// Its place among the headwords by frequency.
    std::uint32_t rank;
    /// A bit for each byte that it has.
    std::uint32_t letters;
    /// False for the end of a term.
    bool is_whole;
  };

  std::vector<Entry> entries_;
};

}  // namespace

Completion Thesaurus::complete(const CompleteOptions& options) const {
  const auto& [typed, top] = options;
  const ThesaurusIndex& index = stored_->index();
  const auto& prefixes = stored_->kept<PrefixIndex>([&] { return PrefixIndex(index); });
  if (trim(typed).empty()) return {};
  // A final space stays, since it asks for terms.
  const std::string prefix = to_lower(to_nfc(trim(typed))) + (typed.ends_with(' ') ? " " : "");

  std::vector<WordId> words = find_readings(index, trim(typed), "");
  for (const WordId word : prefixes.starting_with(prefix, top)) {
    if (std::ranges::count(words, word) == 0) words.push_back(word);
  }
  Completion completion{.is_guess = words.empty()};
  if (completion.is_guess) words = prefixes.spelled_like(trim(prefix), top);
  words.resize(std::min(top, words.size()));
  for (const WordId word : words) completion.words.push_back(index.word(word));
  return completion;
}

namespace queries {

Query complete() {
  const auto given = std::make_shared<CompleteOptions>();
  return {.name = "complete",
          .help = "List the entries that start with some letters, or else near spellings",
          .options = {{"text", &given->text, "TEXT", "The start of a word or term", kPositional},
                      top_option(given->top, "How many entries to show")},
          .gives = "words",
          .answer = [given](const Thesaurus& thesaurus) {
            const auto [words, is_guess] = thesaurus.complete(*given);
            return list_answer("words", words, {{"is_guess", is_guess}});
          }};
}

}  // namespace queries
}  // namespace pds
