#include "eval/pairs/word_pairs.hpp"

#include "tests/support/support.hpp"

namespace pds {
namespace {

using test::contains;
using Pairs = std::vector<WordPair>;

Pairs read(std::string_view text, std::optional<Pos> pos = std::nullopt) {
  const test::TempDir folder;
  return read_word_pairs(folder.write("pairs.txt", text), pos);
}

std::string refusal(std::string_view text) {
  return test::error_of([&] { read(text); });
}

TEST(WordPairs, EveryFormGivesTheCleanFilesPairs) {
  const Pairs clean = {{"buy", "get", 3.5}, {"run", "walk", 2}, {"café", "sit", 0.25}};
  for (const char* text : {
           "buy\tget\t3.5\nrun\twalk\t2\ncafé\tsit\t0.25\n",
           "buy,get,3.5\nrun,walk,2\ncafé,sit,0.25",
           "buy, get, 3.5\nrun, walk, 2\ncafé, sit, 0.25\n",
           "buy;get;3,5\nrun;walk;2\ncafé;sit;0,25\n",
           "buy   get 3,5\n run  walk 2\ncafé sit  0,25 \n",
           "\"buy\",\"get\",\"3,5\"\n\"run\",\"walk\",\"2\"\n\"café\",\"sit\",\"0,25\"\n",
           "\ufeffBuy\tGET\t3.5\r\nRun\tWalk\t2\r\nCAFE\u0301\tSit\t0.25\r\n",
           "Word 1,Word 2,Human (mean)\nbuy,get,3.5\nrun,walk,2\ncafé,sit,0.25\n",
           "left,right,judgement\nbuy,get,3.5\nrun,walk,2\ncafé,sit,0.25\n",
           ("Ratings of verbs, 2006\n\n# by six people\nword1,word2,score\nbuy,get,3.5\n,,\n"
            "run,walk,2\n\ncafé,sit,0.25\n,,\n"),
           "Our verb ratings\nbuy\tget\t3.5\nrun\twalk\t2\ncafé\tsit\t0.25\n",
           "Our ratings of verbs\nbuy get 3.5\nrun walk 2\ncafé sit 0.25\n",
           ("id,similarity,note,word2,word1\n7,3.5,\"a, b\",get,buy\n8,2,,walk,run\n"
            "9,0.25,x,sit,café\n"),
           ",word1,word2,similarity\n0,buy,get,3.5\n1,run,walk,2\n2,café,sit,0.25\n",
           "similarity,word2,word1,\n3.5,get,buy,0\n2,walk,run,1\n0.25,sit,café,2\n",
           "Yang, Powers, 2006\nbuy,get,3.5\nrun,walk,2\ncafé,sit,0.25\n",
           "Yang Powers 2006\nOur copy 2019\nbuy get 3.5\nrun walk 2\ncafé sit 0.25\n",
           "Yang, Powers, 2006\nleft,right,judgement\nbuy,get,3.5\nrun,walk,2\ncafé,sit,0.25\n",
           "sep=;\nbuy;get;3.5;\nrun;walk;2;\ncafé;sit;0.25;\n",
       }) {
    Pairs pairs;
    EXPECT_EQ(test::error_of([&] { pairs = read(text); }), "no error") << text;
    EXPECT_EQ(pairs, clean) << text;
  }
}

TEST(WordPairs, ReadsTheLayoutOfSimLex) {
  const std::string text =
      "word1\tword2\tPOS\tSimLex999\tconc(w1)\tconc(w2)\tconcQ\tAssoc(USF)\tSimAssoc333\tSD(SimLex)"
      "\nwarm\tcold\tA\t1.5\t2.7\t2.8\t2\t7.2\t1\t0.4\nbuy\tget\tV\t6.25\t3.1\t2.2\t1\t0.5\t0\t1\n";
  EXPECT_EQ(read(text),
            (Pairs{{"warm", "cold", 1.5, Pos::kAdj}, {"buy", "get", 6.25, Pos::kVerb}}));
  EXPECT_EQ(read(text, Pos::kVerb), (Pairs{{"buy", "get", 6.25, Pos::kVerb}}));
  EXPECT_TRUE(contains(test::error_of([&] { read(text, Pos::kNoun); }), "no NOUN pairs"));
}

TEST(WordPairs, ReadsTheLayoutOfSimVerb) {
  EXPECT_EQ(read("buy\tget\tV\t6.5\tSYNONYMS\nrun\tsit\tV\t1\tNONE\n"),
            (Pairs{{"buy", "get", 6.5, Pos::kVerb}, {"run", "sit", 1, Pos::kVerb}}));
}

TEST(WordPairs, AMissingScoreIsAnErrorWithItsLine) {
  EXPECT_TRUE(contains(refusal("a\tb\t1\n\nc\td\ne\tf\t2\n"), "pairs.txt:3: the score is missing"));
  EXPECT_TRUE(contains(refusal("c,d,\na,b,1\ne,f,2\n"), "pairs.txt:1: the score is missing"));
  for (const std::string cell : {"NA", "inf", "#VALUE!", "about 3", "３"}) {
    EXPECT_TRUE(contains(refusal("c,d," + cell + "\na,b,1\ne,f,2\n"),
                         "pairs.txt:1: '" + cell + "' is not a score"));
  }
  EXPECT_TRUE(contains(refusal("a,b,1\ne,f,2\nc,d,nan\n"), "pairs.txt:3: 'nan' is not a score"));
}

TEST(WordPairs, WhatIsAmbiguousIsRefusedWithItsCause) {
  EXPECT_TRUE(contains(refusal("a,b,1,5\nc,d,2,5\n"), "a decimal comma needs quotes"));
  EXPECT_TRUE(contains(refusal("a,b,1\nc,d,2\ne,f,2,5\n"), "pairs.txt:3: 4 cells"));
  EXPECT_TRUE(contains(refusal("a\tb\t1\t2\nc\td\t3\t4\n"), "add a header row"));
  EXPECT_TRUE(contains(refusal("a\tb\t1\n\td\t2\ne\tf\t3\n"), "pairs.txt:2: a word is missing"));
  EXPECT_TRUE(contains(refusal("Verb ratings\na b 1\nc d 2\n"), "start the line with #"));
  EXPECT_TRUE(contains(refusal("# nothing\n"), "no word pairs"));
  EXPECT_TRUE(contains(refusal("just some prose\n"), "no line has two words and a score"));
  EXPECT_TRUE(contains(refusal("a,b,1\n\"c,d,2\ne,f,3\n"), "pairs.txt:2: a cell opens a quote"));
  EXPECT_TRUE(contains(refusal("w1,w2,sim\n\"c,d,2\n"), "pairs.txt:2: a cell opens a quote"));
  EXPECT_TRUE(contains(refusal("a-n,b-n,1\nc-n,d-n,2\ne-n,f,3\n"), "pairs.txt:3: only one of"));
}

TEST(WordPairs, LimitsHoldExactly) {
  EXPECT_EQ(refusal("a,b,1\n" + std::string(9'996, 'x') + ",b,1"), "no error");
  EXPECT_TRUE(contains(refusal("a,b,1\n" + std::string(9'997, 'x') + ",b,1"),
                       "pairs.txt:2: this row is longer than the limit of 10000 bytes"));
  std::string rows;
  for (int row = 0; row <= 1'000'000; ++row) rows += "a,b,1\n";
  EXPECT_TRUE(contains(refusal(rows), "pairs.txt:1000001: more than the limit of 1000000 pairs"));
}

TEST(WordPairs, SuffixesAreTagsWhereMostWordsHaveOne) {
  const Pairs nouns = {{"cat", "dog", 45, Pos::kNoun},
                       {"cat", "fish", 10, Pos::kNoun},
                       {"dog", "fish", 15, Pos::kNoun}};
  EXPECT_EQ(read_word_pairs(test::source_path("tests/faults/suffixed-pairs.csv")), nouns);
  EXPECT_EQ(read("cat.n dog.n 45\ncat_NOUN fish_NOUN 10\nsun-n sunny-j 3\ndog/N fish/N 15\n"),
            nouns);
  EXPECT_EQ(read("vitamin-a,type-a,1\nx,y,2\n"),
            (Pairs{{"vitamin-a", "type-a", 1}, {"x", "y", 2}}));
}

TEST(WordPairs, ACellMayHoldALineBreak) {
  EXPECT_EQ(
      read_word_pairs(test::source_path("tests/faults/line-break-in-a-cell.csv")),
      (Pairs{{"big cat", "dog", 9}, {"cat", "fish", 2}, {"dog", "fish", 3}, {"cat", "dog", 8}}));
  EXPECT_EQ(read("word1;word2;\"mean\r\n\";note\r\na;b;1;\"x\r\n\r\n# c;d;2\"\r\n"),
            (Pairs{{"a", "b", 1}}));
}

TEST(WordPairs, ANumberOffTheScaleIsATitlesOnlyAtTheTop) {
  std::string rows;
  for (int row = 0; row < 10; ++row) rows += "a b 3\n";
  EXPECT_EQ(read("Verb similarity 130\n" + rows).size(), 10);
  EXPECT_EQ(read(rows + "c d 130\n").size(), 11);
  EXPECT_EQ(read("a,b,100\nc,d,2\ne,f,1\n").size(), 3);
  EXPECT_EQ(read("a,b,2006\nc,d,900\ne,f,1\n").size(), 3);
}

TEST(WordPairs, PublishedTablesEqualTheirPlainTwins) {
  SKIP_WITHOUT_SHARED();
  const auto read_shared = [](const char* path) {
    return read_word_pairs(test::shared_path(path));
  };
  EXPECT_EQ(read_shared("inputs/yp-130.csv").size(), 130);
  EXPECT_EQ(read_shared("inputs/yp-130.csv"), read_shared("data/word-similarity/verbsim-130.txt"));
  EXPECT_EQ(read_shared("inputs/simverb-3500.csv"),
            read_shared("data/word-similarity/simverb-3500.txt"));
}

}  // namespace
}  // namespace pds
