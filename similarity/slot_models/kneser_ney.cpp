// The paper's slot model (section 3.3): equation 5 over a Kneser-Ney language model.

#include "lm/estimation/kneser_ney.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>

#include "base/budget.hpp"
#include "base/lazy.hpp"
#include "base/parallel.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/estimation/count_stages.hpp"
#include "lm/kernel/chosen_fillers.hpp"
#include "lm/kernel/context_sums.hpp"
#include "lm/kernel/slot_first_trie.hpp"
#include "lm/kernel/word_by_word_model.hpp"
#include "lm/ngram/batch_scoring.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {
namespace {

/// More makes the kernel no faster to speak of. `model_bytes` include the index.
std::uint64_t ample_pass_bytes(std::uint64_t model_bytes) {
  return std::max(std::uint64_t{1} << 30, 3 * model_bytes);
}

/// Smaller passes would spend nearly all their time on the lists of the common templates.
std::uint64_t least_pass_bytes(std::uint64_t tokens, int order, int window) {
  return pass_bytes(tokens / 1000, tokens, order, window);
}

/// What the threads collect below the commonest words, before it is added to a pass's lists.
std::uint64_t walking_bytes(std::uint64_t tokens, int threads) {
  return tokens / 3 * std::min(threads, 8) + (4 << 20);
}

/// The share of a model that lies below the few words at which the threads of a walk are at work.
constexpr std::uint64_t kWalkedShare = 7;

/// A weight an n-gram, and the bigrams listed by their last word.
std::uint64_t index_bytes(std::uint64_t ngrams, std::uint64_t bigrams) {
  return ngrams * sizeof(float) + bigrams * sizeof(SlotIndex::Extension);
}

/// The log10 probability of each filler and the words after it, from one text of the filled
/// windows. That reads each window once for each filler, but the look-ups wait for memory together.
/// A left side must be the whole history of its slot, as it is if the window is at least the order
/// less one.
void score_filled_windows(const LanguageModel& model, std::span<const Slot> slots, int window,
                          std::span<const WordId> fillers, std::span<double> scores) {
  std::vector<WordId> text;
  std::vector<std::pair<std::size_t, std::size_t>> counted;
  for (const Slot& slot : slots) {
    const auto [left, right] = context_of(slot, window);
    for (const WordId filler : fillers) {
      text.insert(text.end(), left.begin(), left.end());
      counted.emplace_back(text.size(), 1 + right.size());
      text.push_back(filler);
      text.insert(text.end(), right.begin(), right.end());
    }
  }
  std::vector<float> of_tokens(text.size());
  score_tokens(model, text, of_tokens);
  for (std::size_t i = 0; const auto& [first, length] : counted) {
    const auto terms = std::span(of_tokens).subspan(first, length);
    scores[i++] = is_filler(text[first]) ? std::accumulate(terms.begin(), terms.end(), 0.0)
                                         : -std::numeric_limits<double>::infinity();
  }
}

class KneserNeyModel final : public SlotModel {
 public:
  KneserNeyModel(LanguageModel model, int window, bool is_mapped)
      : model_(std::move(model)), window_(window), is_mapped_(is_mapped) {}

  std::size_t vocabulary_size() const override { return model_.vocabulary().size(); }
  void write(ContainerWriter& writer) const override { model_.write(writer); }
  void log10_weights(const Slot& slot, std::span<double> weights) const override {
    weigh_word_by_word(model_, context_of(slot, window_), weights);
  }

  std::vector<double> log10_weights_of(std::span<const Slot> slots, std::span<const WordId> fillers,
                                       const Runtime& runtime) const override {
    std::vector<double> rows(slots.size() * fillers.size());
    if (fillers.size() <= 2 && window_ + 1 >= model_.order()) {
      score_filled_windows(model_, slots, window_, fillers, rows);
      return rows;
    }
    std::vector<std::optional<ChosenFillers>> of_worker(std::max(1, runtime.threads));
    parallel_blocks(slots.size(), 64, runtime.threads,
                    [&](std::size_t begin, std::size_t end, int worker) {
                      std::optional<ChosenFillers>& chosen = of_worker[worker];
                      if (!chosen) chosen.emplace(model_, fillers);
                      for (std::size_t i = begin; i < end; ++i) {
                        chosen->score(context_of(slots[i], window_),
                                      std::span(rows).subspan(i * fillers.size()));
                      }
                    });
    return rows;
  }

  void sum_distributions(const Corpus& corpus, const SumRequest& request, const Runtime& runtime,
                         const GroupSink& sink) const override {
    const TemplateModel& templates = this->templates(runtime);
    const std::uint64_t tokens = corpus.tokens().size();
    const std::uint64_t bytes = templates.language_model().bytes() + templates.index().bytes();
    const std::uint64_t fixed = walking_bytes(tokens, runtime.threads) +
                                (templates.slot_first().empty() ? bytes : bytes / kWalkedShare);
    const std::uint64_t least = least_pass_bytes(tokens, model_.order(), window_);
    const std::uint64_t spare = std::max(spare_memory(), fixed + least) - fixed;
    sum_context_distributions(templates, corpus.tokens(), window_, request,
                              std::min(spare, ample_pass_bytes(bytes)), runtime, sink);
  }

  bool export_to(std::string_view format, const TextSink& sink,
                 const Runtime& runtime) const override {
    if (format == "arpa") write_arpa(model_, sink, runtime);
    return format == "arpa";
  }

 private:
  const TemplateModel& templates(const Runtime& runtime) const {
    const LanguageModel& fast = in_huge_pages_.get([&] {
      LanguageModel copy = model_;
      if (is_mapped_ && copy.bytes() <= spare_memory() / 8) copy.copy_to_huge_pages();
      return copy;
    });
    return templates_.get([&] {
      SlotIndex index(fast, SlotIndex::kForSums, runtime);
      const std::uint64_t bytes = fast.bytes() + index.bytes();
      std::vector<TrieLevel> slot_first;
      if (fast.order() > 1 && bytes > spare_memory() / 2)
        slot_first = slot_first_trie(fast, index, runtime);
      return TemplateModel(fast, std::move(index), std::move(slot_first));
    });
  }

  LanguageModel model_;
  int window_;
  bool is_mapped_;
  Lazy<LanguageModel> in_huge_pages_;
  Lazy<TemplateModel> templates_;
};

SlotModelRecipe read_kneser_ney(SettingsReader& reader, int window) {
  KneserNeySettings settings;
  settings.order = reader.number("lm.order", window + 1, 1, kMaxOrder);
  settings.discount = reader.parsed("lm.discount", settings.discount);
  settings.prune = reader.parsed("lm.prune", settings.prune);
  const auto fit = [=](const Corpus& corpus, const ContextsWanted& wanted, const Runtime& runtime) {
    return std::make_unique<KneserNeyModel>(
        estimate_in_shares(corpus, settings, wanted.shares, wanted.cache, runtime), window, false);
  };
  const auto pieces = [=](const Corpus& corpus, const ContextsWanted& wanted) {
    const auto counts = count_stages(corpus, settings, wanted.shares, wanted.cache);
    return std::vector<std::shared_ptr<const Stage>>(counts.begin(), counts.end());
  };
  const auto size = [=](const Vocabulary& vocabulary) {
    const std::uint64_t tokens = vocabulary.total();
    const KneserNeyMemory forecast = forecast_kneser_ney_memory(vocabulary, settings);
    const std::uint64_t kernel =
        walking_bytes(tokens, 2) + pass_bytes(tokens / 50, tokens, settings.order, window);
    const std::uint64_t usual = std::max(
        forecast.peak, forecast.model + index_bytes(forecast.ngrams, tokens / 12) + kernel);
    // The index is made with two levels at hand, which is more than packing one takes.
    constexpr std::uint64_t kBytesOfLevels = 13;
    const std::uint64_t least = std::max(
        {tokens * sizeof(WordId) + forecast.least, kBytesOfLevels * forecast.in_largest_level,
         2 * forecast.model / kWalkedShare + walking_bytes(tokens, 2) +
             least_pass_bytes(tokens, settings.order, window)});
    return Bytes{usual, least - tokens * sizeof(WordId)};
  };
  return {.fit = fit, .size = size, .pieces = pieces};
}

std::unique_ptr<SlotModel> open_kneser_ney(const Container& file, int window,
                                           const Runtime& runtime) {
  return std::make_unique<KneserNeyModel>(LanguageModel::read(file, runtime.threads), window, true);
}

}  // namespace

extern const SlotModelType kKneserNeyModel{"kneser-ney", "similarity/slot_models/kneser_ney.cpp",
                                           read_kneser_ney, open_kneser_ney};

}  // namespace pds
