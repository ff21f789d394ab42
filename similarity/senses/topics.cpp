#include "similarity/senses/topics.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "lm/kernel/window_model.hpp"
#include "similarity/dense/unit_length.hpp"
#include "similarity/groups.hpp"

namespace pds {
namespace {

constexpr std::uint32_t kTopicContexts = 500;
constexpr int kTopicWindow = 12;
constexpr std::size_t kMostAssociates = 300;
constexpr int kIterations = 3;
constexpr std::size_t kTopics = std::tuple_size_v<TopicVector>;

struct Associate {
  WordId word;
  float weight;
};
using Associations = std::vector<std::vector<Associate>>;

std::vector<WordId> content_words(const Vocabulary& vocabulary) {
  constexpr Pos kContent[] = {Pos::kNoun, Pos::kPropn, Pos::kVerb,
                              Pos::kAdj,  Pos::kAdv,   Pos::kNone};
  std::vector<WordId> words;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (vocabulary.is_word(word) && vocabulary.count(word) > 0 &&
        std::ranges::count(kContent, vocabulary.pos(word)) > 0)
      words.push_back(word);
  }
  return words;
}

/// Rows of length 1. A word that was seen once nearby says little, so the counts are smoothed.
Associations associations_of(const Corpus& corpus, const Runtime& runtime) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  const std::vector<WordId> words = content_words(vocabulary);
  double content_tokens = 0;
  for (const WordId word : words) content_tokens += static_cast<double>(vocabulary.count(word));
  std::vector<float> shares(vocabulary.size());
  for (const WordId word : words)
    shares[word] = static_cast<float>(static_cast<double>(vocabulary.count(word)) / content_tokens);
  const ContextSample sample = sample_contexts(corpus, words, kTopicContexts, 1, runtime.threads);

  Associations rows(vocabulary.size());
  Progress progress(runtime, "topics of words", words.size());
  parallel_blocks(words.size(), 128, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
    std::vector<std::uint32_t> counts(vocabulary.size());
    std::vector<WordId> seen(vocabulary.size() + 1);
    for (std::size_t i = begin; i < end; ++i) {
      std::size_t distinct = 0;
      const std::span<const Position> places = sample.of(i);
      for (std::size_t place = 0; place < places.size(); ++place) {
        const WordId* coming = &corpus.tokens()[places[std::min(place + 8, places.size() - 1)]];
        for (const int offset : {-kTopicWindow, 0, kTopicWindow})
          __builtin_prefetch(coming + offset);
        const auto [left, right] = context_at(corpus.tokens(), places[place], kTopicWindow);
        for (const WordId other : std::span(left.begin(), right.end())) {
          seen[distinct] = other;
          distinct += counts[other]++ == 0 ? 1 : 0;
        }
      }
      std::vector<Associate> row;
      float total = 0;
      for (const WordId other : std::span(seen).first(distinct)) {
        const auto count = static_cast<float>(std::exchange(counts[other], 0));
        if (shares[other] == 0 || other == words[i]) continue;
        row.push_back({other, count});
        total += count;
      }
      for (auto& [other, weight] : row)
        weight = std::log((weight + 0.5F) / (total * shares[other] + 1.5F));
      std::erase_if(row, [](const Associate& one) { return one.weight <= 0; });
      const auto kept = row.begin() + std::min<std::ptrdiff_t>(kMostAssociates, std::ssize(row));
      const auto is_closer = [](const Associate& a, const Associate& b) {
        return std::tie(b.weight, a.word) < std::tie(a.weight, b.word);
      };
      std::nth_element(row.begin(), kept, row.end(), is_closer);
      std::sort(row.begin(), kept, is_closer);
      rows[words[i]].assign(row.begin(), kept);
      float squares = 0;
      for (const Associate& one : rows[words[i]]) squares += one.weight * one.weight;
      for (Associate& one : rows[words[i]]) one.weight /= std::sqrt(squares);
    }
    progress.advance(end - begin);
  });
  return rows;
}

std::vector<TopicVector> multiply(const Associations& rows, std::span<const TopicVector> vectors,
                                  int threads) {
  std::vector<TopicVector> products(rows.size());
  parallel_blocks(rows.size(), 256, threads, [&](std::size_t begin, std::size_t end, int) {
    for (std::size_t row = begin; row < end; ++row) {
      TopicVector sum{};
      for (const auto [word, weight] : rows[row]) {
        const float* term = vectors[word].data();
#pragma GCC unroll 24
        for (std::size_t i = 0; i < kTopics; ++i) sum[i] += weight * term[i];
      }
      products[row] = sum;
    }
  });
  return products;
}

/// Replaces the matrix by Q of its QR factorisation, in which R has no negative diagonal.
void orthonormalize(std::span<TopicVector> rows) {
  Eigen::Map<Eigen::Matrix<float, Eigen::Dynamic, kTopics, Eigen::RowMajor>> matrix(
      rows.front().data(), std::ssize(rows), kTopics);
  const Eigen::HouseholderQR<Eigen::MatrixXf> qr(matrix);
  Eigen::MatrixXf q = Eigen::MatrixXf::Zero(matrix.rows(), matrix.cols());
  for (Eigen::Index i = 0; i < q.diagonalSize(); ++i) q(i, i) = qr.matrixQR()(i, i) < 0 ? -1 : 1;
  qr.householderQ().applyThisOnTheLeft(q);
  matrix = q;
}

}  // namespace

std::vector<TopicVector> topic_vectors(const Corpus& corpus, const Runtime& runtime) {
  const Associations rows = associations_of(corpus, runtime);
  Associations columns(rows.size());
  for (WordId word = 0; word < rows.size(); ++word) {
    for (const auto [other, weight] : rows[word]) columns[other].push_back({word, weight});
  }
  std::vector<TopicVector> vectors(rows.size());
  Random random(1);
  for (TopicVector& vector : vectors)
    std::ranges::generate(vector, [&] { return static_cast<float>(random.uniform() - 0.5); });
  Progress progress(runtime, "main topics", kIterations);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    vectors = multiply(columns, vectors, runtime.threads);
    orthonormalize(vectors);
    vectors = multiply(rows, vectors, runtime.threads);
    progress.advance();
  }

  TopicVector sum{};
  const auto words =
      static_cast<float>(std::ranges::count(rows, false, &std::vector<Associate>::empty));
  for (TopicVector& vector : vectors) {
    scale_to_length(vector);
    add_scaled(sum, 1, vector);
  }
  for (WordId word = 0; word < rows.size(); ++word) {
    if (!rows[word].empty()) add_scaled(vectors[word], -1 / words, sum);
    scale_to_length(vectors[word]);
  }
  return vectors;
}

}  // namespace pds
