#include "baselines/word2vec/word2vec_step.hpp"

#include <algorithm>
#include <utility>

namespace pds {
namespace {

float input_scale(CbowInput input, std::size_t inputs) {
  return input == CbowInput::kMean ? 1.0F / static_cast<float>(inputs) : 1.0F;
}

void find(std::vector<float*>& rows, DenseRows& matrix, std::span<const WordId> words) {
  rows.resize(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) rows[i] = matrix[words[i]];
}

/// Where in the text a batch's windows begin and end.
std::pair<std::size_t, std::size_t> extent(const Batch& batch) {
  return {std::ranges::min(batch.windows, {}, &ContextWindow::begin).begin,
          std::ranges::max(batch.windows, {}, &ContextWindow::end).end};
}

/// The floats to fetch for each turn of a product's inner loop, so that the next batch's rows take
/// about a whole step to arrive. Asked for any faster, memory falls behind and stalls the loop. The
/// wide strips are AVX-512's, where a turn does four times the work.
std::size_t prefetch_pace() {
  return strip_width() > 64 ? 16 : 4;
}

}  // namespace

BatchStep::BatchStep(Word2vecWeights& weights, Word2vecModel model, CbowInput input,
                     std::size_t largest_batch)
    : weights_(weights),
      model_(model),
      input_(input),
      scratch_(2 * largest_batch, weights.input.width()) {}

void BatchStep::take(const Batch& batch, float alpha, const Batch& next) {
  find_rows(batch);
  aim_prefetcher(batch, next);
  scores_.resize(examples_.size() * negatives_.size());
  for (std::size_t first = 0; first < examples_.size(); first += kTileRows) {
    score(first, std::min(kTileRows, examples_.size() - first));
  }
  turn_scores_into_steps(alpha, batch.negative_sets);
  collect_updates();
  update();
}

void BatchStep::find_rows(const Batch& batch) {
  const auto [first, end] = extent(batch);
  find(inputs_, weights_.input, batch.text.subspan(first, end - first));
  find(negatives_, weights_.output, batch.negatives);
  const std::size_t count = batch.windows.size();
  const bool is_cbow = model_ == Word2vecModel::kCbow;
  if (is_cbow) {
    outputs_.resize(count);
  } else {
    find(outputs_, weights_.output, batch.text.subspan(first, end - first));
  }
  examples_.resize(count);
  hidden_.resize(count);
  hidden_steps_.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const ContextWindow& window = batch.windows[i];
    const Places center{window.center - first, window.center - first + 1, end};
    const Places around{window.begin - first, window.end - first, center.begin};
    hidden_[i] = scratch_[2 * i];
    hidden_steps_[i] = scratch_[2 * i + 1];
    if (is_cbow) {
      examples_[i] = {around, {i, i + 1, end}};
      outputs_[i] = weights_.output[batch.text[window.center]];
    } else {
      examples_[i] = {center, around};
    }
  }
}

void BatchStep::aim_prefetcher(const Batch& batch, const Batch& next) {
  upcoming_.clear();
  for (const WordId word : next.negatives) upcoming_.push_back(weights_.output[word]);
  if (!next.windows.empty()) {
    const auto fetch = [&](const DenseRows& matrix, std::size_t place) {
      upcoming_.push_back(matrix[next.text[place]]);
    };
    if (model_ == Word2vecModel::kCbow) {
      for (const ContextWindow& window : next.windows) fetch(weights_.output, window.center);
    }
    const std::size_t end = extent(next).second;
    for (std::size_t place = extent(batch).second; place < end; ++place) {
      fetch(weights_.input, place);
      if (model_ == Word2vecModel::kSkipGram) fetch(weights_.output, place);
    }
  }
  prefetcher_ = Prefetcher(upcoming_, scratch_.width(), prefetch_pace());
}

void BatchStep::score(std::size_t first, std::size_t count) {
  const std::size_t width = scratch_.width();
  const auto examples = std::span(examples_).subspan(first, count);
  const auto hidden = std::span(hidden_).subspan(first, count);
  std::size_t begin = outputs_.size();
  std::size_t end = 0;
  to_hidden_.reset(hidden, inputs_.size());
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [inputs, targets] = examples[i];
    begin = std::min(begin, targets.begin);
    end = std::max(end, targets.end);
    if (model_ == Word2vecModel::kSkipGram) {
      hidden[i] = inputs_[inputs.begin];
      continue;
    }
    const float scale = input_scale(input_, inputs.size());
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      to_hidden_.add(i, {inputs_[inputs[k]], scale});
    }
  }
  store_sums(Store::kSet, to_hidden_, {0, width}, prefetcher_);
  dot_products(hidden, negatives_, width, scores_.data() + first * negatives_.size(),
               negatives_.size(), prefetcher_);

  // Neighbours have most of their targets in common, so all pairs are the cheapest way to them.
  pair_scores_.resize(count * (end - begin));
  dot_products(hidden, std::span(outputs_).subspan(begin, end - begin), width, pair_scores_.data(),
               end - begin, prefetcher_);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = 0; k < examples[i].targets.size(); ++k) {
      scores_.push_back(pair_scores_[i * (end - begin) + examples[i].targets[k] - begin]);
    }
  }
}

void BatchStep::turn_scores_into_steps(float alpha, std::size_t negative_sets) {
  scores_.resize(DenseRows::padded(scores_.size()));
  apply_sigmoid(scores_);
  // A step is alpha * (label - sigmoid). A negative's label is 0, and its one score stands for all
  // of the example's targets, averaged over the sets. A target's label is 1.
  float* score = scores_.data();
  for (const Example& example : examples_) {
    const float factor =
        -alpha * static_cast<float>(example.targets.size()) / static_cast<float>(negative_sets);
    for (std::size_t n = 0; n < negatives_.size(); ++n) *score++ *= factor;
  }
  for (; score != scores_.data() + scores_.size(); ++score) *score = alpha * (1 - *score);

  // A negative does not count against a target that is the same word.
  for (std::size_t n = 0; n < negatives_.size(); ++n) {
    if (std::ranges::find(outputs_, negatives_[n]) == outputs_.end()) continue;
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      const Places& targets = examples_[i].targets;
      int others = 0;
      for (std::size_t k = 0; k < targets.size(); ++k) {
        others += outputs_[targets[k]] != negatives_[n] ? 1 : 0;
      }
      scores_[i * negatives_.size() + n] *=
          static_cast<float>(others) / static_cast<float>(targets.size());
    }
  }
}

void BatchStep::collect_updates() {
  from_targets_.reset(hidden_steps_, outputs_.size());
  to_targets_.reset(outputs_, examples_.size());
  to_inputs_.reset(inputs_, examples_.size());
  const float* step = scores_.data() + examples_.size() * negatives_.size();
  for (std::size_t i = 0; i < examples_.size(); ++i) {
    const auto& [inputs, targets] = examples_[i];
    for (std::size_t k = 0; k < targets.size(); ++k, ++step) {
      from_targets_.add(i, {outputs_[targets[k]], *step});
      to_targets_.add(targets[k], {hidden_[i], *step});
    }
    for (std::size_t k = 0; k < inputs.size(); ++k)
      to_inputs_.add(inputs[k], {hidden_steps_[i], 1});
  }
}

// All that reads a weight comes before all that changes it. Columns do not depend on each other,
// so both sums over the negatives are done for one strip of them while it is in the cache.
void BatchStep::update() {
  const std::size_t width = scratch_.width();
  const std::size_t strip = strip_width();
  const DenseSums from_negatives{hidden_steps_, negatives_, scores_.data(), negatives_.size(), 1};
  const DenseSums to_negatives{negatives_, hidden_, scores_.data(), 1, negatives_.size()};
  store_sums(Store::kSet, from_targets_, {0, width}, prefetcher_);
  for (std::size_t begin = 0; begin < width; begin += strip) {
    const Columns columns{begin, std::min(begin + strip, width)};
    store_sums(Store::kAdd, from_negatives, columns, prefetcher_);
    store_sums(Store::kAdd, to_negatives, columns, prefetcher_);
  }
  store_sums(Store::kAdd, to_targets_, {0, width}, prefetcher_);
  store_sums(Store::kAdd, to_inputs_, {0, width}, prefetcher_);
}

}  // namespace pds
