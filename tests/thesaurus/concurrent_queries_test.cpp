// tests/python checks what terms, synonyms, senses and comparisons say. Here they run under the
// sanitizers, on one thesaurus that fills its caches while several threads ask.

#include <fmt/ranges.h>

#include <future>

#include "base/random.hpp"
#include "tests/support/support.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::test {
namespace {

std::string answers_of(const Thesaurus& thesaurus) {
  std::string text;
  const TextSink sink = [&](std::string_view piece) { text += piece; };
  thesaurus.export_glossary(sink, "skos");
  for (const char* format : {"solr", "review"})
    thesaurus.export_synonyms(sink, format, {.min_confidence = 0.001});
  for (const Sense& sense : thesaurus.senses("bank").senses) {
    sink(fmt::format("{} {}\n", fmt::join(sense.words, " "),
                     thesaurus.sense_concordance("bank", sense.number, 99).lines.size()));
  }
  for (const Change& change :
       thesaurus.compare({.a = {"filename<6"}, .b = {"filename>=6"}, .all = true}))
    sink(fmt::format("{} {} {}\n", change.word.token(), change.change, change.q));
  for (const PartOfUse& part : thesaurus.follow("stock market", "folder", 3).parts)
    sink(fmt::format("{}: {}\n", part.name, fmt::join(part.shares, " ")));
  return text;
}

TEST(ConcurrentQueries, OfTermsAndUsesAnswerAsOneThreadDoes) {
  const char* const topics[2][3] = {{"stock/NOUN market/NOUN", "loan/NOUN", "bank/NOUN"},
                                    {"river/NOUN", "boat/NOUN", "bank/NOUN"}};
  const TempDir dir;
  Random random(1);
  for (int document = 0; document < 12; ++document) {
    std::string text;
    for (int sentence = 0; sentence < 10; ++sentence) {
      const auto& nouns = topics[sentence % 2];
      const std::size_t first = random.below(3);
      text += fmt::format("the/DET {} v{}/VERB the/DET {} ./PUNCT\n", nouns[first], sentence % 4,
                          nouns[(first + 1) % 3]);
    }
    const std::string folder = document < 6 ? "text/old" : "text/new";
    std::filesystem::create_directories(dir / folder);
    dir.write(fmt::format("{}/{}.txt", folder, document), text);
  }
  build_thesaurus(
      {dir / "text"}, dir / "out",
      {.corpus = {.format = InputFormat::kTokens, .min_count = 2}, .set = {"cbow.weight=0"}},
      {.threads = 2});
  const std::string expected = answers_of(Thesaurus(dir / "out", {.threads = 1}));
  EXPECT_TRUE(contains(expected, "skos:prefLabel \"stock market\""));
  EXPECT_TRUE(contains(expected, "\nstock market/NOUN "));

  const Thesaurus shared(dir / "out", {.threads = 2});
  auto other = std::async(std::launch::async, answers_of, std::cref(shared));
  EXPECT_EQ(answers_of(shared), expected);
  EXPECT_EQ(other.get(), expected);
}

}  // namespace
}  // namespace pds::test
