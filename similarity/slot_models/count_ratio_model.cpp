#include "similarity/slot_models/count_ratio_model.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <limits>
#include <numeric>
#include <vector>

#include "base/parallel.hpp"
#include "base/random.hpp"

namespace pds {
namespace {

std::uint32_t hash_of(const SlotContext& context) {
  std::uint64_t hash = context.left.size();
  for (const auto side : {context.left, context.right}) {
    for (const WordId word : side) hash = mix_bits(hash) + word;
  }
  return static_cast<std::uint32_t>(mix_bits(hash) >> 32);
}

std::strong_ordering compare(const SlotContext& a, const SlotContext& b) {
  const auto sides = [](std::span<const WordId> x, std::span<const WordId> y) {
    return std::lexicographical_compare_three_way(x.begin(), x.end(), y.begin(), y.end());
  };
  const auto left = sides(a.left, b.left);
  return std::is_neq(left) ? left : sides(a.right, b.right);
}

}  // namespace

CountRatioModel::CountRatioModel(const Corpus& corpus, int window, const Runtime& runtime)
    : corpus_(corpus), window_(window) {
  // Each place is a hash above a position. They are dealt by their top bits, then sorted.
  constexpr int kBucketShift = 52;
  const auto tokens = corpus.tokens();
  Progress progress(runtime, "context counts", 3 * tokens.size());
  const auto for_each_place = [&](auto&& visit) {
    parallel_blocks(tokens.size(), 1 << 20, 1, [&](Position begin, Position end, int) {
      for (Position at = begin; at < end; ++at) {
        if (is_filler(tokens[at])) visit(std::uint64_t{hash_of(context_of(at))} << 32 | at);
      }
      progress.advance(end - begin);
    });
  };
  std::vector<std::uint32_t> ends(std::size_t{1} << (64 - kBucketShift));
  for_each_place([&](std::uint64_t place) { ++ends[place >> kBucketShift]; });
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  BigVector<std::uint64_t> places(corpus.word_count());
  for_each_place([&](std::uint64_t place) { places[ends[place >> kBucketShift]++] = place; });

  contexts_.reserve(places.size());
  fillers_.reserve(places.size());
  auto begin = places.begin();
  for (const std::uint32_t bucket_end : ends) {
    const auto end = places.begin() + bucket_end;
    std::sort(begin, end);
    progress.advance(end - begin);
    while (begin != end) {
      const auto next =
          std::find_if(begin, end, [&](auto place) { return (place ^ *begin) >> 32; });
      count_fillers({begin, next});
      begin = next;
    }
  }
  progress.advance(tokens.size() - places.size());
}

SlotContext CountRatioModel::context_of(Position position) const {
  return context_at(corpus_.tokens(), position, window_);
}

void CountRatioModel::count_fillers(std::span<std::uint64_t> same_hash) {
  const auto tokens = corpus_.tokens();
  const auto position_of = [](std::uint64_t place) { return static_cast<Position>(place); };
  std::ranges::sort(
      same_hash,
      [&](Position a, Position b) {
        const auto order = compare(context_of(a), context_of(b));
        return std::is_neq(order) ? std::is_lt(order) : tokens[a] < tokens[b];
      },
      position_of);
  for (std::size_t i = 0; i < same_hash.size(); ++i) {
    const Position position = position_of(same_hash[i]);
    const bool is_new =
        i == 0 || std::is_neq(compare(context_of(position), context_of(contexts_.back().position)));
    if (is_new) contexts_.push_back({static_cast<std::uint32_t>(same_hash[i] >> 32), position, 0});
    if (is_new || fillers_.back().word != tokens[position]) {
      fillers_.push_back({tokens[position], 0});
    }
    ++fillers_.back().count;
    contexts_.back().fillers_end = static_cast<std::uint32_t>(fillers_.size());
  }
}

std::span<const CountRatioModel::FillerCount> CountRatioModel::fillers_of(
    const SlotContext& context) const {
  const std::uint32_t hash = hash_of(context);
  for (auto found = std::ranges::lower_bound(contexts_, hash, {}, &Context::hash);
       found != contexts_.end() && found->hash == hash; ++found) {
    if (std::is_neq(compare(context_of(found->position), context))) continue;
    const std::uint32_t begin = found == contexts_.begin() ? 0 : (found - 1)->fillers_end;
    return std::span(fillers_).subspan(begin, found->fillers_end - begin);
  }
  return {};
}

void CountRatioModel::log10_weights(const SlotContext& context, std::span<double> weights) const {
  std::ranges::fill(weights, -std::numeric_limits<double>::infinity());
  for (const FillerCount& filler : fillers_of(context)) {
    weights[filler.word] = std::log10(filler.count);
  }
}

void CountRatioModel::sum_distributions(const SumRequest& request, const Runtime& runtime,
                                        const GroupSink& sink) const {
  Progress progress(runtime, "slot distributions", request.groups.size());
  parallel_for(request.groups.size(), runtime.threads, [&](std::size_t index, int) {
    const ContextGroup& group = request.groups[index];
    std::vector<double> by_word(vocabulary_size());
    std::vector<float> log10_observed;
    for (const Position position : group.positions) {
      const auto fillers = fillers_of(context_at(request.tokens, position, request.window));
      double total = 0;
      double observed = 0;
      for (const FillerCount& filler : fillers) {
        total += filler.count;
        if (filler.word == group.word) observed = filler.count;
      }
      if (request.exclude_observed) total -= observed;
      log10_observed.push_back(static_cast<float>(std::log10(observed / total)));
      if (total == 0) continue;
      for (const FillerCount& filler : fillers) by_word[filler.word] += filler.count / total;
    }
    if (request.exclude_observed) by_word[group.word] = 0;
    std::vector<double> sums;
    for (const WordId word : request.columns) sums.push_back(by_word[word]);
    sink({index, sums, log10_observed});
    progress.advance();
  });
}

}  // namespace pds
