#include "similarity/background/background.hpp"

#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/languages/language.hpp"
#include "similarity/stored_lists.hpp"

namespace pds {
namespace {

class ThesaurusBackground final : public Background {
 public:
  explicit ThesaurusBackground(Container index)
      : index_(std::move(index)),
        vocabulary_(Vocabulary::read(index_)),
        lists_(index_, vocabulary_.size()) {}

  const Vocabulary& vocabulary() const override { return vocabulary_; }
  std::vector<Entry> nearest(WordId word) const override {
    const auto list = lists_.of(word);
    const auto marks = lists_.bytes_of(word, "neighbors.confidence");
    std::vector<Entry> entries;
    // By a cosine, the words that score 0 only fill the list up.
    for (std::size_t place = 0; place < std::min(kListLength, list.size()); ++place) {
      if (list[place].score == 0 && list.back().score == 0) break;
      const std::uint8_t mark = marks.empty() ? 0 : marks[place];
      const bool opposite = mark == kOppositeMark;
      entries.push_back({list[place].word,
                         {opposite ? 0 : static_cast<float>(mark) / kConfidenceSteps, opposite}});
    }
    return entries;
  }

 private:
  Container index_;
  Vocabulary vocabulary_;
  StoredLists lists_;
};

/// The text that docs/formats.md describes. A list is parsed when it is asked for.
class PackedBackground final : public Background {
 public:
  explicit PackedBackground(std::string_view packed)
      : text_(ZSTD_getFrameContentSize(packed.data(), packed.size())), lists_(kFirstWord) {
    if (ZSTD_decompress(text_.data(), text_.size(), packed.data(), packed.size()) != text_.size())
      throw Error("the built-in background is damaged; install pds again");
    for (const std::string_view line : split({text_.data(), text_.size() - 1}, '\n')) {
      const std::size_t tab = line.find('\t');
      vocabulary_.add(line.substr(0, tab));
      lists_.push_back(line.substr(tab + 1));
    }
  }

  const Vocabulary& vocabulary() const override { return vocabulary_; }
  std::vector<Entry> nearest(WordId word) const override {
    std::vector<Entry> entries;
    for (const std::string_view entry : split_words(lists_[word])) {
      const std::size_t colon = entry.find(':');
      const WordId line = parse_number<WordId>(entry.substr(0, colon)).value();
      const int percent =
          colon == std::string_view::npos ? 0 : parse_number<int>(entry.substr(colon + 1)).value();
      entries.push_back(
          {kFirstWord + line - 1, {static_cast<float>(std::max(percent, 0)) / 100, percent < 0}});
    }
    return entries;
  }

 private:
  BigVector<char> text_;
  Vocabulary vocabulary_;
  std::vector<std::string_view> lists_;
};

}  // namespace

float background_closeness(std::size_t place, std::size_t other_place) {
  const auto weight = [](std::size_t at) {
    return at < Background::kListLength ? 1 / (static_cast<float>(at) + 4) : 0;
  };
  return std::sqrt(weight(place) + weight(other_place));
}

bool is_same_language(const Language& one, const Language& other) {
  return split(one.code(), '_').front() == split(other.code(), '_').front();
}

std::unique_ptr<Background> thesaurus_background(const Container& index) {
  return std::make_unique<ThesaurusBackground>(index);
}

std::unique_ptr<Background> BuiltInBackground::unpack() const {
  return std::make_unique<PackedBackground>(packed());
}

}  // namespace pds
