#include "corpus/languages/english/word_lists.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include "base/text.hpp"
#include "corpus/languages/english/embedded.hpp"
#include "corpus/string_map.hpp"

namespace pds {
namespace {

template <class Value>
using ByClass = std::array<Value, kOpenClasses.size()>;

std::size_t class_of(Pos pos) {
  return std::find(kOpenClasses.begin(), kOpenClasses.end(), pos) - kOpenClasses.begin();
}

/// Removes and returns what comes before the next `separator`.
std::string_view take(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

/// What follows the word on a line of an index file (wndb(5)):
/// pos synset_cnt p_cnt [ptr_symbol...] sense_cnt tagsense_cnt synset_offset...
int familiarity_of_entry(std::string_view entry) {
  const auto number = [&] { return parse_number<int>(take(entry, ' ')).value_or(0); };
  take(entry, ' ');
  const int senses = number();
  for (int skipped = number() + 1; skipped > 0; --skipped) take(entry, ' ');
  return senses + 3 * number();
}

/// From each word of the files to the rest of its line in each. Phrases and the licence, whose
/// lines start with a space, are left out.
class LineIndex {
 public:
  explicit LineIndex(std::string_view EmbeddedWordList::*file) : lines_(0) {
    const auto lists = embedded_word_lists();
    ByClass<std::vector<std::string_view>> words;
    std::size_t count = 0;
    for (std::size_t list = 0; list < lists.size(); ++list) {
      texts_[list] = lists[list].*file;
      for (std::string_view rest = texts_[list]; !rest.empty();) {
        std::string_view line = take(rest, '\n');
        const std::string_view word = take(line, ' ');
        if (!word.empty() && word.find('_') == std::string_view::npos) words[list].push_back(word);
      }
      count += words[list].size();
    }
    lines_ = Lines(count);
    for (std::size_t list = 0; list < lists.size(); ++list) {
      for (const std::string_view word : words[list]) {
        lines_.find_or_add(word, [] { return ByClass<std::uint32_t>{}; })[list] =
            static_cast<std::uint32_t>(word.data() + word.size() - texts_[list].data());
      }
    }
  }

  std::string_view find(std::string_view word, Pos pos) const {
    const std::size_t list = class_of(pos);
    const auto* offsets = lines_.find(word);
    if (offsets == nullptr || (*offsets)[list] == 0) return {};
    std::string_view rest = texts_[list].substr((*offsets)[list]);
    return trim(take(rest, '\n'));
  }

 private:
  using Lines = StringMap<std::string_view, ByClass<std::uint32_t>>;
  ByClass<std::string_view> texts_;
  Lines lines_;
};

}  // namespace

int familiarity_by_search(std::string_view word, Pos pos) {
  if (word.empty() || word.find('_') != std::string_view::npos) return 0;
  for (std::string_view lines = embedded_word_lists()[class_of(pos)].index; !lines.empty();) {
    const std::size_t middle = lines.substr(0, lines.size() / 2).rfind('\n') + 1;
    std::string_view later = lines.substr(middle);
    std::string_view entry = take(later, '\n');
    const std::string_view listed = take(entry, ' ');
    if (listed == word) return familiarity_of_entry(entry);
    lines = word < listed ? lines.substr(0, middle) : later;
  }
  return 0;
}

int familiarity(std::string_view word, Pos pos) {
  // A query looks up a few words, and would spend most of its time on making the index.
  constexpr int kSearchesBeforeIndexing = 2000;
  static std::atomic<int> searches = 0;
  if (searches < kSearchesBeforeIndexing) {
    ++searches;
    return familiarity_by_search(word, pos);
  }
  static const LineIndex index(&EmbeddedWordList::index);
  const std::string_view entry = index.find(word, pos);
  return entry.empty() ? 0 : familiarity_of_entry(entry);
}

std::string_view irregular_bases(std::string_view word, Pos pos) {
  static const LineIndex index(&EmbeddedWordList::exceptions);
  return index.find(word, pos);
}

}  // namespace pds
