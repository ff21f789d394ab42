#include <algorithm>
#include <bit>
#include <iterator>
#include <map>
#include <mutex>
#include <utility>

#include "base/text.hpp"
#include "corpus/search/pattern.hpp"
#include "corpus/search/search.hpp"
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

/// The vocabulary by its lower-case spelling, and a term by each of its words.
class PrefixIndex {
 public:
  explicit PrefixIndex(const ThesaurusIndex& index) {
    std::vector<WordId> words = index.headwords_by_count();
    for (WordId word = kFirstWord; word < index.terms().first(); ++word) {
      if (index.vocabulary().is_word(word) && !index.has(word)) words.push_back(word);
    }
    for (std::uint32_t rank = 0; const WordId word : words) {
      const std::string lemma = to_lower(index.word(word).lemma);
      for (std::size_t start = 0; start < lemma.size(); ++start) {
        if (start > 0 && lemma[start - 1] != ' ') continue;
        entries_.push_back(
            {lemma.substr(start), word, rank, letter_bits(lemma), start == 0, index.has(word)});
      }
      ++rank;
    }
    std::ranges::sort(entries_, {}, &Entry::spelling);
  }

  /// Those that start with it, commonest first, then the terms with a later word that does, and
  /// then the words that are no entries.
  std::vector<WordId> starting_with(std::string_view prefix, std::size_t top) const {
    std::vector<std::pair<std::uint64_t, WordId>> found;
    for (auto entry = std::ranges::lower_bound(entries_, prefix, std::less<>(), &Entry::spelling);
         entry != entries_.end() && entry->spelling.starts_with(prefix); ++entry) {
      const std::uint64_t kind = !entry->is_entry ? 2 : entry->is_whole ? 0 : 1;
      found.emplace_back(kind << 32 | entry->rank, entry->word);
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
    /// By frequency, the entries first.
    std::uint32_t rank;
    /// A bit for each byte that it has.
    std::uint32_t letters;
    /// False for the end of a term.
    bool is_whole;
    bool is_entry;
  };

  std::vector<Entry> entries_;
};

/// The commonest of `head` and a lemma that ends a match of `pattern`, with their counts.
std::vector<Word> commonest_endings(const StoredThesaurus& thesaurus, const std::string& head,
                                    const std::string& pattern, std::size_t top) {
  const TokenPages& tokens = thesaurus.corpus().tokens();
  const Lexicon& lexicon = tokens.lexicon();
  const Search search(CorpusPart(thesaurus.corpus()), pattern, thesaurus.runtime());
  std::map<TextId, std::uint64_t> counts;
  const std::vector<LemmaId> lemmas = search.lemmas();
  for (const LemmaId id : lemmas) counts[lexicon.lemmas()[id].text] += lexicon.lemmas()[id].count;
  if (lemmas.empty()) {
    std::mutex mutex;
    search.visit([&](std::span<const Span> run, int) {
      const std::scoped_lock lock(mutex);
      for (const Span span : run)
        ++counts[lexicon.lemma_of(tokens.token(span.start + span.length - 1)).text];
    });
  }
  std::vector<std::pair<TextId, std::uint64_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<TextId, std::uint64_t>::second);
  std::vector<Word> words;
  for (const auto& [text, count] : std::span(ranked).first(std::min(top, ranked.size())))
    words.push_back({head + std::string(lexicon.text(text)), "", count});
  return words;
}

/// What the corpus has that starts with the text, or that fits its wildcards.
std::vector<Word> completions_in_corpus(const StoredThesaurus& thesaurus, const std::string& typed,
                                        std::size_t top) {
  const auto counted = [&](const std::string& pattern) {
    return Word{pattern, "",
                Search(CorpusPart(thesaurus.corpus()), pattern, thesaurus.runtime()).count()};
  };
  std::vector<Word> words;
  const std::size_t last = typed.find_last_of(" |") + 1;
  if (last == typed.size()) return words;
  const bool is_choice = typed.find('|') != std::string::npos;
  if (typed.find('*') != std::string::npos || (last > 0 && !is_choice))
    words.push_back(counted(typed));
  const std::string start = typed.find('*', last) == std::string::npos ? typed + '*' : typed;
  if (!is_choice) {
    std::ranges::move(commonest_endings(thesaurus, typed.substr(0, last), start, top),
                      std::back_inserter(words));
  } else {
    for (const Word& ending : commonest_endings(thesaurus, "", start.substr(last), top))
      words.push_back(counted(typed.substr(0, last) + ending.lemma));
  }
  std::erase_if(words, [](const Word& word) { return word.frequency == 0; });
  return words;
}

}  // namespace

Completion Thesaurus::complete(const CompleteOptions& options) const {
  const std::size_t top = options.top;
  const std::string typed = to_nfc(trim(options.text));
  if (typed.empty() || is_cql(typed)) return {};
  const ThesaurusIndex& index = stored_->index();
  const auto& prefixes = stored_->kept<PrefixIndex>([&] { return PrefixIndex(index); });
  // A final space stays, since it asks for terms.
  const std::string prefix = to_lower(typed) + (options.text.ends_with(' ') ? " " : "");

  std::vector<WordId> ids = find_readings(index, typed, "");
  for (const WordId word : prefixes.starting_with(prefix, top)) {
    if (std::ranges::count(ids, word) == 0) ids.push_back(word);
  }
  Completion completion;
  std::vector<Word>& words = completion.words;
  for (const WordId word : ids) words.push_back(index.word(word));
  // The start of one word is sought among the rare ones only if no other has it.
  if (words.empty() || (words.size() < top && typed.find(' ') != std::string::npos)) {
    try {
      for (Word& found : completions_in_corpus(*stored_, typed, top)) {
        const auto key_of = [](const Word& word) { return to_lower(word.lemma); };
        if (std::ranges::count(words, key_of(found), key_of) == 0)
          words.push_back(std::move(found));
      }
    } catch (
        const UsageError&) {  // NOLINT(bugprone-empty-catch): a half-typed pattern may be wrong.
    }
  }
  completion.is_guess = words.empty() && is_plain_words(typed);
  if (completion.is_guess) {
    for (const WordId word : prefixes.spelled_like(trim(prefix), top))
      words.push_back(index.word(word));
  }
  words.resize(std::min(top, words.size()));
  return completion;
}

namespace queries {

Query complete() {
  const auto given = std::make_shared<CompleteOptions>();
  return {.name = "complete",
          .help = "List the words and phrases that start with some letters, or else near spellings",
          .options = {{"text", &given->text, "TEXT", "The start of a word, a phrase or a pattern",
                       kPositional},
                      top_option(given->top, "How many entries to show")},
          .gives = "words",
          .answer = [given](const Thesaurus& thesaurus) {
            const auto [words, is_guess] = thesaurus.complete(*given);
            return list_answer("words", words, {{"is_guess", is_guess}});
          }};
}

}  // namespace queries
}  // namespace pds
