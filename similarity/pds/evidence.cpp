#include "similarity/pds/evidence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/parallel.hpp"
#include "base/store/number_stream.hpp"
#include "lm/kernel/window_model.hpp"
#include "similarity/pds/profile.hpp"

namespace pds {
namespace {

constexpr std::string_view kContextsMismatch = "the contexts do not fit the corpus";

/// The step in which a log10 is stored.
constexpr float kLogUnit = 0x1p-18F;

std::string section_of_word(WordId word) {
  return fmt::format("contexts.{}", word);
}

/// For each context its step from the one before, and its logarithm in units, with the sign as the
/// lowest bit. Minus zero says that the bits of a float follow instead.
std::string packed_sample(std::span<const Position> positions, std::span<const float> logarithms) {
  constexpr float kMostUnits = 0x1p30F;
  std::string stream;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    append_number_to(stream, positions[i] - (i == 0 ? 0 : positions[i - 1]));
    if (const float units = std::abs(logarithms[i]) / kLogUnit; units < kMostUnits) {
      const auto size = static_cast<std::uint32_t>(std::lrint(units));
      append_number_to(stream, 2 * size + (size > 0 && logarithms[i] < 0 ? 1 : 0));
    } else {
      append_number_to(stream, 1);
      append_number_to(stream, std::bit_cast<std::uint32_t>(logarithms[i]));
    }
  }
  return stream;
}

ContextTerms unpacked_sample(NumberReader numbers) {
  ContextTerms sample;
  for (Position at = 0; !numbers.empty();) {
    sample.positions.push_back(at += numbers.next());
    const std::uint32_t code = numbers.next();
    sample.log10_observed.push_back(code == 1 ? std::bit_cast<float>(numbers.next())
                                              : static_cast<float>(code >> 1) *
                                                    (code % 2 == 0 ? kLogUnit : -kLogUnit));
  }
  return sample;
}

ContextTerms sample_before_version_3(const Container& file, WordId word, Pos pos) {
  const std::string name = fmt::format("contexts.{}.", pos_name(pos));
  const auto words = file.read<WordId>(name + "words");
  const auto starts = file.read<std::uint64_t>(name + "starts");
  const auto positions = file.read<Position>(name + "positions");
  const auto observed = file.read<float>(name + "observed");
  const std::size_t target = std::ranges::lower_bound(words, word) - words.begin();
  file.require(target < words.size() && words[target] == word && target + 1 < starts.size() &&
                   starts[target] < starts[target + 1] && starts[target + 1] <= positions.size() &&
                   positions.size() == observed.size(),
               kContextsMismatch);
  return {
      .positions = {positions.data() + starts[target], positions.data() + starts[target + 1]},
      .log10_observed = {observed.data() + starts[target], observed.data() + starts[target + 1]}};
}

WindowKey key_of_window(const Slot& slot, int window) {
  const SlotContext context = context_of(slot, window);
  return {context.identity(), context.left.back(), context.right.front()};
}

}  // namespace

void write_evidence(ContainerWriter& writer, const TargetSet& targets, const ContextSample& sample,
                    std::span<const float> log10_observed, int threads) {
  add_sections(writer, targets.size(), threads, [&](std::size_t at) {
    return std::pair(section_of_word(targets.words[at]),
                     packed_sample(sample.of(at), log10_observed.subspan(sample.starts[at])));
  });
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

ContextTerms Evidence::sample_of(WordId a) const {
  ContextTerms sample = file_.version() < 3
                            ? sample_before_version_3(file_, a, vocabulary_.pos(a))
                            : unpacked_sample({file_, file_.read_text(section_of_word(a))});
  file_.require(corpus_.plain().tokens().words() <= vocabulary_.size() && !sample.positions.empty(),
                kContextsMismatch);
  return sample;
}

// The normaliser of p(b|c) is a sum over the whole vocabulary. But p(a|c) is stored, and
// p(b|c) / p(a|c) needs only the weights of those two words.
ContextTerms Evidence::compute_terms(WordId a, WordId b, std::size_t most) const {
  constexpr std::size_t kSlotsAtOnce = 1250;
  ContextTerms found = sample_of(a);
  const std::size_t all = found.positions.size();
  const std::size_t count = std::min(all, most);
  found.probabilities.resize(count);
  found.windows.resize(count);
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
