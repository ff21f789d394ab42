#include "baselines/word2vec_step.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pds {
namespace {

constexpr float kOne = 1;

float input_scale(CbowInput input, std::size_t inputs) {
  return input == CbowInput::kMean ? 1.0F / static_cast<float>(inputs) : 1.0F;
}

void add_scaled(float* to, float factor, const float* from, std::size_t width) {
  for (std::size_t i = 0; i < width; ++i) to[i] += factor * from[i];
}

/// The part of a batch's list that belongs to one position.
template <class T>
std::span<const T> part(const std::vector<T>& list, const std::vector<std::uint32_t>& starts,
                        std::size_t position) {
  return {list.data() + starts[position], list.data() + starts[position + 1]};
}

void find(std::vector<float*>& rows, DenseRows& matrix, std::span<const WordId> words) {
  rows.resize(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) rows[i] = matrix[words[i]];
}

}  // namespace

void plain_step(Word2vecWeights& weights, std::span<const WordId> inputs, WordId target,
                std::span<const WordId> negatives, CbowInput input, float alpha) {
  const std::size_t width = weights.input.width();
  std::vector<float> hidden(width);
  for (const WordId word : inputs) {
    add_scaled(hidden.data(), input_scale(input, inputs.size()), weights.input[word], width);
  }

  std::vector<WordId> outputs = {target};
  std::ranges::remove_copy(negatives, std::back_inserter(outputs), target);
  std::vector<float> steps;
  std::vector<float> hidden_step(width);
  for (const WordId word : outputs) {
    const float score = std::inner_product(hidden.begin(), hidden.end(), weights.output[word], 0.F);
    const float label = word == target ? 1 : 0;
    steps.push_back(alpha * (label - 1 / (1 + std::exp(-score))));
    add_scaled(hidden_step.data(), steps.back(), weights.output[word], width);
  }

  for (std::size_t i = 0; i < outputs.size(); ++i) {
    add_scaled(weights.output[outputs[i]], steps[i], hidden.data(), width);
  }
  for (const WordId word : inputs) add_scaled(weights.input[word], 1, hidden_step.data(), width);
}

void Batch::clear() {
  centers.clear();
  inputs.clear();
  targets.clear();
  negatives.clear();
  input_starts.resize(1);
  target_starts.resize(1);
}

void Batch::add(Word2vecModel model, std::span<const WordId> sentence, std::size_t position,
                std::size_t window) {
  const bool cbow = model == Word2vecModel::kCbow;
  centers.push_back(sentence[position]);
  (cbow ? targets : inputs).push_back(sentence[position]);
  const std::size_t end = std::min(position + window + 1, sentence.size());
  for (std::size_t i = position - std::min(position, window); i < end; ++i) {
    if (i != position) (cbow ? inputs : targets).push_back(sentence[i]);
  }
  input_starts.push_back(static_cast<std::uint32_t>(inputs.size()));
  target_starts.push_back(static_cast<std::uint32_t>(targets.size()));
}

BatchStep::BatchStep(Word2vecWeights& weights, CbowInput input, std::size_t largest_batch)
    : weights_(weights), input_(input), scratch_(2 * largest_batch, weights.input.width()) {
  for (std::size_t i = 0; i < largest_batch; ++i) {
    hidden_.push_back(scratch_[i]);
    hidden_steps_.push_back(scratch_[largest_batch + i]);
  }
}

void BatchStep::take(const Batch& batch, float alpha, const Batch& next) {
  find_rows(batch, next);
  score(batch);
  turn_scores_into_steps(batch, alpha);
  update(batch);
}

void BatchStep::find_rows(const Batch& batch, const Batch& next) {
  find(inputs_, weights_.input, batch.inputs);
  find(targets_, weights_.output, batch.targets);
  find(negatives_, weights_.output, batch.negatives);
  // The words of the windows are nearly all centres too.
  find(upcoming_, weights_.output, next.negatives);
  for (const WordId word : next.centers) {
    upcoming_.push_back(weights_.input[word]);
    upcoming_.push_back(weights_.output[word]);
  }
}

void BatchStep::score(const Batch& batch) {
  const std::size_t width = scratch_.width();
  const RowList hidden = std::span(hidden_).first(batch.size());
  scores_.resize(batch.size() * negatives_.size() + targets_.size());
  float* const target_scores = scores_.data() + batch.size() * negatives_.size();
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const RowList inputs = part(inputs_, batch.input_starts, i);
    const float scale = input_scale(input_, inputs.size());
    combine_rows(Store::kSet, hidden.subspan(i, 1), {&scale}, inputs, width);
    dot_products(part(targets_, batch.target_starts, i), hidden.subspan(i, 1), width,
                 target_scores + batch.target_starts[i]);
  }
  dot_products(hidden, negatives_, width, scores_.data());
}

void BatchStep::turn_scores_into_steps(const Batch& batch, float alpha) {
  apply_sigmoid(scores_);
  float* score = scores_.data();
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const auto targets = part(batch.targets, batch.target_starts, i);
    for (const WordId negative : batch.negatives) {
      int examples = 0;
      for (const WordId target : targets) examples += target != negative ? 1 : 0;
      *score++ *= -alpha * static_cast<float>(examples);
    }
  }
  for (std::size_t i = 0; i < targets_.size(); ++i) score[i] = alpha * (1 - score[i]);
}

void BatchStep::update(const Batch& batch) {
  const std::size_t width = scratch_.width();
  const RowList hidden = std::span(hidden_).first(batch.size());
  const RowList hidden_steps = std::span(hidden_steps_).first(batch.size());
  const RowList upcoming = upcoming_;
  const float* const target_steps = scores_.data() + batch.size() * negatives_.size();

  // All that reads the output vectors comes before all that changes them.
  combine_rows(Store::kSet, hidden_steps, {scores_.data(), negatives_.size(), 1}, negatives_, width,
               upcoming.first(upcoming.size() / 2));
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const RowList step = hidden_steps.subspan(i, 1);
    combine_rows(Store::kAdd, step, {target_steps + batch.target_starts[i], 0, 1},
                 part(targets_, batch.target_starts, i), width);
    combine_rows(Store::kAdd, part(inputs_, batch.input_starts, i), {&kOne}, step, width);
  }
  for (std::size_t i = 0; i < batch.size(); ++i) {
    combine_rows(Store::kAdd, part(targets_, batch.target_starts, i),
                 {target_steps + batch.target_starts[i], 1, 0}, hidden.subspan(i, 1), width);
  }
  combine_rows(Store::kAdd, negatives_, {scores_.data(), 1, negatives_.size()}, hidden, width,
               upcoming.subspan(upcoming.size() / 2));
}

}  // namespace pds
