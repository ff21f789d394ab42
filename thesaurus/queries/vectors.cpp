#include "thesaurus/queries/vectors.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/budget.hpp"
#include "baselines/key_match.hpp"
#include "similarity/dense/list_vectors.hpp"

namespace pds {
namespace {

constexpr std::size_t kFittedDimensions = 300;
/// Each part of speech has a dimension of its own, which adds this to the cosines within it. Its
/// words' neighbours then lie above any cosine that chance gives with another part.
constexpr float kCosineOfTag = 0.2F;

const Embeddings* own_embeddings(const StoredThesaurus& thesaurus) {
  const std::vector<StoredTerm>& terms = thesaurus.index().manifest().terms;
  if (terms.size() != 1 || terms[0].part == 0) return nullptr;
  return thesaurus.scorer(terms[0])->embeddings();
}

/// The entries of each part of speech, and each entry's place among Thesaurus::words.
struct EntrySets {
  explicit EntrySets(const ThesaurusIndex& index) : row_of(index.vocabulary().size()) {
    for (const WordId word : index.headwords()) {
      const Pos pos = index.vocabulary().pos(word);
      sets.try_emplace(pos, TargetSet{pos, {}}).first->second.words.push_back(word);
    }
    for (const WordId word : index.headwords_by_count()) row_of[word] = size++;
  }

  std::map<Pos, TargetSet> sets;
  std::vector<std::size_t> row_of;
  std::size_t size = 0;
};

std::vector<std::vector<Neighbor>> lists_within(const ThesaurusIndex& index, const TargetSet& set) {
  std::vector<std::vector<Neighbor>> lists(set.size());
  for (TargetIndex a = 0; a < set.size(); ++a) {
    const auto related = index.related(set.words[a]);
    for (const auto& [word, score] : related.first(std::min(kEmbeddedNeighbors, related.size()))) {
      if (const auto b = set.index_of(word)) lists[a].push_back({*b, score});
    }
  }
  return lists;
}

EntryVectors fitted_vectors(const StoredThesaurus& thesaurus) {
  const EntrySets entries(thesaurus.index());
  const std::size_t shared = kFittedDimensions - entries.sets.size();
  std::size_t largest = 0;
  for (const auto& [pos, set] : entries.sets) largest = std::max(largest, set.size());
  const std::uint64_t result = entries.size * kFittedDimensions * sizeof(float);
  const std::uint64_t lists =
      (largest * sizeof(Neighbor) + entries.size * sizeof(StoredNeighbor)) * kEmbeddedNeighbors;
  require_memory("making the vectors",
                 result + lists + std::max(result, list_vector_bytes(largest, shared)),
                 "build the thesaurus with a higher --min-count");

  EntryVectors all{kFittedDimensions, std::vector<float>(entries.size * kFittedDimensions)};
  for (std::size_t own = shared; const auto& [pos, set] : entries.sets) {
    const DenseRows rows = vectors_of_lists(lists_within(thesaurus.index(), set), shared,
                                            static_cast<std::uint64_t>(pos), thesaurus.runtime());
    for (TargetIndex word = 0; word < set.size(); ++word) {
      float* const row = &all.values[entries.row_of[set.words[word]] * kFittedDimensions];
      std::transform(rows[word], rows[word] + shared, row,
                     [](float value) { return value * std::sqrt(1 - kCosineOfTag); });
      row[own] = std::sqrt(kCosineOfTag);
    }
    ++own;
  }
  return all;
}

EntryVectors vectors_among(const Embeddings& embeddings, const ThesaurusIndex& index) {
  const EntrySets entries(index);
  EntryVectors all{embeddings.dimensions(),
                   std::vector<float>(entries.size * embeddings.dimensions())};
  for (const auto& [pos, set] : entries.sets) {
    const auto matches = match_keys(embeddings.keys(), index.vocabulary(), set);
    for (TargetIndex word = 0; word < set.size(); ++word) {
      if (!matches[word]) continue;
      std::ranges::copy(embeddings.vector(*matches[word]),
                        &all.values[entries.row_of[set.words[word]] * all.dimensions]);
    }
  }
  return all;
}

}  // namespace

const EntryVectors& Thesaurus::vectors() const {
  return stored_->kept<EntryVectors>([&] {
    const Embeddings* own = own_embeddings(*stored_);
    return own != nullptr ? vectors_among(*own, stored_->index()) : fitted_vectors(*stored_);
  });
}

void export_vectors(const StoredThesaurus& thesaurus, VectorFormat format, const TextSink& sink) {
  if (const Embeddings* own = own_embeddings(thesaurus)) return write_vectors(*own, format, sink);
  const EntryVectors fitted = fitted_vectors(thesaurus);
  std::vector<std::string> keys;
  for (const WordId word : thesaurus.index().headwords_by_count())
    keys.push_back(thesaurus.index().vocabulary().token(word));
  BigVector<float> values(fitted.values.size());
  std::ranges::copy(fitted.values, values.begin());
  write_vectors({std::move(keys), fitted.dimensions, std::move(values)}, format, sink);
}

}  // namespace pds
