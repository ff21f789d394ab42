#include "similarity/on_demand/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace pds {
namespace {

/// Rising and distinct.
std::vector<std::uint64_t> runs_of_bytes(std::string_view lemma) {
  constexpr std::size_t kMostBytesCompared = 60;
  const std::string word = '<' + std::string(lemma.substr(0, kMostBytesCompared)) + '>';
  std::vector<std::uint64_t> runs;
  for (std::size_t at = 0; at < word.size(); ++at) {
    std::uint64_t run = 1;
    for (std::size_t length = 1; length <= 5 && at + length <= word.size(); ++length) {
      run = run << 8 | static_cast<unsigned char>(word[at + length - 1]);
      if (length >= 3) runs.push_back(run);
    }
  }
  std::ranges::sort(runs);
  runs.erase(std::unique(runs.begin(), runs.end()), runs.end());
  return runs;
}

}  // namespace

Candidates::Candidates(const Vocabulary& vocabulary, std::vector<WordId> words)
    : words_(std::move(words)), squared_lengths_(words_.size()) {
  std::vector<std::vector<Run>> runs;
  runs.reserve(words_.size());
  for (std::uint32_t place = 0; place < words_.size(); ++place) {
    for (const Run run : runs.emplace_back(runs_of_bytes(vocabulary.lemma(words_[place]))))
      holders_[run].push_back(place);
  }
  for (std::size_t place = 0; place < words_.size(); ++place) {
    for (const Run run : runs[place]) {
      const float weight = rarity(holders_[run].size());
      squared_lengths_[place] += weight * weight;
    }
  }
}

// One more word keeps every weight above 0.
float Candidates::rarity(std::size_t holders) const {
  return std::log(static_cast<float>(words_.size() + 1) / static_cast<float>(holders));
}

std::vector<std::pair<Candidates::Run, float>> Candidates::vector_of(std::string_view lemma) const {
  std::vector<std::pair<Run, float>> vector;
  float squares = 0;
  for (const Run run : runs_of_bytes(lemma)) {
    const auto found = holders_.find(run);
    const float weight = rarity(found == holders_.end() ? 1 : found->second.size());
    vector.emplace_back(run, weight);
    squares += weight * weight;
  }
  for (auto& [run, weight] : vector) weight /= std::sqrt(squares);
  return vector;
}

float Candidates::spelling_cosine(std::string_view a, std::string_view b) const {
  const auto of_b = vector_of(b);
  float product = 0;
  for (const auto& [run, weight] : vector_of(a)) {
    const auto found = std::ranges::lower_bound(of_b, run, {}, &std::pair<Run, float>::first);
    if (found != of_b.end() && found->first == run) product += weight * found->second;
  }
  return product;
}

std::vector<float> Candidates::spelling_cosines(std::string_view lemma) const {
  std::vector<float> cosines(words_.size());
  for (const auto& [run, weight] : vector_of(lemma)) {
    const auto found = holders_.find(run);
    if (found == holders_.end()) continue;
    const float product = weight * rarity(found->second.size());
    for (const std::uint32_t place : found->second)
      cosines[place] += product / std::sqrt(squared_lengths_[place]);
  }
  return cosines;
}

}  // namespace pds
