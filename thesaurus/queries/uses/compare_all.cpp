// Thesaurus::compare: every word's change between two parts of the corpus.

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "thesaurus/builder/build_plan.hpp"
#include "thesaurus/queries/uses/plain_uses.hpp"
#include "thesaurus/queries/uses/reasons.hpp"
#include "thesaurus/queries/uses/sides.hpp"
#include "thesaurus/queries/uses/thin_reading.hpp"

namespace pds {
namespace {

constexpr std::size_t kFewestUnitsToRank = 5;
/// A common word's occurrences on each side are first thinned to about so many.
constexpr std::uint64_t kMostHeldUses = 2000;
constexpr std::uint64_t kFirstShuffles = 500;
/// The words with the smallest p are shuffled until q could be as small as this.
constexpr double kFinestRate = 0.01;

struct ComparedWord {
  WordId word;
  std::array<std::uint64_t, 2> frequencies{};
  /// In the order of the text, until `draw_samples`.
  std::vector<PlacedUse> sample;
  /// Of the sample, if they were worked out for all words together.
  std::optional<DenseRows> vectors;
  std::optional<TwoSides> sides;
  std::array<std::vector<WordId>, 2> company;
  double change = 0;
  PermutationTest test;
};

/// Whether both sides have enough of these uses, and write them alike. Where one side mostly has a
/// full stop or a hyphen that the other lacks, they are two words: "sect." and "sect".
bool can_be_ranked(std::span<const PlacedUse> uses, const PlainUses& plain) {
  std::array<double, 2> all{};
  std::array<double, 2> stopped{};
  std::array<double, 2> hyphenated{};
  for (const PlacedUse& use : uses) {
    const std::size_t side = use.origin.is_b ? 1 : 0;
    ++all[side];
    stopped[side] += plain.has_full_stop(use.span) ? 1 : 0;
    hyphenated[side] += plain.has_hyphen(use.span) ? 1 : 0;
  }
  const auto differs = [&](const std::array<double, 2>& marked) {
    return std::abs(marked[0] / all[0] - marked[1] / all[1]) > 0.5;
  };
  return std::ranges::min(all) >= kFewestToCompare && fewest_units(uses) >= kFewestUnitsToRank &&
         !differs(stopped) && !differs(hyphenated);
}

/// The entries that both sides have often enough, with their plain uses. Names must be asked for.
std::vector<ComparedWord> comparable_words(const StoredThesaurus& thesaurus,
                                           const CorpusParts& parts, std::string_view pos,
                                           const Units& units) {
  const ThesaurusIndex& index = thesaurus.index();
  std::vector<WordId> entries =
      pos.empty() ? index.headwords() : entries_of(index, parse_typed_pos(pos));
  if (entries.empty())
    throw Error("this thesaurus has no entries of the tag {}; see 'pds build --pos'", pos);
  const auto is_name = [&](WordId word) { return index.vocabulary().pos(word) == Pos::kPropn; };
  if (!std::ranges::all_of(entries, is_name)) std::erase_if(entries, is_name);
  std::vector<ComparedWord> words(index.vocabulary().size());
  for (const WordId word : entries) words[word].word = word;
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
  const PlainUses plain(thesaurus.corpus());
  for_each_use([&](ComparedWord& word, Span span, std::size_t document, std::uint8_t side) {
    if (std::ranges::min(word.frequencies) >= kFewestToCompare &&
        mix_bits(~span.start) % word.frequencies[side] < kMostHeldUses &&
        (is_name(word.word) || plain.has(span)))
      word.sample.push_back({span, units.origin_of(span, document, side == 1)});
  });
  std::erase_if(words,
                [&](const ComparedWord& word) { return !can_be_ranked(word.sample, plain); });
  return words;
}

void draw_samples(std::span<ComparedWord> words, int threads) {
  parallel_for(words.size(), threads, [&](std::size_t i, int) {
    SampleOfSides sample(kUnitsToCompare);
    for (const PlacedUse& use : words[i].sample) sample.offer(use);
    words[i].sample = sample.take();
  });
}

/// Draws the samples from no more text than the model read in the build, and reads that once.
void read_thinly(const StoredThesaurus& thesaurus, const SlotModel& model, const UseSpace& space,
                 std::span<ComparedWord> words) {
  constexpr std::size_t kUsesAtOnce = 4000;
  std::vector<std::span<const PlacedUse>> by_rarity;
  for (const ComparedWord& word : words) by_rarity.emplace_back(word.sample);
  std::ranges::stable_sort(by_rarity, {}, &std::span<const PlacedUse>::size);
  const ThinReading reading(thesaurus.corpus(), by_rarity, kFewestUnitsToRank, kUnitsToCompare,
                            tokens_read_before(model));
  for (ComparedWord& word : words)
    std::erase_if(word.sample, [&](const PlacedUse& use) { return !reading.covers(use.span); });
  draw_samples(words, thesaurus.runtime().threads);

  struct Place {
    Span span;
    ComparedWord* word;
    std::size_t use;
  };
  std::vector<Place> places;
  for (ComparedWord& word : words) {
    for (std::size_t use = 0; use < word.sample.size(); ++use)
      places.push_back({word.sample[use].span, &word, use});
  }
  std::ranges::stable_sort(places, {}, &Place::span);
  Progress progress(thesaurus.runtime(), "reading uses", places.size());
  for (std::span rest(places); !rest.empty();) {
    std::vector<Slot> slots;
    for (const Place& place : rest.first(std::min(kUsesAtOnce, rest.size())))
      slots.push_back({.written = [&] { return reading.text_around(place.span); }});
    const DenseRows vectors = space.vectors(slots, thesaurus.runtime());
    for (std::size_t i = 0; i < slots.size(); ++i) {
      ComparedWord& word = *rest[i].word;
      if (!word.vectors) word.vectors.emplace(word.sample.size(), vectors.width());
      std::ranges::copy(vectors.row(i), (*word.vectors)[rest[i].use]);
    }
    progress.advance(slots.size());
    rest = rest.subspan(slots.size());
  }
}

/// Gives whether the change is one of meaning.
bool measure_words(const StoredThesaurus& thesaurus, const UseModels& models,
                   std::span<ComparedWord> words) {
  const ThesaurusIndex& index = thesaurus.index();
  std::optional<UseSpace> common;
  if (models.slots.defaults().reads_passages) {
    common = models.slots.use_space({models, kUnknownWord}, thesaurus.runtime());
    read_thinly(thesaurus, models.slots, *common, words);
  } else {
    draw_samples(words, thesaurus.runtime().threads);
  }
  std::map<Pos, std::vector<WordId>> alike;
  for (const WordId word : index.headwords_by_count())
    alike[index.vocabulary().pos(word)].push_back(word);
  Progress progress(thesaurus.runtime(), "comparing words", words.size());
  parallel_for(words.size(), thesaurus.runtime().threads, [&](std::size_t i, int) {
    ComparedWord& one = words[i];
    const std::vector<Slot> slots = slots_of(thesaurus, {one.word, spans_of(one.sample)});
    const std::vector<UseOrigin> origins = origins_of(one.sample);
    const UseSpace space =
        common ? *common
               : models.slots.use_space({models, one.word, slots, index.own_neighbors(one.word),
                                         alike.at(index.vocabulary().pos(one.word))},
                                        {});
    one.sides.emplace(common ? *one.vectors : space.vectors(slots, {}), origins, space.widths);
    one.vectors.reset();
    one.change = one.sides->change();
    one.test = one.sides->test(kFirstShuffles);
    one.company = company_of_sides(models, slots, origins);
    if (!one.test.ran_out) one.sides.reset();
    progress.advance();
  });
  return common && common->tells_meaning;
}

/// Shuffles further the words whose p may be smaller.
std::vector<double> rates_of(std::span<const ComparedWord> words, const Runtime& runtime) {
  // Most of them may yet prove to be chance, so each can end up alone at the top.
  const auto sure = std::ranges::count_if(
      words, [](const ComparedWord& word) { return word.test.p < 1.5 / kFirstShuffles; });
  const double beyond_chance = std::max(
      1.0, static_cast<double>(sure) - 3.0 * static_cast<double>(words.size()) / kFirstShuffles);
  const auto shuffles =
      static_cast<std::uint64_t>(static_cast<double>(words.size()) / beyond_chance / kFinestRate);
  std::vector<double> p_values(words.size());
  Progress progress(runtime, "shuffling documents", words.size());
  parallel_for(words.size(), runtime.threads, [&](std::size_t i, int) {
    const bool goes_on = words[i].sides && shuffles > kFirstShuffles;
    p_values[i] = goes_on ? words[i].sides->test(shuffles).p : words[i].test.p;
    progress.advance();
  });
  return false_discovery_rates(p_values);
}

const SlotModel& ranking_model(const StoredThesaurus& thesaurus, const CompareOptions& options) {
  if (options.pretrained) require_outside_model(thesaurus);
  if (options.pretrained && options.from_scratch)
    throw UsageError("give --pretrained or --from-scratch, and not both");
  const SlotModel* own = thesaurus.own_model();
  if (options.from_scratch && own != nullptr) return *own;
  try {
    const SlotModel& leading = model_for_new_text(thesaurus, "compare");
    if (!options.from_scratch) return leading;
  } catch (const Error& error) {
    if (own == nullptr) throw;
    throw Error("{}; or give --from-scratch to rank by the corpus's own model", error.what());
  }
  throw UsageError("this thesaurus has only its pretrained model; leave --from-scratch out");
}

}  // namespace

std::vector<Change> Thesaurus::compare(const CompareOptions& options) const {
  Observer& observer = *stored_->runtime().observer;
  const ThesaurusIndex& index = stored_->index();
  const UseModels models(ranking_model(*stored_, options), stored_->topics(), index.vocabulary());
  const CorpusParts parts = two_parts(*stored_, options);
  std::vector<ComparedWord> words =
      comparable_words(*stored_, parts, options.pos, Units(*stored_, parts, options.divide));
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

  const std::string measure = measure_name(measure_words(*stored_, models, words));
  const std::vector<double> rates = rates_of(words, stored_->runtime());
  std::vector<double> sizes;
  std::vector<std::uint64_t> frequencies;
  for (const ComparedWord& word : words) {
    sizes.push_back(word.change);
    frequencies.push_back(std::ranges::min(word.frequencies));
  }
  const std::vector<PeerChange> peers = change_of_peers(sizes, frequencies);
  std::vector<Change> changes;
  for (std::size_t i = 0; i < words.size(); ++i) {
    Change& made = changes.emplace_back(Change{index.word(words[i].word), sizes[i], rates[i],
                                               words[i].frequencies[0], words[i].frequencies[1],
                                               measure, peers[i].median});
    made.stands_out = made.is_sure() && made.change > peers[i].fence;
    if (made.is_sure()) add_reasons(made, words[i].company, index);
  }
  observer.note(fmt::format(
      "{} of them changed in {} beyond chance, and {} more than words of their frequency do{}",
      std::ranges::count_if(changes, &Change::is_sure), measure,
      std::ranges::count(changes, true, &Change::stands_out),
      options.all ? "" : "; --all lists the others too"));
  if (!options.all)
    std::erase_if(changes, [](const Change& one) { return !one.stands_out.value(); });
  std::ranges::stable_sort(changes, {},
                           [](const Change& one) { return std::pair(-one.change, one.q); });
  changes.resize(std::min(options.top, changes.size()));
  return changes;
}

}  // namespace pds
