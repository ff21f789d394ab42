#include "similarity/pds/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "lm/kernel/window_model.hpp"
#include "similarity/pds/profile.hpp"

namespace pds {
namespace {

constexpr std::string_view kContextsMismatch = "the contexts do not fit the corpus";

std::string section_name(Pos pos, std::string_view what) {
  return fmt::format("contexts.{}.{}", pos_name(pos), what);
}

WindowKey key_of_window(const Slot& slot, int window) {
  const SlotContext context = context_of(slot, window);
  return {context.identity(), context.left.back(), context.right.front()};
}

}  // namespace

void write_evidence(ContainerWriter& writer, const TargetSet& targets, const ContextSample& sample,
                    std::span<const float> log10_observed) {
  writer.add(section_name(targets.pos, "words"), targets.words);
  writer.add(section_name(targets.pos, "starts"), sample.starts);
  writer.add(section_name(targets.pos, "positions"), sample.positions);
  writer.add(section_name(targets.pos, "observed"), log10_observed);
}

double ContextTerms::mean() const {
  Profile profile(1);
  profile.add(probabilities);
  return profile[0];
}

Evidence::Evidence(const Container& file, const JoinedCorpus& corpus, const Vocabulary& vocabulary,
                   const Runtime& runtime)
    : file_(file),
      corpus_(corpus),
      vocabulary_(vocabulary),
      runtime_(runtime),
      fitted_(FittedSlotModel::read(file, runtime)),
      temperature_(file.has("temperature") ? file.read_value<double>("temperature") : 1) {
  file_.require(model().vocabulary_size() == vocabulary.size(), "it belongs to another thesaurus");
}

ContextTerms Evidence::terms(WordId a, WordId b) const {
  constexpr std::size_t kMostKept = 64;
  std::unique_lock lock(mutex_);
  if (const auto found = kept_.find({a, b}); found != kept_.end()) return found->second;
  lock.unlock();
  const ContextTerms computed = compute_terms(a, b);
  lock.lock();
  if (kept_.size() == kMostKept) kept_.clear();
  return kept_[{a, b}] = computed;
}

Position Evidence::best_context(WordId a, WordId b) const {
  const ContextTerms few = compute_terms(a, b, kFewContexts);
  const std::size_t best = std::ranges::max_element(few.probabilities) - few.probabilities.begin();
  return few.positions[best * few.positions.size() / few.probabilities.size()];
}

std::span<const Position> Evidence::contexts(WordId a) const {
  const Pos pos = vocabulary_.pos(a);
  const auto words = file_.read<WordId>(section_name(pos, "words"));
  const auto starts = file_.read<std::uint64_t>(section_name(pos, "starts"));
  const auto positions = file_.read<Position>(section_name(pos, "positions"));
  const std::size_t target = std::ranges::lower_bound(words, a) - words.begin();
  file_.require(corpus_.plain().tokens().words() <= vocabulary_.size() && target < words.size() &&
                    words[target] == a && target + 1 < starts.size() &&
                    starts[target] < starts[target + 1] && starts[target + 1] <= positions.size(),
                kContextsMismatch);
  return positions.subspan(starts[target], starts[target + 1] - starts[target]);
}

// The normaliser of p(b|c) is a sum over the whole vocabulary. But p(a|c) is stored, and
// p(b|c) / p(a|c) needs only the weights of those two words.
ContextTerms Evidence::compute_terms(WordId a, WordId b, std::size_t most) const {
  constexpr std::size_t kSlotsAtOnce = 1250;
  const std::span<const Position> own = contexts(a);
  const Pos pos = vocabulary_.pos(a);
  const auto positions = file_.read<Position>(section_name(pos, "positions"));
  const auto observed = file_.read<float>(section_name(pos, "observed"));
  file_.require(positions.size() == observed.size(), kContextsMismatch);

  const std::size_t all = own.size();
  const std::size_t count = std::min(all, most);
  ContextTerms found{own, std::vector<double>(count),
                     observed.subspan(own.data() - positions.data(), all),
                     std::vector<WindowKey>(count)};
  parallel_blocks(
      count, kSlotsAtOnce, runtime_.threads, [&](std::size_t begin, std::size_t end, int) {
        std::vector<Slot> slots;
        for (std::size_t i = begin; i < end; ++i) {
          const Slot& slot = slots.emplace_back(corpus_.slot(found.positions[i * all / count]));
          file_.require(slot.sentence[slot.begin] == a, kContextsMismatch);
          found.windows[i] = key_of_window(slot, window());
        }
        const std::vector<double> weights = model().log10_weights_of(slots, std::array{a, b}, {});
        for (std::size_t i = 0; i < slots.size(); ++i) {
          const double log10_ratio = (weights[2 * i + 1] - weights[2 * i]) / temperature_;
          if (!std::isfinite(log10_ratio)) continue;
          // With the observed word left out of the normaliser, its own weight can exceed that.
          found.probabilities[begin + i] = std::min(
              1.0, std::pow(10.0, found.log10_observed[(begin + i) * all / count] + log10_ratio));
        }
      });
  return found;
}

}  // namespace pds
