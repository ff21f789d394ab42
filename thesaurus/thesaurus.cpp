#include "thesaurus/thesaurus.hpp"

#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/pair_score.hpp"

// The longer queries have a file each in queries/.
namespace pds {
namespace {

std::vector<Word> words_of(const ThesaurusIndex& index, const std::vector<WordId>& ids) {
  std::vector<Word> words;
  words.reserve(ids.size());
  for (const WordId id : ids) words.push_back(index.word(id));
  return words;
}

}  // namespace

Thesaurus::Thesaurus(const std::filesystem::path& folder, const Runtime& runtime)
    : stored_(std::make_shared<StoredThesaurus>(folder, runtime)) {}

const ThesaurusFacts& Thesaurus::facts() const {
  return stored_->index().manifest().facts;
}

std::size_t Thesaurus::size() const {
  return stored_->index().headwords().size();
}

std::vector<Word> Thesaurus::words() const {
  return words_of(stored_->index(), stored_->index().headwords_by_count());
}

std::vector<Word> Thesaurus::readings(std::string_view word, std::string_view pos) const {
  return words_of(stored_->index(), find_readings(stored_->index(), word, pos));
}

std::vector<WordList> Thesaurus::similar(std::string_view word, std::size_t top,
                                         std::string_view pos) const {
  const ThesaurusIndex& index = stored_->index();
  std::vector<WordList> lists;
  for (const WordId reading : require_readings(index, word, pos)) {
    lists.push_back({index.word(reading), {}});
    const std::size_t count = stored_->available(reading, top);
    for (std::size_t place = 0; place < count; ++place)
      lists.back().entries.push_back(index.neighbor(reading, place));
  }
  return lists;
}

std::vector<PairScore> Thesaurus::score(std::string_view a, std::string_view b,
                                        std::string_view pos) const {
  const ThesaurusIndex& index = stored_->index();
  std::vector<PairScore> scores;
  for (const auto& [first, second] : require_pairs(index, a, b, pos)) {
    scores.push_back({index.word(first), index.word(second), pair_score(*stored_, first, second)});
  }
  return scores;
}

}  // namespace pds
