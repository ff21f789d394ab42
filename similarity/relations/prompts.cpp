#include "similarity/relations/prompts.hpp"

#include <algorithm>
#include <numbers>

#include "base/parallel.hpp"
#include "corpus/languages/language.hpp"
#include "lm/kernel/dense_ops.hpp"

namespace pds {
namespace {

constexpr std::size_t kWordsAtOnce = 500;

/// The slot is empty, so the model sees a mask in it.
Slot slot_of_prompt(const Prompt& prompt, std::string_view lemma) {
  std::string word(lemma);
  std::ranges::replace(word, '_', ' ');
  const WrittenSlot text{std::string(prompt.before).append(word).append(prompt.between), "",
                         std::string(prompt.after)};
  return Slot{.written = [text] { return text; }};
}

}  // namespace

PromptAnswers ask_prompts(const SlotModel& model, const Corpus& corpus, const TargetSet& targets,
                          const PairIndex& pairs, const Runtime& runtime) {
  PromptAnswers answers(pairs.pairs().size());
  Progress progress(runtime, "asking the pretrained model for opposites", targets.size());
  for (std::size_t first = 0; first < targets.size(); first += kWordsAtOnce) {
    const std::size_t count = std::min(kWordsAtOnce, targets.size() - first);
    std::vector<Slot> slots;
    for (const WordId word : std::span(targets.words).subspan(first, count)) {
      for (const Prompt& prompt : corpus.language().contrasts().prompts)
        slots.push_back(slot_of_prompt(prompt, corpus.vocabulary().lemma(word)));
    }
    model.read_ahead(slots, runtime);
    parallel_for(count, runtime.threads, [&](std::size_t i, int) {
      const auto partners = pairs.partners(first + i);
      if (partners.empty()) return;
      std::vector<WordId> fillers;
      for (const auto& partner : partners) fillers.push_back(targets.words[partner.target]);
      const std::vector<double> rows =
          model.log10_weights_of(std::span(slots).subspan(i * kPrompts, kPrompts), fillers, {});
      for (std::size_t prompt = 0; prompt < kPrompts; ++prompt) {
        const auto row = std::span(rows).subspan(prompt * fillers.size(), fillers.size());
        std::vector<double> shares(row.begin(), row.end());
        const double log10_total = normalize_log10(shares);
        for (std::size_t b = 0; b < row.size(); ++b) {
          answers[partners[b].pair][prompt][partners[b].target < first + i ? 1 : 0] =
              static_cast<float>((row[b] - log10_total) * std::numbers::ln10);
        }
      }
    });
    progress.advance(count);
  }
  return answers;
}

}  // namespace pds
