#include "thesaurus/thesaurus.hpp"

#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

// The queries have a file each in queries/.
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
    : stored_(std::make_shared<StoredThesaurus>(folder, runtime)),
      folder_(std::filesystem::absolute(folder)) {}

void Thesaurus::check_parts() const {
  stored_->verify();
}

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

const std::vector<std::string>& Thesaurus::field_names() const {
  return stored_->corpus().documents().field_names();
}

}  // namespace pds
