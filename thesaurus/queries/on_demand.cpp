#include "thesaurus/queries/on_demand.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/spelling.hpp"
#include "similarity/on_demand/background_opinion.hpp"
#include "similarity/on_demand/ranking.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/pair_score.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {
namespace {

/// What a thesaurus keeps for one tag.
struct TagTables {
  Lazy<std::vector<WordId>> words;
  Lazy<Candidates> candidates;
  /// Of those that are no entries, and so have none stored: a sample of occurrences, rising.
  Lazy<std::map<WordId, std::vector<Position>>> samples;
};

const TagTables& tables_of_tag(const StoredThesaurus& thesaurus, Pos tag) {
  using All = std::shared_ptr<std::array<TagTables, kUniversalTags + 1>>;
  const All& all = thesaurus.kept<All>([] { return std::make_shared<All::element_type>(); });
  return (*all)[static_cast<std::size_t>(tag)];
}

std::map<WordId, std::vector<Position>> sample_other_words(const StoredThesaurus& thesaurus,
                                                           Pos tag) {
  const ThesaurusIndex& index = thesaurus.index();
  std::vector<WordId> words;
  for (const WordId word : words_of_tag(thesaurus, tag)) {
    if (!index.has(word) && !index.terms().is_term(word)) words.push_back(word);
  }
  const TokenPages& tokens = thesaurus.corpus().tokens();
  std::vector<std::vector<Position>> found(index.vocabulary().size());
  tokens.find(words, [&](Position at) {
    const WordId word = tokens[at];
    if (mix_bits(at) % index.vocabulary().count(word) < kUsesOfGroup) found[word].push_back(at);
    return true;
  });
  std::map<WordId, std::vector<Position>> samples;
  for (const WordId word : words) samples[word] = std::move(found[word]);
  return samples;
}

/// The sampled occurrences of the words of a thesaurus in a part of its corpus.
class SampledUses {
 public:
  SampledUses(const StoredThesaurus& thesaurus, const CorpusPart* part)
      : thesaurus_(thesaurus), evidence_(evidence_on_demand(thesaurus)) {
    if (part == nullptr) return;
    const std::span<const Join> joins = thesaurus.index().terms().joins();
    // No term lies across the border of a document.
    const auto joined = [&](Position plain) {
      const auto after = std::ranges::lower_bound(joins, Span{plain, 0}, {}, &Join::plain);
      if (after == joins.begin()) return plain;
      return after[-1].joined + 1 + (plain - after[-1].plain.start - after[-1].plain.length);
    };
    plain_.assign(part->ranges().begin(), part->ranges().end());
    joined_ = plain_;
    for (CorpusPart::Range& range : joined_) range = {joined(range.begin), joined(range.end)};
  }

  std::vector<Span> of(WordId word, std::size_t most) const {
    const ThesaurusIndex& index = thesaurus_.index();
    std::vector<Span> spans;
    if (index.has(word)) {
      const JoinedCorpus& text = thesaurus_.joined();
      for (const Position at : some_of(evidence_.contexts(word), joined_, most))
        spans.push_back(text.span_of(at));
    } else {
      const Pos tag = index.vocabulary().pos(word);
      const auto& samples = tables_of_tag(thesaurus_, tag).samples.get([&] {
        return sample_other_words(thesaurus_, tag);
      });
      for (const Position at : some_of(samples.at(word), plain_, most)) spans.push_back({at});
    }
    return spans;
  }

 private:
  using Ranges = std::vector<CorpusPart::Range>;

  static std::vector<Position> some_of(std::span<const Position> positions, const Ranges& ranges,
                                       std::size_t most) {
    std::vector<Position> inside;
    auto range = ranges.begin();
    for (auto at = positions.begin(); at != positions.end();) {
      range = std::ranges::upper_bound(range, ranges.end(), *at, {}, &CorpusPart::Range::end);
      if (range == ranges.end()) break;
      const auto first = std::lower_bound(at, positions.end(), range->begin);
      at = std::lower_bound(first, positions.end(), range->end);
      inside.insert(inside.end(), first, at);
    }
    return evenly_spread<Position>(inside, most);
  }

  const StoredThesaurus& thesaurus_;
  const Evidence& evidence_;
  /// The part's, in the plain text and in the joined one.
  Ranges plain_ = {{0, UINT32_MAX}};
  Ranges joined_ = plain_;
};

/// The background that the thesaurus was built with, if it is built in; else null.
const Background* background_of(const StoredThesaurus& thesaurus) {
  using Kept = std::shared_ptr<const Background>;
  const auto unpack = [&]() -> Kept {
    const ThesaurusIndex& index = thesaurus.index();
    const BuiltInBackground* built_in =
        built_in_background(index.preprocessor().language(), index.vocabulary());
    if (built_in == nullptr || built_in->name != index.manifest().facts.background) return nullptr;
    return built_in->unpack();
  };
  return thesaurus.kept<Kept>(unpack).get();
}

int least_support(const ThesaurusFacts& facts) {
  const auto found =
      std::ranges::find(facts.settings, "min_support", &SettingList::value_type::first);
  return found == facts.settings.end() ? 0 : parse_number<int>(found->second).value_or(0);
}

enum class Knowledge : std::uint8_t { kCorpusAlone, kWithOutside };

/// A subject among the words of its tag.
class Neighborhood {
 public:
  Neighborhood(const Subject& subject, Knowledge knowledge)
      : subject_(subject),
        thesaurus_(subject.thesaurus()),
        sample_(sample_of(subject)),
        spelling_(spelling_of(subject)),
        uses_(thesaurus_, subject.part()),
        outside_(background_opinion(knowledge)),
        ranking_(sources(knowledge), {subject.id(), subject.tag(), sample_, spelling_},
                 outside_.suggested()) {
    outside_.set_gate(ranking_.nearest(), subject.word().frequency);
    if (subject.part() != nullptr) outside_.heed_agreement();
  }
  Neighborhood(const Neighborhood&) = delete;
  Neighborhood& operator=(const Neighborhood&) = delete;

  const GroupRanking& ranking() const { return ranking_; }

  WordList list(std::size_t top) const {
    std::vector<RankedWord> ranked(ranking_.nearest().begin(), ranking_.nearest().end());
    for (RankedWord& one : ranked) one.score += outside_.gain(one.word, one.score);
    std::ranges::stable_sort(ranked, std::greater(), &RankedWord::score);
    std::vector<WordId> words(ranked.size());
    std::ranges::transform(ranked, words.begin(), &RankedWord::word);
    const std::vector<int> supports = ranking_.supports(words);
    const ThesaurusIndex& index = thesaurus_.index();
    const int least = std::min(least_support(index.manifest().facts),
                               supports.empty() ? 0 : std::ranges::max(supports));
    WordList found{
        .word = subject_.word(), .agreement = outside_.agreement(), .sampled = sample_.size()};
    for (std::size_t i = 0; i < ranked.size() && found.entries.size() < top; ++i) {
      if (supports[i] >= (outside_.weight_of_pair(words[i]) > 0 ? std::min(least, 1) : least))
        found.entries.push_back({index.word(words[i]), ranked[i].score, supports[i]});
    }
    return found;
  }

  ExplainedScore score(const Subject& other) const {
    const GroupOpinions opinions =
        other.id() != kUnknownWord
            ? ranking_.opinions(other.id())
            : ranking_.opinions(Neighborhood(other, Knowledge::kWithOutside).ranking_);
    ExplainedScore found;
    for (std::size_t i = 0; i < opinions.values.size(); ++i)
      found.parts.emplace_back(GroupOpinions::kNames[i], opinions.values[i]);
    if (outside_.agreement()) {
      found.parts.emplace_back("background", outside_.gain(other.id(), opinions.sum()));
      found.outside_share = outside_.share(other.id(), opinions.sum());
    }
    return found;
  }

 private:
  BackgroundOpinion background_opinion(Knowledge knowledge) const {
    const Background* background =
        knowledge == Knowledge::kWithOutside ? background_of(thesaurus_) : nullptr;
    const Vocabulary& vocabulary = thesaurus_.index().vocabulary();
    const float weight =
        background == nullptr ? 0 : thesaurus_.index().file().read_value<float>("outside.weight");
    return {background,
            weight,
            vocabulary,
            thesaurus_.index().outside(),
            words_of_tag(thesaurus_, subject_.tag()),
            make_token(spelling_.usual(), subject_.tag())};
  }

  RankingSources sources(Knowledge knowledge) const {
    const ThesaurusIndex& index = thesaurus_.index();
    const Candidates& candidates = tables_of_tag(thesaurus_, subject_.tag()).candidates.get([&] {
      const auto words = words_of_tag(thesaurus_, subject_.tag());
      return Candidates(index.vocabulary(), {words.begin(), words.end()});
    });
    return {evidence_on_demand(thesaurus_).model(),
            thesaurus_.joined(),
            index.vocabulary(),
            word_traits(thesaurus_),
            candidates,
            [this](WordId word, std::size_t most) { return uses_.of(word, most); },
            [&index, knowledge](WordId word) {
              if (!index.has(word)) return std::vector<WordId>();
              return knowledge == Knowledge::kWithOutside ? neighbor_ids(index, word)
                                                          : index.own_neighbors(word);
            },
            thesaurus_.runtime()};
  }

  const Subject& subject_;
  const StoredThesaurus& thesaurus_;
  std::vector<Span> sample_;
  GroupSpelling spelling_;
  SampledUses uses_;
  BackgroundOpinion outside_;
  GroupRanking ranking_;
};

}  // namespace

WordList neighbors_of(const Subject& subject, std::size_t top) {
  if (!subject.is_stored()) return Neighborhood(subject, Knowledge::kWithOutside).list(top);
  const ThesaurusIndex& index = subject.thesaurus().index();
  WordList list{.word = subject.word(), .agreement = index.agreement(subject.id())};
  const std::size_t count = std::min(top, index.related(subject.id()).size());
  for (std::size_t place = 0; place < count; ++place)
    list.entries.push_back(index.neighbor(subject.id(), place));
  return list;
}

std::vector<WordId> own_neighbors_of(const Subject& subject) {
  if (subject.is_stored()) return subject.thesaurus().index().own_neighbors(subject.id());
  const Neighborhood near(subject, Knowledge::kCorpusAlone);
  std::vector<WordId> words;
  for (const RankedWord& one : near.ranking().nearest()) words.push_back(one.word);
  return words;
}

double ExplainedScore::sum() const {
  double total = 0;
  for (const auto& [name, value] : parts) total += value;
  return total;
}

ExplainedScore score_of(const Subject& a, const Subject& b) {
  if (a.is_stored() && b.is_stored()) {
    const PairScoring scored = scored_pair(a.thesaurus(), a.id(), b.id());
    return {scored.parts, scored.outside_share};
  }
  const bool is_in_list_of_b = a.is_stored() || (a.id() != kUnknownWord && b.id() == kUnknownWord);
  return Neighborhood(is_in_list_of_b ? b : a, Knowledge::kWithOutside)
      .score(is_in_list_of_b ? a : b);
}

std::span<const WordId> words_of_tag(const StoredThesaurus& thesaurus, Pos tag) {
  return tables_of_tag(thesaurus, tag).words.get([&] {
    const ThesaurusIndex& index = thesaurus.index();
    const Vocabulary& vocabulary = index.vocabulary();
    std::vector<WordId> words;
    for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
      const bool is_plain_word =
          !index.terms().is_term(word) && vocabulary.is_word(word) && vocabulary.count(word) > 0;
      if (vocabulary.pos(word) == tag && (index.has(word) || is_plain_word)) words.push_back(word);
    }
    std::ranges::stable_sort(words, std::greater(),
                             [&](WordId id) { return vocabulary.count(id); });
    return words;
  });
}

std::vector<Span> sample_of(const Subject& subject) {
  return evenly_spread(subject.occurrences(), kUsesOfGroup);
}

GroupSpelling spelling_of(const Subject& subject) {
  const StoredThesaurus& thesaurus = subject.thesaurus();
  if (subject.id() != kUnknownWord)
    return GroupSpelling(thesaurus.index().vocabulary().lemma(subject.id()));
  return {thesaurus.corpus().tokens(), sample_of(subject)};
}

const ContextTraits& word_traits(const StoredThesaurus& thesaurus) {
  const ThesaurusIndex& index = thesaurus.index();
  return thesaurus.kept<ContextTraits>(
      [&] { return ContextTraits(index.vocabulary(), index.manifest().facts.tokens); });
}

const Evidence& evidence_on_demand(const StoredThesaurus& thesaurus) {
  const Evidence* own = thesaurus.own_evidence();
  return own != nullptr ? *own : thesaurus.evidence("an answer that is not stored");
}

}  // namespace pds
