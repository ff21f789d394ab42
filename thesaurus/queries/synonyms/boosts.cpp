#include "thesaurus/queries/synonyms/boosts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "corpus/languages/cues/search_cues.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"
#include "thesaurus/queries/synonyms/search_forms.hpp"
#include "thesaurus/queries/synonyms/stemmer.hpp"

namespace pds {
namespace {

constexpr double kWeightOfDerived = 0.5;
constexpr double kWeightOfNeighbor = 0.3;
constexpr double kWeightOfCompanion = 0.2;
constexpr std::size_t kMostBoosts = 15;
constexpr double kLeastBoost = 0.01;

/// A longer document is cut into passages of about so many tokens.
constexpr Position kPassageTokens = 300;
constexpr std::uint64_t kMostPassages = 50'000;

/// Words with one stem are one to the engine. The commonest stands for them all, and a word that
/// can have no boost has the stem kUnknownWord.
struct Stems {
  /// Both by word.
  std::vector<WordId> of;
  std::vector<std::string> forms;
};

Stems stems_of_words(const StoredThesaurus& thesaurus) {
  const ThesaurusIndex& index = thesaurus.index();
  const WordId words = index.terms().first();
  Stems stems{std::vector<WordId>(words, kUnknownWord), std::vector<std::string>(words)};
  std::vector<WordId> by_count(words);
  std::iota(by_count.begin(), by_count.end(), 0);
  std::ranges::stable_sort(by_count, std::greater(),
                           [&](WordId id) { return index.vocabulary().count(id); });
  const SearchForms& search_forms = SearchForms::of(thesaurus);
  Stemmer stemmer(index.preprocessor().language().code());
  std::map<std::string, WordId> commonest;
  for (const WordId id : by_count) {
    if (!index.vocabulary().is_word(id)) continue;
    const std::vector<std::string> forms = search_forms.forms(index.word(id));
    if (forms.empty() || forms[0].find(' ') != std::string::npos) continue;
    stems.forms[id] = forms[0];
    stems.of[id] = commonest.try_emplace(stemmer.stems(forms[0]), id).first->second;
  }
  return stems;
}

/// Which passages have which stems.
struct Passages {
  std::vector<std::vector<WordId>> stems;
  /// By stem.
  std::vector<std::vector<std::uint32_t>> having;
};

Passages sample_passages(const StoredCorpus& corpus, std::span<const WordId> stem_of) {
  const TokenPages& text = corpus.tokens();
  const std::span<const Position> starts = corpus.document_starts();
  std::vector<Span> all;
  for (std::size_t document = 0; document + 1 < starts.size(); ++document) {
    const Position length = starts[document + 1] - starts[document];
    const Position parts = std::max<Position>(1, (length + kPassageTokens / 2) / kPassageTokens);
    for (Position part = 0; part < parts; ++part)
      all.push_back({starts[document] + part * (length / parts), length / parts});
  }
  Passages passages{{}, std::vector<std::vector<std::uint32_t>>(stem_of.size())};
  for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / kMostPassages) {
    const auto number = static_cast<std::uint32_t>(passages.stems.size());
    std::vector<WordId>& stems = passages.stems.emplace_back();
    for (Position at = all[i].start; at < all[i].start + all[i].length; ++at) {
      const WordId stem = stem_of[text[at]];
      std::vector<std::uint32_t>& having = passages.having[stem];
      if (stem == kUnknownWord || (!having.empty() && having.back() == number)) continue;
      having.push_back(number);
      stems.push_back(stem);
    }
  }
  return passages;
}

class BoostFinder {
 public:
  explicit BoostFinder(const StoredThesaurus& thesaurus)
      : thesaurus_(thesaurus),
        index_(thesaurus.index()),
        vocabulary_(index_.vocabulary()),
        stems_(stems_of_words(thesaurus)),
        passages_(sample_passages(thesaurus.corpus(), stems_.of)),
        derived_(stems_.of.size()),
        together_(stems_.of.size()) {
    link_by_dictionary();
    link_by_spelling();
  }

  WordId stem_of(WordId word) const {
    return word < stems_.of.size() ? stems_.of[word] : kUnknownWord;
  }

  std::vector<Boost> boosts_of(WordId word) {
    std::map<WordId, double> weights = companions_of(stem_of(word));
    const auto marks = index_.confidences(word);
    for (std::size_t place = 0; place < marks.size(); ++place) {
      const WordId other = stem_of(index_.neighbors(word)[place].word);
      if (marks[place] == kOppositeMark) {
        weights[other] = -HUGE_VAL;
      } else if (may_boost(stem_of(word), other)) {
        weights[other] += kWeightOfNeighbor * marks[place] / kConfidenceSteps;
      }
    }
    for (const WordId other : derived_[stem_of(word)]) {
      if (weights[other] >= 0) weights[other] = std::max(weights[other], kWeightOfDerived);
    }
    std::vector<Boost> boosts;
    for (const auto& [other, weight] : weights) {
      if (weight >= kLeastBoost)
        boosts.push_back({other, stems_.forms[other], std::min(weight, 1.0)});
    }
    std::ranges::stable_sort(boosts, std::greater(), &Boost::weight);
    boosts.resize(std::min(boosts.size(), kMostBoosts));
    return boosts;
  }

 private:
  double passages_with(WordId stem) const {
    return static_cast<double>(passages_.having[stem].size());
  }

  /// Lucene gives a word and its synonyms the document frequency of the commonest, so a commoner
  /// stem would make the one that was typed count less.
  bool may_boost(WordId stem, WordId other) const {
    return other != kUnknownWord && other != stem && passages_with(other) <= passages_with(stem);
  }

  /// Unless the corpus has the two in unlike topics, as it may have "plant" and "plantar".
  void link_derived(WordId a, WordId b) {
    const std::span<const TopicVector> topics = thesaurus_.topics();
    if (stem_of(a) == kUnknownWord || stem_of(b) == kUnknownWord || stem_of(a) == stem_of(b) ||
        vocabulary_.pos(a) == vocabulary_.pos(b) ||
        std::inner_product(topics[a].begin(), topics[a].end(), topics[b].begin(), 0.0) <= 0)
      return;
    derived_[stem_of(a)].push_back(stem_of(b));
    derived_[stem_of(b)].push_back(stem_of(a));
  }

  void link_by_dictionary() {
    const auto words = split_words(adjectives_of_nouns(index_.preprocessor().language().code()));
    for (std::size_t i = 0; i < words.size(); i += 2) {
      const auto adjective = vocabulary_.find(make_token(words[i], Pos::kAdj));
      const auto noun = vocabulary_.find(make_token(words[i + 1], Pos::kNoun));
      if (adjective && noun) link_derived(*adjective, *noun);
    }
  }

  /// Two words that differ only in their endings, as several other pairs do: "molecule" and
  /// "molecular", but not "protein" and "protect".
  void link_by_spelling() {
    constexpr std::size_t kShortestRoot = 5;
    constexpr std::size_t kLongestEnding = 5;
    constexpr std::size_t kLongestEndingOfShorter = 2;
    constexpr std::size_t kFewestRoots = 4;
    struct Rooted {
      WordId word;
      std::string_view ending;
      std::size_t letters;
    };
    std::map<std::string_view, std::vector<Rooted>> by_root;
    Skeleton letters;
    for (WordId id = 0; id < stems_.of.size(); ++id) {
      if (stem_of(id) == kUnknownWord) continue;
      const std::string_view lemma = vocabulary_.lemma(id);
      letters.assign(lemma);
      const std::size_t size = letters.text.size();
      for (std::size_t cut = 0; cut <= kLongestEnding && cut + kShortestRoot <= size; ++cut) {
        const std::size_t root = letters.offsets[size - cut];
        by_root[lemma.substr(0, root)].push_back({id, lemma.substr(root), cut});
      }
    }
    std::map<std::pair<std::string_view, std::string_view>,
             std::map<std::string_view, std::vector<std::pair<WordId, WordId>>>>
        by_endings;
    for (const auto& [root, words] : by_root) {
      for (const Rooted& shorter : words) {
        if (shorter.letters > kLongestEndingOfShorter) continue;
        for (const Rooted& longer : words) {
          if (vocabulary_.pos(shorter.word) != vocabulary_.pos(longer.word))
            by_endings[{shorter.ending, longer.ending}][root].emplace_back(shorter.word,
                                                                           longer.word);
        }
      }
    }
    for (const auto& [endings, roots] : by_endings) {
      if (roots.size() < kFewestRoots) continue;
      for (const auto& [root, pairs] : roots) {
        for (const auto& [a, b] : pairs) link_derived(a, b);
      }
    }
  }

  /// By how much more often than others the passages with each have `stem` too.
  std::map<WordId, double> companions_of(WordId stem) {
    constexpr double kUnseenPassages = 3;
    std::vector<WordId> met;
    for (const std::uint32_t passage : passages_.having[stem]) {
      for (const WordId other : passages_.stems[passage]) {
        if (together_[other]++ == 0) met.push_back(other);
      }
    }
    const double by_chance = passages_with(stem) / static_cast<double>(passages_.stems.size());
    std::map<WordId, double> weights;
    for (const WordId other : met) {
      const double share =
          (std::exchange(together_[other], 0) - 1.0) / (passages_with(other) + kUnseenPassages);
      const double weight = kWeightOfCompanion * (share - by_chance);
      if (weight >= kLeastBoost && may_boost(stem, other)) weights[other] = weight;
    }
    return weights;
  }

  const StoredThesaurus& thesaurus_;
  const ThesaurusIndex& index_;
  const Vocabulary& vocabulary_;
  const Stems stems_;
  const Passages passages_;
  /// By stem.
  std::vector<std::vector<WordId>> derived_;
  /// Likewise. 0 between calls of `companions_of`.
  std::vector<std::uint32_t> together_;
};

}  // namespace

void find_boosts(const StoredThesaurus& thesaurus,
                 const std::function<void(const Word&, std::vector<Boost>)>& visit) {
  BoostFinder finder(thesaurus);
  const WordId words = thesaurus.index().terms().first();
  Progress progress(thesaurus.runtime(), "weighing neighbours", words);
  for (WordId word = 0; word < words; ++word, progress.advance()) {
    if (finder.stem_of(word) != kUnknownWord)
      visit(thesaurus.index().word(word), finder.boosts_of(word));
  }
}

}  // namespace pds
