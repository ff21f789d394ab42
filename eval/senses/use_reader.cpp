#include "eval/senses/use_reader.hpp"

#include "base/fingerprint.hpp"
#include "corpus/languages/language.hpp"
#include "methods/substitution.hpp"
#include "similarity/neighbors.hpp"

namespace pds {
namespace {

/// The one sentence of a longer text that has the slot.
WrittenSlot sentence_around(const WrittenSlot& text, const Language& language) {
  std::string whole = text.left + text.inside + text.right;
  std::ranges::replace(whole, '\n', ' ');
  std::vector<std::string_view> words;
  std::vector<std::size_t> lengths;
  language.split(whole, words, lengths);
  const std::size_t slot_end = text.left.size() + text.inside.size();
  std::size_t begin = 0;
  std::size_t end = whole.size();
  for (std::size_t next = 0; const std::size_t length : lengths) {
    const std::size_t start = words[std::exchange(next, next + length)].data() - whole.data();
    if (start <= text.left.size()) begin = start;
    if (start >= slot_end) end = std::min(end, start);
  }
  return {whole.substr(begin, text.left.size() - begin), text.inside,
          whole.substr(slot_end, end - slot_end)};
}

}  // namespace

std::uint64_t declare_uses(const GoldUses& uses, Evaluation& evaluation) {
  std::uint64_t items = 0;
  for (const auto& [token, of_word] : uses) {
    evaluation.add_targets(split_token(token).pos);
    for (const GoldUse& use : of_word) {
      items = fingerprint(fmt::format("{} {}[{}]{} {}", token, use.text.left, use.text.inside,
                                      use.text.right, use.is_later),
                          items);
      for (const auto& [sense, weight] : use.senses)
        items = fingerprint(fmt::format("{} {}", sense, weight), items);
    }
  }
  evaluation.add_to_fingerprint(std::to_string(items));
  return items;
}

UseReader::UseReader(const TaskInput& input, std::string_view task)
    : input_(input), model_(input.models.empty() ? nullptr : input.models.front()()) {
  if (!model_) {
    input.context.runtime.observer->note(
        fmt::format("{} needs a slot model, which this method lacks", task));
    return;
  }
  topics_ = topic_vectors(input.context.corpus, input.context.runtime);
  models_.emplace(*model_, topics_, input.context.corpus.vocabulary());
}

std::pair<DenseRows, UseSpace> UseReader::vectors(const std::string& token,
                                                  std::span<const GoldUse> uses) const {
  constexpr std::size_t kNeighbors = 100;
  const MethodContext& context = input_.context;
  const Vocabulary& vocabulary = context.corpus.vocabulary();
  const TargetSet& targets = input_.targets(split_token(token).pos);
  const WordId word = vocabulary.find(token).value_or(kUnknownWord);
  std::vector<WordId> neighbors;
  if (const auto target = targets.index_of(word)) {
    const auto lists =
        nearest_neighbors(input_.similarity(targets.pos), {&*target, 1}, kNeighbors, {});
    for (const Neighbor& neighbor : lists[0]) neighbors.push_back(targets.words[neighbor.target]);
  }
  std::vector<Slot> slots;
  for (const GoldUse& use : uses) {
    slots.push_back(encode_slot(sentence_around(use.text, input_.preprocessor.language()),
                                input_.preprocessor, vocabulary));
  }
  keep_near_text(slots);
  const UseSpace space =
      model_->use_space({*models_, word, slots, neighbors, targets.words}, context.runtime);
  return {space.vectors(slots, context.runtime), space};
}

}  // namespace pds
