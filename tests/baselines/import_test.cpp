#include <fmt/ranges.h>

#include <cmath>

#include "base/random.hpp"
#include "baselines/imported/neighbor_file.hpp"
#include "baselines/imported/vector_file.hpp"
#include "baselines/key_match.hpp"
#include "tests/baselines/scores.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using namespace std::string_literals;

struct Warnings : Observer {
  void warning(std::string_view message) override { text += message; }
  std::string text;
};

Vocabulary vocabulary_of(const std::vector<std::string>& tokens) {
  Vocabulary vocabulary;
  for (const std::string& token : tokens) vocabulary.add(token);
  return vocabulary;
}

std::string describe(const Embeddings& embeddings) {
  std::string text;
  for (std::size_t row = 0; row < embeddings.size(); ++row) {
    text += fmt::format("{}={};", embeddings.keys()[row], fmt::join(embeddings.vector(row), ","));
  }
  return text;
}

Embeddings random_embeddings(std::size_t size, std::size_t dimensions, std::uint64_t seed) {
  Random random(seed);
  std::vector<std::string> keys;
  while (keys.size() < size) keys.push_back(fmt::format("é{}/VERB", keys.size()));
  BigVector<float> values(size * dimensions);
  for (float& value : values) value = static_cast<float>(random.uniform() - 0.5);
  return {keys, dimensions, values};
}

std::string written(const Embeddings& embeddings, VectorFormat format) {
  std::string bytes;
  write_vectors(embeddings, format, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

class Import : public ::testing::Test {
 protected:
  /// The file's vectors, or the error.
  std::string vectors(std::string_view contents) {
    std::string text;
    const auto path = dir.write("v", contents);
    const auto error = error_of([&] { text = describe(read_vector_file(path, runtime)); });
    return text.empty() ? error : text;
  }

  /// The scores of buy, get, see and run, with "-" for a word that is not covered; or the error.
  std::string neighbors(std::string_view contents) {
    const Vocabulary vocabulary = vocabulary_of({"buy/VERB", "get/VERB", "see/VERB", "run/VERB"});
    const std::vector targets = {targets_of(vocabulary, Pos::kVerb)};
    Similarities result;
    const auto path = dir.write("n", contents);
    std::string text =
        error_of([&] { result = neighbor_file_similarities(path, vocabulary, targets, runtime); });
    if (result.empty()) return text;
    const auto scores = all_scores(*result[0]);
    text.clear();
    for (TargetIndex row = 0; row < 4; ++row) {
      const auto values = std::span(scores).subspan(4 * row, 4);
      text += result[0]->covers(row) ? fmt::format("{};", fmt::join(values, " ")) : "-;";
    }
    return text;
  }

  TempDir dir;
  Warnings warnings;
  Runtime runtime{.observer = &warnings};
};

const std::string kOneAndTwo = "\0\0\x80\x3f\0\0\0\x40"s;

TEST_F(Import, ReadsTextAsPeopleSaveIt) {
  for (const char* text : {"2 2\na 1 0.5\nb -2 0\n", "a 1 0.5\nb -2 0",
                           "2 2\r\na 1.0 0.5 \r\n\r\nb -2e0 1e-60 \r\n\r\n",
                           "\xEF\xBB\xBF"
                           "2 2\na\t+1\t.5\nb  -2  0\n"}) {
    EXPECT_EQ(vectors(text), "a=1,0.5;b=-2,0;") << text;
  }
  EXPECT_EQ(warnings.text, "");
}

TEST_F(Import, KeysMayHoldSpacesAndNumbers) {
  EXPECT_EQ(
      vectors("new york 1.0 2.0\n. . . 3 4\nroute 66 5.0 6.0\n7 7 8\na\u00a0b 9 9\n\u00a0 1 1"),
      "new york=1,2;. . .=3,4;route 66=5,6;7=7,8;a\u00a0b=9,9;\u00a0=1,1;");
}

TEST_F(Import, ReadsBinaryWithAndWithoutLineEnds) {
  EXPECT_EQ(vectors("2 2\na " + kOneAndTwo + "\nb " + kOneAndTwo + "\n"), "a=1,2;b=1,2;");
  EXPECT_EQ(vectors("2 2\na " + kOneAndTwo + "e\u0301 " + kOneAndTwo), "a=1,2;é=1,2;");
  EXPECT_EQ(vectors("1 1\na \xcd\xcc\xcc\x3d"), "a=0.1;");
}

TEST_F(Import, AHeaderThatDisagreesGivesBothNumbers) {
  EXPECT_TRUE(contains(vectors("3 1\na 1\nb 2\n"), "says 3 vectors, but the file has 2"));
  EXPECT_TRUE(contains(vectors("1 1\na 1\nb 2\n"), "says 1 vectors, but the file has 2"));
  EXPECT_TRUE(
      contains(vectors("1 3\na 1 2\n"), "v:2: this vector has 2 values, but the header says 3"));
  EXPECT_TRUE(contains(vectors("1 2\na 1 2 3\n"), "has 3 values, but the header says 2"));
  EXPECT_TRUE(contains(vectors("a 1.5 2.5\nb 1.5 2.5 3.5\n"), "has 3 values, but line 1 has 2"));
  EXPECT_TRUE(contains(vectors("2 2\na " + kOneAndTwo), "says 2 vectors, but the file has 1"));
  EXPECT_TRUE(
      contains(vectors("1 3\na " + kOneAndTwo), "after 2 values; the header says 1 vectors of 3"));
  EXPECT_TRUE(contains(vectors("2 1\na " + kOneAndTwo + "\nb " + kOneAndTwo),
                       "vector 2 does not start with a key"));
}

TEST_F(Import, RefusesWhatIsNotAVector) {
  EXPECT_TRUE(contains(vectors(""), "has no vectors"));
  EXPECT_TRUE(contains(vectors("a,0.1,0.2\n"), "v:1: expected word2vec's header"));
  EXPECT_TRUE(contains(vectors("a 1 2\nb nan 2\n"), "v:2: 'nan' is not a finite number"));
  EXPECT_TRUE(contains(vectors("1 2\nb 0,5 2\n"), "v:2: '0,5' is not a finite number"));
  EXPECT_TRUE(contains(vectors("1 2\nb 1e60 2\n"), "'1e60' is not a finite number"));
  EXPECT_TRUE(contains(vectors("a 1 2\nb 0.5 2.\xe9\n"), "v:2: '2.\uFFFD' is not a finite number"));
  EXPECT_TRUE(contains(vectors("\xBA\x16\x4F\x2F\x0C\0\0\0"s),
                       "a fastText model, not a file of word vectors; give the .vec"));
  EXPECT_TRUE(contains(vectors("1 1\na \0\0\x80\x7f"s), "not a finite number"));
}

TEST_F(Import, BelievesNoHugeClaim) {
  EXPECT_TRUE(contains(vectors("1 99999999999\na 1\n"), "the limits are 1 and 16384"));
  EXPECT_TRUE(contains(vectors("99999999999999 2\na " + kOneAndTwo), "but the file has 1"));
}

TEST_F(Import, LimitsHoldExactly) {
  EXPECT_TRUE(contains(vectors(std::string(4096, 'a') + " 1"), "a=1;"));
  EXPECT_TRUE(contains(vectors(std::string(4097, 'a') + " 1"), "limit of 4096 bytes"));
  const std::string row = "buy\tget\nbuy\t" + std::string(65'532, 'a');
  EXPECT_TRUE(contains(neighbors(row), "-inf -1 -inf -inf;"));
  EXPECT_TRUE(
      contains(neighbors(row + "a"), "n:2: this row is longer than the limit of 65536 bytes"));
}

TEST_F(Import, TheMemoryBudgetIsAskedAsTheFileIsRead) {
  std::string keyed;
  for (int key = 0; key < 1000; ++key) keyed += fmt::format("{:x<4000}\t1\n", key);
  without_spare_memory([&] {
    EXPECT_TRUE(contains(vectors(keyed), "reading just the first 514 vectors of"));
    EXPECT_TRUE(contains(vectors("1000 1\n" + keyed), "reading the 1000 vectors of"));
    EXPECT_TRUE(contains(neighbors(keyed), "give --memory"));
  });
  EXPECT_EQ(neighbors(keyed), "-;-;-;-;");
}

TEST_F(Import, WarnsOfTheVectorsThatItLeavesOut) {
  EXPECT_EQ(vectors("a 1\nb 2\na 3\n"), "a=1;b=2;");
  EXPECT_TRUE(contains(warnings.text, "1 vector(s) whose key had come before, first 'a'"));
  EXPECT_EQ(vectors("2 2\ncaf\xc3 " + kOneAndTwo + "b " + kOneAndTwo), "b=1,2;");
  EXPECT_TRUE(contains(warnings.text, "1 vector(s) whose key is not UTF-8"));
}

TEST_F(Import, BlankAndCutKeysAreLeftOutWhereverTheyStand) {
  for (const std::string& text :
       {" 0.5 0.5\na 1 2\n\xe2\x82 3 4\n"s, "3 2\ncaf\xc3 0.5 2.5\n\v 1 1\n  a 1 2"s,
        "3 2\n " + kOneAndTwo + "\na " + kOneAndTwo + "\n\xc3 " + kOneAndTwo}) {
    warnings.text.clear();
    EXPECT_EQ(vectors(text), "a=1,2;");
    EXPECT_TRUE(contains(warnings.text,
                         "1 vector(s) whose key is blank, and 1 vector(s) whose key is not UTF-8"));
  }
}

TEST_F(Import, WrittenAndStoredVectorsReadBackExactly) {
  for (const auto& [size, dimensions] : {std::pair{2, 3}, {40, 1}, {50, 3000}}) {
    const Embeddings embeddings = random_embeddings(size, dimensions, size);
    const std::string expected = describe(embeddings);
    EXPECT_TRUE(vectors(written(embeddings, VectorFormat::kText)) == expected);
    EXPECT_TRUE(vectors(written(embeddings, VectorFormat::kBinary)) == expected);
    embeddings.save(dir / "stored", {});
    EXPECT_TRUE(describe(Embeddings::load(dir / "stored")) == expected);
  }
}

TEST_F(Import, WritesTheLayoutOfWord2vec) {
  const Embeddings embeddings({"new york"}, 2, BigVector<float>(2, 2.0F));
  EXPECT_EQ(written(embeddings, VectorFormat::kText), "1 2\nnew_york 2 2\n");
  EXPECT_EQ(written(embeddings, VectorFormat::kBinary), "1 2\nnew_york \0\0\0\x40\0\0\0\x40\n"s);
}

TEST(KeyMatch, PrefersTheTagThenTheLetterCaseThenTheFirst) {
  const Vocabulary vocabulary = vocabulary_of({"été/NOUN"});
  const auto match = [&](const std::vector<std::string>& keys) {
    const auto found = match_keys(keys, vocabulary, targets_of(vocabulary, Pos::kNoun))[0];
    return found ? keys[*found] : "none";
  };
  EXPECT_EQ(match({"été", "Été/NOUN", "été/VERB", "été/NOUN"}), "été/NOUN");
  EXPECT_EQ(match({"été", "Été_NOUN"}), "Été_NOUN");
  EXPECT_EQ(match({"été", "été/noun"}), "été/noun");
  EXPECT_EQ(match({"Été", "été"}), "été");
  EXPECT_EQ(match({"ÉTÉ", "Été"}), "ÉTÉ");
  EXPECT_EQ(match({"été/VERB", "été_noun", "ete"}), "none");
}

TEST(Cosine, EqualsTheDefinitionWhateverTheOtherRows) {
  const Embeddings embeddings = random_embeddings(71, 45, 1);
  const Vocabulary vocabulary = vocabulary_of(embeddings.keys());
  const std::vector targets = {targets_of(vocabulary, Pos::kVerb)};
  const auto similarities = cosine_similarities(embeddings, vocabulary, targets);
  const auto scores = all_scores(*similarities[0]);
  EXPECT_EQ(scores, scores_row_by_row(*similarities[0]));
  const auto dot = [&](std::size_t a, std::size_t b) {
    const auto left = embeddings.vector(a);
    return std::inner_product(left.begin(), left.end(), embeddings.vector(b).begin(), 0.0);
  };
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const std::size_t a = i / 71;
    const std::size_t b = i % 71;
    ASSERT_NEAR(scores[i], dot(a, b) / std::sqrt(dot(a, a) * dot(b, b)), 1e-6);
  }
}

TEST_F(Import, CosineCoversOnlyWordsWithAVector) {
  const Vocabulary vocabulary = vocabulary_of({"a/VERB", "zero/VERB", "absent/VERB"});
  const std::vector targets = {targets_of(vocabulary, Pos::kVerb)};
  const auto similarities = cosine_similarities(
      read_vector_file(dir.write("v", "A 3e30 4e30\nzero 0 0\n"), {}), vocabulary, targets);
  EXPECT_TRUE(similarities[0]->covers(1));
  EXPECT_FALSE(similarities[0]->covers(2));
  EXPECT_FLOAT_EQ(all_scores(*similarities[0])[0], 1);
  EXPECT_EQ(all_scores(*similarities[0])[1], 0);
}

TEST_F(Import, ReadsNeighbourListsAsPeopleSaveThem) {
  for (const char* text :
       {"buy\tget\t0.75\nbuy\tsee\t0.5\nbuy\tother\t0.25\nget\tbuy\t0.75\n",
        "My lists\t\t\r\n\r\nScore\tNeighbour\tWord\tNote\r\n0,75\tGet\t\"Buy\"\tx\r\n\t\t\r\n"
        "0,5\tSee\tBuy\r\n# more\r\n0,75\tBuy\tGet",
        "word\tpos\trank\tneighbor\tscore\nbuy\tVERB\t1\tget\t.75\nbuy\tverb\t2\tsee\t.5\n"
        "get\tVERB\t1\tbuy\t.75\nrun\tNOUN\t1\tbuy\t.9\n"}) {
    EXPECT_EQ(neighbors(text), "-inf 0.75 0.5 -inf;0.75 -inf -inf -inf;-inf -inf -inf -inf;-;")
        << text;
  }
  EXPECT_EQ(warnings.text, "");
}

TEST_F(Import, NeighboursWithoutScoresAreInRankOrder) {
  const std::string expected = "-inf -2 -1 -inf;-inf -inf -inf -inf;-inf -inf -inf -inf;-;";
  EXPECT_EQ(neighbors("buy/VERB\tsee/VERB\nbuy/VERB\tget/VERB\n"), expected);
  EXPECT_EQ(neighbors("word\tneighbor\trank\nbuy\tget\t2\nbuy\tsee\t1\n"), expected);
  neighbors("buy\tsee\t1\nbuy\tget\t2\n");
  EXPECT_TRUE(contains(warnings.text, "higher means nearer"));
}

TEST_F(Import, ABadNeighbourRowIsNamed) {
  EXPECT_TRUE(contains(neighbors("buy\tget\t1\nbuy\tsee\n"), "n:2: the score is missing"));
  EXPECT_TRUE(contains(neighbors("buy\tget\t1\nbuy\tsee\tNaN\n"), "n:2: the score 'NaN' is not"));
  EXPECT_TRUE(contains(neighbors("buy\tget\nbuy\tsee\t1\n"), "n:2: this row has 3 cells"));
  EXPECT_TRUE(contains(neighbors("buy\tget\tsee\trun\n"), "n:1: expected a word, a neighbour"));
  EXPECT_TRUE(contains(neighbors("word\tscore\nbuy\t1\n"), "n:1: expected a word, a neighbour"));
  EXPECT_TRUE(contains(neighbors("buy,get,1\n"), "each row needs a word, a tab and a neighbour"));
  EXPECT_TRUE(contains(neighbors("word\tneighbor\tpos\nbuy\tget\tv\n"), "'v' is not a Universal"));
}

}  // namespace
}  // namespace pds::test
