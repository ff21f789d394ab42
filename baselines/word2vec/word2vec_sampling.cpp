#include "baselines/word2vec/word2vec_sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pds {

NoiseDistribution::NoiseDistribution(const Vocabulary& vocabulary) {
  std::vector<double> mass(vocabulary.size());
  for (WordId word = 0; word < mass.size(); ++word) {
    if (word != kSentenceStart && word != kSentenceEnd) {
      mass[word] = std::pow(static_cast<double>(vocabulary.count(word)), 0.75);
    }
  }
  const double cell = std::reduce(mass.begin(), mass.end()) / static_cast<double>(mass.size());

  // Each word with less than a cell of mass has its cell filled up by a word with more.
  std::vector<WordId> light;
  std::vector<WordId> heavy;
  for (WordId word = 0; word < mass.size(); ++word) {
    cells_.push_back({1, word});
    (mass[word] < cell ? light : heavy).push_back(word);
  }
  while (!light.empty() && !heavy.empty()) {
    const WordId word = light.back();
    const WordId donor = heavy.back();
    light.pop_back();
    cells_[word] = {static_cast<float>(mass[word] / cell), donor};
    mass[donor] -= cell - mass[word];
    if (mass[donor] < cell) {
      heavy.pop_back();
      light.push_back(donor);
    }
  }
}

std::vector<float> keep_probabilities(const Corpus& corpus, double sample) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  std::vector<float> probabilities(vocabulary.size(), 1);
  if (sample == 0) return probabilities;
  for (WordId word = 0; word < vocabulary.size(); ++word) {
    if (vocabulary.count(word) == 0) continue;
    const double ratio = sample * static_cast<double>(corpus.word_count()) /
                         static_cast<double>(vocabulary.count(word));
    probabilities[word] = static_cast<float>(std::min(1.0, std::sqrt(ratio) + ratio));
  }
  return probabilities;
}

void WindowSampler::draw(std::span<const WordId> tokens, Random& random, std::vector<WordId>& text,
                         std::vector<ContextWindow>& windows) const {
  text.resize(tokens.size());
  windows.resize(tokens.size());
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  const auto close_sentence = [&] {
    if (end == begin + 1) --end;
    for (std::uint32_t center = begin; center < end; ++center) {
      const auto reach = static_cast<std::uint32_t>(1 + random.below(window_));
      windows[center] = {center - std::min(reach, center - begin), center,
                         std::min(center + reach + 1, end)};
    }
    begin = end;
  };
  for (const WordId token : tokens) {
    if (token == kSentenceEnd) {
      close_sentence();
    } else if (token != kSentenceStart) {
      text[end] = token;
      end += random.uniform() < keep_[token] ? 1 : 0;
    }
  }
  close_sentence();
  text.resize(end);
  windows.resize(end);
}

void deal_windows(std::span<const ContextWindow> windows, std::size_t batch, std::size_t stride,
                  std::vector<ContextWindow>& dealt) {
  dealt.clear();
  for (std::size_t block = 0; block < windows.size(); block += batch * stride) {
    const std::size_t end = std::min(block + batch * stride, windows.size());
    for (std::size_t hand = 0; hand < stride; ++hand) {
      for (std::size_t i = block + hand; i < end; i += stride) dealt.push_back(windows[i]);
    }
  }
}

}  // namespace pds
