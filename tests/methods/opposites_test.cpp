// How well the network tells opposites from synonyms where WordNet cannot help it.

#include <algorithm>
#include <array>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/prepare/prepare.hpp"
#include "methods/registry.hpp"
#include "similarity/relations/relations.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

struct LabelledAdjectives {
  std::string a;
  std::string b;
  bool are_antonyms;
};

/// Of the synonyms, and of the antonyms.
struct Verdicts {
  std::array<double, 2> pairs{};
  /// The shares that the network takes for antonyms, if they must be one or the other.
  std::array<double, 2> rather_antonyms{};
  /// The shares that a thesaurus would mark as opposites.
  std::array<double, 2> opposite{};
};

/// Judges the pairs that the corpus has, and that WordNet does not list as antonyms of each other.
Verdicts judge_adjectives(const Corpus& corpus, const std::vector<LabelledAdjectives>& labelled) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  TargetSet targets{Pos::kAdj, {}};
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (vocabulary.is_word(word) && vocabulary.pos(word) == Pos::kAdj)
      targets.words.push_back(word);
  }
  StageCache cache;
  const Runtime runtime;
  // Embeddings would take most of the time.
  const auto method = make_method("pds-plus", SettingsReader({Setting::parse("cbow.weight=0")}),
                                  corpus.word_count());
  const Similarities scores = method.method->compute({corpus, {&targets, 1}, runtime, cache});
  const auto lists = nearest_neighbors(*scores[0], PairFeatures::kListLength, runtime);

  const auto target_of = [&](const std::string& lemma) {
    return targets.index_of(vocabulary.find(lemma + "/ADJ").value_or(kUnknownWord));
  };
  std::vector<ScoredPair> pairs;
  std::vector<int> labels;
  std::vector<float> row(targets.size());
  for (const auto& [one, other, are_antonyms] : labelled) {
    const auto a = target_of(one);
    const auto b = target_of(other);
    if (!a || !b || a == b ||
        corpus.language().antonymy(one, other, Pos::kAdj) == Antonymy::kDirect)
      continue;
    scores[0]->score_rows({&*a, 1}, row);
    pairs.push_back({*a, *b, row[*b]});
    labels.push_back(are_antonyms ? 1 : 0);
  }
  const PairFeatures features(corpus, targets, lists, pairs, {}, runtime);
  const auto judged = judge_pairs(features, Pos::kAdj, /*consult_wordnet=*/false, runtime);
  Verdicts verdicts;
  for (const int label : labels) ++verdicts.pairs[label];
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const PairJudgement& pair = judged[features.index().find(pairs[i].a, pairs[i].b).value()];
    const double share = 1 / verdicts.pairs[labels[i]];
    verdicts.rather_antonyms[labels[i]] += pair.rather_antonyms ? share : 0;
    verdicts.opposite[labels[i]] += pair.opposite ? share : 0;
  }
  return verdicts;
}

TEST(Opposites, OfMadeUpWordsAreKnownByTheFramesThatTheyShare) {
  Random random(1);
  const auto made_up = [&] {
    std::string word;
    while (word.size() < 6) word += {"bfgklmptvz"[random.below(10)], "aeiou"[random.below(5)]};
    return word;
  };
  std::vector<LabelledAdjectives> pairs;
  std::vector<std::string> sentences;
  for (int i = 0; i < 40; ++i) {
    const auto& [a, b, are_antonyms] =
        pairs.emplace_back(LabelledAdjectives{made_up(), made_up(), i % 2 == 0});
    // Both kinds of pair describe the same things, and meet in sentences as often.
    for (int use = 0; use < 40; ++use) {
      sentences.push_back(fmt::format("the/DET {}/ADJ thing{}/NOUN act{}/VERB",
                                      use % 2 == 0 ? a : b, i + random.below(4), random.below(20)));
    }
    const auto frames = are_antonyms
                            ? std::array{"both/CCONJ {}/ADJ and/CCONJ {}/ADJ",
                                         "from/ADP {}/ADJ to/ADP {}/ADJ", "{}/ADJ or/CCONJ {}/ADJ"}
                            : std::array{"very/ADV {}/ADJ and/CCONJ {}/ADJ",
                                         "{}/ADJ ,/PUNCT {}/ADJ", "{}/ADJ {}/ADJ"};
    for (int use = 0; use < 6; ++use) {
      const std::string frame = fmt::format(fmt::runtime(frames[use % 3]), a, b);
      sentences.push_back(fmt::format("they/PRON be/VERB {} today/NOUN", frame));
    }
  }
  const Verdicts verdicts = judge_adjectives(corpus_from_sentences(sentences), pairs);
  EXPECT_EQ(verdicts.pairs, (std::array{20.0, 20.0}));
  EXPECT_LE(verdicts.opposite[0], 0.1);
  EXPECT_GE(verdicts.opposite[1], 0.9);
}

// The network was fitted to neither this text nor these pairs, of Nguyen et al. (2017).
TEST(Opposites, ThatWordNetLacksAreToldFromSynonymsInRealText) {
  SKIP_WITHOUT_SHARED();
  std::vector<LabelledAdjectives> pairs;
  for (const char* part : {"val", "test"}) {
    const std::string text =
        read_file(shared_path(fmt::format("data/antonyms/adjective-pairs.{}", part)));
    for (const std::string_view line : split(trim(text), '\n')) {
      const auto words = split_words(line);
      pairs.push_back({std::string(words[0]), std::string(words[1]), words[2] == "1"});
    }
  }
  const std::array files{shared_path("data/documents/sotu.tar.zst")};
  const Verdicts verdicts =
      judge_adjectives(prepare_corpus(files, {.min_count = 15}).corpus, pairs);
  EXPECT_GT(verdicts.pairs[1], 150);
  // By chance, as many of the synonyms as of the antonyms would be taken for antonyms.
  EXPECT_GT(verdicts.rather_antonyms[1], 0.75);
  EXPECT_GT(verdicts.rather_antonyms[1] - verdicts.rather_antonyms[0], 0.25);
  EXPECT_LT(verdicts.opposite[0], 0.01);
}

}  // namespace
}  // namespace pds::test
