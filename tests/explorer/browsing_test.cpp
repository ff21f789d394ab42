// The queries that give a page at a time, against plain searches.

#include <algorithm>

#include "base/text.hpp"
#include "explorer/site.hpp"
#include "tests/support/support.hpp"

namespace pds::explorer {
namespace {

using test::contains;
using Strings = std::vector<std::string>;

class Browsing : public ::testing::Test {
 protected:
  /// Untagged documents of random words, each with a sentence a line.
  void SetUp() override {
    const Strings sentences = test::random_sentences(3, {.words = 40, .sentences = 400});
    Strings texts(20);
    for (std::size_t i = 0; i < sentences.size(); ++i) {
      for (const std::string_view token : split_words(sentences[i]))
        texts[i % texts.size()].append(token.substr(0, token.find('/'))).append(" ");
      texts[i % texts.size()].back() = '\n';
    }
    Strings files;
    for (const std::string& text : texts)
      files.push_back(dir.write(fmt::format("{}.txt", 10 + files.size()), text));
    build_thesaurus(files, dir / "thesaurus",
                    {.corpus = {.format = InputFormat::kTokens, .min_count = 1}, .method = "pds"});
  }

  test::TempDir dir;
};

Strings spelled(const std::vector<ConcordanceLine>& lines) {
  Strings texts;
  for (const ConcordanceLine& line : lines)
    texts.push_back(
        fmt::format("{}:{} {}[{}]{}", line.file, line.line, line.left, line.word, line.right));
  return texts;
}

/// The three nearest words. The end of the sentence comes after any word.
Strings sort_key(const ConcordanceLine& line, const std::string& order) {
  const auto words = split_words(order == "left" ? line.left : line.right);
  Strings key(words.begin(), words.end());
  if (order == "left") std::ranges::reverse(key);
  key.resize(3, "~");
  return key;
}

TEST_F(Browsing, PagesOfLinesMakeUpTheSortedConcordance) {
  const Thesaurus thesaurus(dir / "thesaurus");
  for (const Strings& where : {Strings{}, Strings{"filename>=20"}}) {
    for (const std::string order : {"corpus", "left", "right"}) {
      std::vector<ConcordanceLine> expected = thesaurus.concordance("w1", SIZE_MAX, where).lines;
      ASSERT_GT(expected.size(), 20);
      if (order != "corpus")
        std::ranges::stable_sort(expected, {},
                                 [&](const auto& line) { return sort_key(line, order); });
      std::vector<ConcordanceLine> found;
      for (bool has_more = true; has_more;) {
        const Concordance page = thesaurus.concordance({.word = "w1",
                                                        .top = 17,
                                                        .where = where,
                                                        .sort = order,
                                                        .offset = found.size(),
                                                        .count = true});
        EXPECT_EQ(page.total, expected.size());
        found.insert(found.end(), page.lines.begin(), page.lines.end());
        has_more = page.has_more;
      }
      EXPECT_EQ(spelled(found), spelled(expected));
    }
  }
}

TEST_F(Browsing, CompletionAgreesWithASearchOfAllWords) {
  const Thesaurus thesaurus(dir / "thesaurus");
  for (const std::string typed : {"w", "W", "x12", "w1x", "3w", "zebra"}) {
    const Completion found = thesaurus.complete({typed, 100});
    Strings expected;
    for (const Word& word : thesaurus.words()) {
      if (found.is_guess ? edit_distance(typed, word.lemma) <= 1 : word.lemma.starts_with('w'))
        expected.push_back(word.lemma);
    }
    Strings lemmas;
    for (const Word& word : found.words) lemmas.push_back(word.lemma);
    EXPECT_EQ(found.is_guess, typed.size() > 1);
    EXPECT_EQ(lemmas, expected) << typed;
  }
}

TEST(Citations, AreFoundInALongFileAndAmongDocumentsOfOneLine) {
  const test::TempDir dir;
  std::string text;
  for (int line = 1; line <= 9000; ++line) text += fmt::format("Go to {0}. Stop at {0}.\n\n", line);
  const std::string long_file = dir.write("long.txt", text);
  const std::string one_line = dir.write(
      "one.json", R"([{"text": "Go home. Stop now.", "n": 1}, {"text": "Stop here.", "n": 2}])");
  build_thesaurus({long_file, one_line}, dir / "thesaurus",
                  {.corpus = {.tagging = false}, .method = "cfv"});
  const Thesaurus thesaurus(dir / "thesaurus");
  for (const std::size_t line : {1, 2048, 4500, 9000}) {
    const DocumentPage page = thesaurus.document({long_file, 2 * line - 1, "Stop  at", {}, 8});
    EXPECT_EQ(page.sentences.at(page.cited - page.offset).text, fmt::format("Stop at {}.", line));
  }
  EXPECT_EQ(thesaurus.document({one_line, 1, "Stop now", {}, 8}).cited, 1);
  EXPECT_EQ(thesaurus.document({one_line, 1, "Stop here", {}, 8}).total, 1);
  EXPECT_TRUE(contains(test::error_of([&] {
                         thesaurus.document({long_file, 2, "", {}, 8});
                       }),
                       "no sentence that starts at"));
}

TEST_F(Browsing, EveryCallTakesTheEndsOfItsRanges) {
  Site site(dir / "thesaurus", 2);
  const std::string file = dir / "10.txt";
  for (const std::string name : {"overview", "complete", "similar", "senses", "explain", "follow",
                                 "concordance", "document", "substitute", "terms"}) {
    for (const auto& [top, offset] : {std::pair("0", "0"), std::pair("200", "1000000")}) {
      const Request request{"GET",
                            "/api/" + name,
                            {{"word", "w1"},
                             {"text", "w"},
                             {"a", "w1"},
                             {"b", "w2"},
                             {"by", "filename"},
                             {"file", file},
                             {"sentence", "w2 [w1] w3"},
                             {"top", top},
                             {"offset", offset}}};
      Response response{202};
      while (response.status == 202) response = site.respond(request);
      EXPECT_EQ(response.status, 200) << name << ": " << response.body;
    }
  }
  EXPECT_EQ(site.respond({"GET", "/api/similar"}).status, 400);
  EXPECT_EQ(site.respond({"GET", "/api/similar", {{"word", "\xff"}}}).status, 400);
  EXPECT_EQ(site.respond({"GET", "/api/similar", {{"word", "zebra"}}}).status, 404);
  EXPECT_EQ(site.respond({"GET", "/api/synonyms"}).status, 405);
  EXPECT_EQ(site.respond({"GET", "/api/candidates"}).status, 422);
}

}  // namespace
}  // namespace pds::explorer
