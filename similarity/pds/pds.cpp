#include "similarity/pds/pds.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/error.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/kernel/context_sums.hpp"
#include "lm/kernel/template_model.hpp"
#include "similarity/pds/pds_evidence.hpp"
#include "similarity/slot_models/count_ratio_model.hpp"
#include "similarity/symmetric_scores.hpp"

namespace pds {
namespace {

/// More makes the kernel no faster to speak of.
constexpr std::uint64_t kAmpleWorkingBytes = std::uint64_t{3} << 30;
/// For the program, the threads' own space and whatever the caller holds.
constexpr std::uint64_t kSpareBytes = std::uint64_t{256} << 20;

KneserNeySettings model_settings(const PdsSettings& settings) {
  return {settings.order.value_or(settings.window + 1), settings.discount, settings.prune};
}

std::uint64_t token_count(const Vocabulary& vocabulary) {
  std::uint64_t tokens = 0;
  for (WordId word = 0; word < vocabulary.size(); ++word) tokens += vocabulary.count(word);
  return tokens;
}

/// The scores and the samples.
std::uint64_t result_bytes(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                           const PdsSettings& settings) {
  std::uint64_t bytes = 0;
  for (const TargetSet& set : targets) {
    bytes += SymmetricScores::bytes_for(set.size());
    for (const WordId word : set.words) {
      bytes += std::min<std::uint64_t>(vocabulary.count(word), settings.contexts) *
               (sizeof(Position) + sizeof(float));
    }
  }
  return bytes;
}

/// However few its contexts, a pass lists the fillers of the common templates, and those grow with
/// the corpus.
std::uint64_t common_list_bytes(std::uint64_t tokens) {
  return 3 * tokens;
}

std::uint64_t least_working_bytes(std::uint64_t tokens, const PdsSettings& settings) {
  const std::uint64_t contexts = std::min<std::uint64_t>(tokens, 500'000);
  return contexts * working_bytes_per_context(model_settings(settings).order, settings.window);
}

[[noreturn]] void refuse(std::uint64_t needed, std::uint64_t allowed) {
  throw Error(
      "PDS needs about {} of memory here, and --memory allows {}. Allow more, or use a smaller "
      "window or a higher min_count.",
      format_bytes(needed), format_bytes(allowed));
}

}  // namespace

std::unique_ptr<Similarity> pds_similarity(const SlotModel& model, const Corpus& corpus,
                                           const TargetSet& targets, const PdsSettings& settings,
                                           std::uint64_t working_bytes, const Runtime& runtime,
                                           WeighedContexts* contexts) {
  ContextSample sample = sample_contexts(corpus, targets.words, settings.contexts, settings.seed);
  std::vector<ContextGroup> groups;
  for (std::size_t a = 0; a < targets.size(); ++a)
    groups.push_back({targets.words[a], sample.of(a)});
  if (contexts != nullptr) contexts->log10_observed.resize(sample.positions.size());

  auto scores = std::make_unique<SymmetricScores>(targets.size(), 1.0F);
  std::mutex mutex;
  const SumRequest request{corpus.tokens(), settings.window,           groups,
                           targets.words,   settings.exclude_observed, working_bytes};
  model.sum_distributions(request, runtime, [&](const GroupSums& row) {
    const std::size_t a = row.group;
    // Equation 3: p(b|a) is the mean of p(b|c) over the sampled contexts of a.
    const double count = std::max<double>(1, static_cast<double>(sample.of(a).size()));
    std::vector<float> roots(targets.size());
    for (std::size_t b = 0; b < roots.size(); ++b) {
      roots[b] = static_cast<float>(std::sqrt(row.sums[b] / count));
    }
    if (contexts != nullptr) {
      std::ranges::copy(row.log10_observed, contexts->log10_observed.data() + sample.starts[a]);
    }
    // Equation 4: sim(a, b) = sqrt(p(b|a)) * sqrt(p(a|b)), whichever of the two comes first.
    const std::scoped_lock lock(mutex);
    for (std::size_t b = 0; b < roots.size(); ++b) scores->at(a, b) *= roots[b];
    scores->at(a, a) *= roots[a];
  });
  if (contexts != nullptr) contexts->sample = std::move(sample);
  return scores;
}

Similarities pds_similarities(const Corpus& corpus, std::span<const TargetSet> targets,
                              const PdsSettings& settings, const Runtime& runtime,
                              PdsEvidence* evidence) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  const std::uint64_t corpus_bytes = corpus.tokens().size_bytes();
  if (runtime.memory != 0) {
    const std::uint64_t needed = corpus_bytes + pds_memory_estimate(vocabulary, targets, settings);
    if (needed > runtime.memory) refuse(needed, runtime.memory);
  }
  if (evidence != nullptr) evidence->contexts.resize(targets.size());
  const auto score_all = [&](const SlotModel& model, std::uint64_t working_bytes) {
    Similarities similarities;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      similarities.push_back(pds_similarity(model, corpus, targets[i], settings, working_bytes,
                                            runtime, evidence ? &evidence->contexts[i] : nullptr));
    }
    return similarities;
  };
  if (settings.model == SlotModelKind::kCountRatio) {
    return score_all(CountRatioModel(corpus, settings.window, runtime), kAmpleWorkingBytes);
  }

  const LanguageModel model = estimate_kneser_ney(corpus, model_settings(settings), runtime);
  const TemplateModel templates(model, SlotIndex(model, SlotIndex::kForSums, runtime));
  std::uint64_t working_bytes = kAmpleWorkingBytes;
  if (runtime.memory != 0) {
    const std::uint64_t tokens = corpus.tokens().size();
    const std::uint64_t held = corpus_bytes + model.bytes() + templates.index().bytes() +
                               result_bytes(vocabulary, targets, settings) +
                               common_list_bytes(tokens) + kSpareBytes;
    const std::uint64_t needed = held + least_working_bytes(tokens, settings) / 2;
    if (needed > runtime.memory) refuse(needed, runtime.memory);
    working_bytes = std::min(working_bytes, runtime.memory - held);
  }
  if (evidence != nullptr) evidence->model = model;
  return score_all(templates, working_bytes);
}

std::uint64_t pds_memory_estimate(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                                  const PdsSettings& settings) {
  const std::uint64_t tokens = token_count(vocabulary);
  const std::uint64_t results = result_bytes(vocabulary, targets, settings);
  if (settings.model == SlotModelKind::kCountRatio) {
    return tokens * CountRatioModel::kBytesPerToken + results + kSpareBytes;
  }
  const KneserNeyMemory model = forecast_kneser_ney_memory(tokens, model_settings(settings));
  // A weight an n-gram, and the bigrams listed by their last word.
  const std::uint64_t index = model.ngrams * sizeof(float) + tokens;
  const std::uint64_t kernel =
      results + common_list_bytes(tokens) + least_working_bytes(tokens, settings);
  const std::uint64_t suffix_links = 2 * tokens * sizeof(NodeId);
  return std::max(model.peak, model.model + index + std::max(kernel, suffix_links)) + kSpareBytes;
}

}  // namespace pds
