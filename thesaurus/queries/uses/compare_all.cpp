// Thesaurus::compare: every word's change between two parts of the corpus.

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "thesaurus/builder/build_plan.hpp"
#include "thesaurus/queries/uses/sides.hpp"

namespace pds {
namespace {

constexpr std::size_t kUnitsToRank = 100;
constexpr std::size_t kFewestUnitsToRank = 5;
/// A common word's occurrences on each side are first thinned to about so many.
constexpr std::uint64_t kMostHeldUses = 2000;
constexpr std::uint64_t kFirstShuffles = 500;
/// The words with the smallest p are shuffled until q could be as small as this.
constexpr double kFinestRate = 0.01;

struct ComparedWord {
  WordId word;
  std::array<std::uint64_t, 2> frequencies{};
  std::vector<PlacedUse> sample;
  double change = 0;
  PermutationTest test;
};

/// The entries that both sides have often enough.
std::vector<ComparedWord> comparable_words(const StoredThesaurus& thesaurus,
                                           const CorpusParts& parts, std::string_view pos,
                                           bool by_passage) {
  const ThesaurusIndex& index = thesaurus.index();
  const std::vector<WordId> entries =
      pos.empty() ? index.headwords() : entries_of(index, parse_typed_pos(pos));
  if (entries.empty())
    throw Error("this thesaurus has no entries of the tag {}; see 'pds build --pos'", pos);
  std::vector<ComparedWord> words(index.vocabulary().size());
  const auto for_each_use = [&](const auto& visit) {
    DocumentCursor cursor(thesaurus.corpus());
    thesaurus.find(entries, [&](WordId word, Span span) {
      const std::size_t document = cursor.document_of(span.start);
      if (parts.part_of[document] != CorpusParts::kInNone)
        visit(words[word], span, document, parts.part_of[document]);
      return true;
    });
  };
  for_each_use(
      [](ComparedWord& word, Span, std::size_t, std::uint8_t side) { ++word.frequencies[side]; });
  for_each_use([&](ComparedWord& word, Span span, std::size_t document, std::uint8_t side) {
    if (std::ranges::min(word.frequencies) >= kFewestToCompare &&
        mix_bits(~span.start) % word.frequencies[side] < kMostHeldUses)
      word.sample.push_back({span, origin_of(span, document, side == 1, by_passage)});
  });
  parallel_for(words.size(), thesaurus.runtime().threads, [&](std::size_t word, int) {
    words[word].word = word;
    SampleOfSides sample(kUnitsToRank);
    for (const PlacedUse& use : words[word].sample) sample.offer(use);
    words[word].sample = sample.take();
  });
  std::erase_if(words, [](const ComparedWord& word) {
    return fewest_units(word.sample) < kFewestUnitsToRank;
  });
  return words;
}

void test_words(const StoredThesaurus& thesaurus, const UseModels& models,
                std::span<ComparedWord> words, std::uint64_t shuffles) {
  const ThesaurusIndex& index = thesaurus.index();
  std::map<Pos, std::vector<WordId>> alike;
  for (const WordId word : index.headwords_by_count())
    alike[index.vocabulary().pos(word)].push_back(word);
  Progress progress(thesaurus.runtime(), "comparing words", words.size());
  parallel_for(words.size(), thesaurus.runtime().threads, [&](std::size_t i, int) {
    ComparedWord& one = words[i];
    const std::vector<Slot> slots = slots_of(thesaurus, models, {one.word, spans_of(one.sample)});
    const UseSpace space =
        models.slots.use_space({models, one.word, slots, index.own_neighbors(one.word),
                                alike.at(index.vocabulary().pos(one.word))},
                               {});
    const TwoSides sides(space.vectors(slots, UsesFor::kChange, {}), origins_of(one.sample));
    one.change = sides.change();
    one.test = sides.test(shuffles);
    progress.advance();
  });
}

}  // namespace

std::vector<Change> Thesaurus::compare(const CompareOptions& options) const {
  Observer& observer = *stored_->runtime().observer;
  if (options.pretrained) require_outside_model(*stored_);
  // Another model than the corpus's own takes long to read the uses of all words.
  const SlotModel* own = options.pretrained ? nullptr : stored_->own_model();
  const SlotModel& model = own != nullptr ? *own : model_for_new_text(*stored_, "compare");
  const UseModels models(model, stored_->topics(), stored_->index().vocabulary());
  const CorpusParts parts = two_parts(*stored_, options);
  std::vector<ComparedWord> words =
      comparable_words(*stored_, parts, options.pos, warn_of_few_documents(parts, observer));
  if (words.empty()) {
    const bool b_is_smaller = parts.tokens[1] < parts.tokens[0];
    throw Error(
        "there is too little text to compare: {} has {} tokens, and no word occurs {} times in "
        "both parts{}",
        parts.names[b_is_smaller ? 1 : 0], std::ranges::min(parts.tokens), kFewestToCompare,
        values_tested(stored_->corpus().documents(), b_is_smaller ? options.b : options.a));
  }
  observer.note(fmt::format(
      "comparing the {} words and terms that both parts have often enough, in {} and {} tokens",
      words.size(), parts.tokens[0], parts.tokens[1]));

  test_words(*stored_, models, words, kFirstShuffles);
  const auto rest = std::stable_partition(
      words.begin(), words.end(), [](const ComparedWord& word) { return word.test.ran_out; });
  const std::span unsettled(words.begin(), rest);
  if (!unsettled.empty()) {
    // Most of them may yet prove to be chance, so each can end up alone at the top.
    const auto sure = std::ranges::count_if(
        unsettled, [](const ComparedWord& word) { return word.test.p < 1.5 / kFirstShuffles; });
    const double beyond_chance = std::max(
        1.0, static_cast<double>(sure) - 3.0 * static_cast<double>(words.size()) / kFirstShuffles);
    const auto shuffles =
        static_cast<std::uint64_t>(static_cast<double>(words.size()) / beyond_chance / kFinestRate);
    if (shuffles > kFirstShuffles) test_words(*stored_, models, unsettled, shuffles);
  }

  std::vector<double> p_values;
  for (const ComparedWord& word : words) p_values.push_back(word.test.p);
  const std::vector<double> rates = false_discovery_rates(p_values);
  std::vector<Change> changes;
  for (std::size_t i = 0; i < words.size(); ++i)
    changes.push_back({stored_->index().word(words[i].word), words[i].change, rates[i],
                       words[i].frequencies[0], words[i].frequencies[1]});
  std::ranges::stable_sort(changes, {},
                           [](const Change& one) { return std::pair(-one.change, one.q); });
  changes.resize(std::min(options.top, changes.size()));
  return changes;
}

}  // namespace pds
