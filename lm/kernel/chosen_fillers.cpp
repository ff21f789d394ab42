#include "lm/kernel/chosen_fillers.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "lm/ngram/scoring.hpp"

namespace pds {

ChosenFillers::ChosenFillers(const LanguageModel& model, std::span<const WordId> fillers)
    : model_(model),
      fillers_(fillers),
      searches_(fillers.size()),
      sought_(fillers.size()),
      of_suffix_(fillers.size()) {
  for (std::uint32_t place = 0; place < fillers.size(); ++place) {
    searches_.set(place, {fillers[place], fillers[place] + 1}, fillers[place]);
    sought_[place] = {.place = place};
  }
  find_sought(model.level(1), fillers.size());
}

ChosenFillers::Template ChosenFillers::find_sought(const TrieLevel& level, std::size_t searches) {
  searches_.run(level, searches);
  std::size_t found = 0;
  for (std::size_t i = 0; i < searches; ++i) {
    sought_[found] = {sought_[i].place, searches_[i], sought_[i].backed_off};
    found += searches_[i] != kNoNode ? 1 : 0;
  }
  for (const Sought& one : std::span(sought_).first(found)) {
    level.prefetch_record(one.found);
    level.prefetch_record_end(one.found);
  }
  const auto begin = static_cast<std::uint32_t>(matches_.size());
  matches_.resize(begin + found);
  for (std::size_t i = 0; i < found; ++i) {
    const NodeId node = sought_[i].found;
    const float probability = level.log10_probability(node);
    matches_[begin + i] = {sought_[i].place, level.children(node), probability,
                           level.log10_backoff(node), probability - sought_[i].backed_off};
  }
  return {begin, static_cast<std::uint32_t>(matches_.size())};
}

ChosenFillers::Template ChosenFillers::extend_left(Template suffix, std::span<const WordId> left) {
  const auto [known, is_new] = to_left_.try_emplace(std::uint64_t{suffix.begin} << 32 | left[0]);
  Template& made = known->second;
  const NodeId history = is_new ? model_.find(left) : kNoNode;
  if (history == kNoNode) return made;
  const auto length = static_cast<int>(left.size());
  const NodeRange siblings = model_.level(length).children(history);
  const float backoff = model_.level(length).log10_backoff(history);
  std::size_t count = 0;
  for (const Match& match : matches_of(siblings.empty() ? Template() : suffix)) {
    searches_.set(count, siblings, fillers_[match.place]);
    sought_[count++] = {.place = match.place, .backed_off = double{backoff} + match.probability};
  }
  made = find_sought(model_.level(length + 1), count);
  made.left_backoff = backoff;
  return made;
}

ChosenFillers::Template ChosenFillers::extend_right(Template prefix, WordId word, int length,
                                                    const Template* suffix,
                                                    float suffix_probability) {
  const auto [known, is_new] = to_right_.try_emplace(std::uint64_t{prefix.begin} << 32 | word);
  Template& made = known->second;
  if (!is_new) return made;
  // A filler needs both shorter templates. Infinity marks one that the suffix lacks.
  constexpr float kLacking = std::numeric_limits<float>::infinity();
  for (const Match& match : matches_of(prefix))
    of_suffix_[match.place] = suffix != nullptr ? kLacking : suffix_probability;
  for (const Match& match : matches_of(suffix != nullptr ? *suffix : Template()))
    of_suffix_[match.place] = match.probability;
  std::size_t count = 0;
  for (const Match& match : matches_of(prefix)) {
    const float shorter = of_suffix_[match.place];
    searches_.set(count, match.children, word);
    sought_[count] = {.place = match.place, .backed_off = double{match.backoff} + shorter};
    count += (shorter < kLacking ? 1 : 0) & (match.children.empty() ? 0 : 1);
  }
  return made = find_sought(model_.level(length), count);
}

void ChosenFillers::score(const SlotContext& context, std::span<double> scores) {
  const auto reach = static_cast<std::size_t>(model_.order() - 1);
  const auto left = context.left.last(std::min(context.left.size(), reach));
  const auto right = context.right.first(std::min(context.right.size(), reach));
  scores = scores.first(fillers_.size());
  std::ranges::fill(scores, 0);
  if (fillers_.empty()) return;
  // What a filler gets that is in no stored n-gram of the window, but for its own probability.
  double common = 0;

  // At i, the template that starts i words before the slot and ends at the word being scored. The
  // first `live` have matches.
  std::array<Template, kMaxOrder> ending{};
  ending[0].end = fillers_.size();
  std::size_t live = 1;
  for (std::size_t length = 1; length <= left.size(); ++length) {
    if (live == length) {
      ending[length] = extend_left(ending[length - 1], left.last(length));
      common += ending[length].left_backoff;
      live += ending[length].empty() ? 0 : 1;
    } else if (const NodeId history = model_.find(left.last(length)); history != kNoNode) {
      common += model_.level(static_cast<int>(length)).log10_backoff(history);
    } else {
      break;
    }
  }

  WordScorer without_filler(model_);
  for (std::size_t read = 0;; ++read) {
    const bool is_last = read == right.size();
    for (const Template& one : std::span(ending).first(live)) {
      for (const Match& match : matches_of(one))
        scores[match.place] += match.gain + (is_last ? 0 : match.backoff);
    }
    if (is_last) break;
    const float alone = without_filler.score(right[read]);
    common += alone;
    live = std::min(live, reach - read);
    for (std::size_t before = 0; before < live; ++before) {
      ending[before] =
          extend_right(ending[before], right[read], static_cast<int>(before + read + 2),
                       before > 0 ? &ending[before - 1] : nullptr, alone);
      if (ending[before].empty()) live = before;
    }
  }
  for (std::size_t b = 0; b < fillers_.size(); ++b)
    scores[b] =
        is_filler(fillers_[b]) ? scores[b] + common : -std::numeric_limits<double>::infinity();
}

}  // namespace pds
