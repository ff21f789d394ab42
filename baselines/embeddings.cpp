#include "baselines/embeddings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "baselines/key_match.hpp"
#include "similarity/dense/matrices.hpp"

namespace pds {
namespace {

class DenseCosine final : public Similarity {
 public:
  DenseCosine(const Embeddings& embeddings, std::vector<std::optional<std::size_t>> matches)
      : matches_(std::move(matches)), units_(matches_.size(), embeddings.dimensions()) {
    for (std::size_t target = 0; target < matches_.size(); ++target) {
      if (!matches_[target]) continue;
      const auto vector = embeddings.vector(*matches_[target]);
      double squares = 0;
      for (const double value : vector) squares += value * value;
      const double scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
      std::ranges::transform(vector, units_[target],
                             [&](float value) { return static_cast<float>(value * scale); });
    }
  }

  std::size_t size() const override { return units_.size(); }
  bool covers(TargetIndex target) const override { return matches_[target].has_value(); }

  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    std::vector<const float*> asked;
    for (const TargetIndex row : rows) asked.push_back(units_[row]);
    dot_products(asked, units_, scores);
  }

 private:
  std::vector<std::optional<std::size_t>> matches_;
  DenseRows units_;
};

}  // namespace

Embeddings::Embeddings(std::vector<std::string> keys, std::size_t dimensions,
                       BigVector<float> values)
    : keys_(std::move(keys)), dimensions_(dimensions), values_(std::move(values)) {}

void Embeddings::save(const std::filesystem::path& path, const Provenance& provenance) const {
  std::string text;
  std::vector<std::uint64_t> ends;
  for (const std::string& key : keys_) {
    text += key;
    ends.push_back(text.size());
  }
  ContainerWriter writer(path, kEmbeddingsFile, provenance);
  writer.add_value("dimensions", std::uint64_t{dimensions_});
  writer.add("keys.text", text);
  writer.add("keys.ends", ends);
  writer.add("vectors", values_);
  writer.commit();
}

Embeddings Embeddings::read(const Container& file) {
  const std::string_view text = file.read_text("keys.text");
  std::vector<std::string> keys;
  std::uint64_t start = 0;
  for (const std::uint64_t end : file.read<std::uint64_t>("keys.ends")) {
    file.require(start <= end && end <= text.size(), "a key lies outside its section");
    keys.emplace_back(text.substr(start, end - start));
    start = end;
  }
  const auto dimensions = file.read_value<std::uint64_t>("dimensions");
  const auto stored = file.read<float>("vectors");
  file.require(
      dimensions >= 1 && dimensions <= kMaxDimensions && stored.size() == keys.size() * dimensions,
      "the vectors do not fit the keys");
  file.require(std::ranges::all_of(stored, [](float value) { return std::isfinite(value); }),
               "a vector is not finite");
  BigVector<float> values(stored.size());
  std::ranges::copy(stored, values.begin());
  return {std::move(keys), dimensions, std::move(values)};
}

Similarities cosine_similarities(const Embeddings& embeddings, const Vocabulary& vocabulary,
                                 std::span<const TargetSet> targets) {
  Similarities similarities;
  for (const TargetSet& set : targets) {
    similarities.push_back(
        std::make_unique<DenseCosine>(embeddings, match_keys(embeddings.keys(), vocabulary, set)));
  }
  return similarities;
}

}  // namespace pds
