// concordance, frequency, collocations and keywords against plain loops, and each number against
// its lines.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "tests/support/support.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::test {
namespace {

using Texts = std::vector<std::string>;

struct CountedDocument {
  /// As cells of CSV.
  std::string fields;
  /// Of tokens.
  std::vector<Texts> sentences;

  std::string field(std::size_t place) const { return std::string(split(fields, ',')[place]); }
};

std::string lemma_in(const std::string& token) {
  return token.substr(0, token.find('/'));
}

class Counting : public ::testing::Test {
 protected:
  /// "w3" is mostly a noun, and sometimes a name. The later documents have no "w5", and alone have
  /// "late". "once1" and the like are too rare for the vocabulary.
  void draw(bool is_tagged = true) {
    constexpr const char* kTags[] = {"NOUN", "DET", "ADJ", "NOUN", "ADP", "VERB", "CCONJ", "ADV"};
    Random random(7);
    for (int number = 0; number < 60; ++number) {
      const int year = number < 30 ? 1901 + number / 3 : 1950 + number / 4;
      CountedDocument& document = documents.emplace_back();
      document.fields = fmt::format("{},{}-{:02}-15,{},{}", year, year, 1 + random.below(12),
                                    number % 10 == 9 ? "" : fmt::format("n{}", random.below(30)),
                                    random.below(2));
      document.sentences.resize(10 + random.below(20));
      for (Texts& sentence : document.sentences) {
        sentence.resize(1 + random.below(12));
        for (std::string& token : sentence) {
          const std::uint64_t word = random.below(1 + random.below(24));
          token = fmt::format("w{}/{}", word, kTags[word % 8]);
          if (word == 3 && random.below(4) == 0) token = "w3/PROPN";
          if (word == 5 && year > 1950) token = "late/VERB";
          if (word == 20) token = fmt::format("once{}/NOUN", random.below(10'000));
          if (word == 9) token = ",/PUNCT";
          if (!is_tagged) token = lemma_in(token);
        }
      }
    }
  }

  void add(std::string fields, std::string_view text) {
    documents.push_back({std::move(fields)});
    for (const std::string_view line : split(text, '\n')) {
      const auto tokens = split_words(line);
      documents.back().sentences.emplace_back(tokens.begin(), tokens.end());
    }
  }

  Thesaurus build(std::string_view header = "year,date,name,coin", int threads = 3) {
    std::string table = fmt::format("file,{}\n", header);
    Texts files;
    for (const CountedDocument& document : documents) {
      std::string text;
      for (const Texts& sentence : document.sentences)
        text += fmt::format("{}\n", fmt::join(sentence, " "));
      const std::string name = fmt::format("d{}.txt", 100 + files.size());
      files.push_back(dir.write(name, text));
      table += fmt::format("{},{}\n", name, document.fields);
    }
    build_thesaurus(files, dir / "thesaurus",
                    {.corpus = {.format = InputFormat::kTokens,
                                .min_count = 2,
                                .metadata = dir.write("table.csv", table)},
                     .method = "ifv"});
    return Thesaurus(dir / "thesaurus", {threads});
  }

  /// Calls `visit(document, sentence, place)` for each token.
  void for_each_token(const auto& visit) const {
    for (const CountedDocument& document : documents) {
      for (const Texts& sentence : document.sentences) {
        for (std::size_t i = 0; i < sentence.size(); ++i) visit(document, sentence, i);
      }
    }
  }

  TempDir dir;
  std::vector<CountedDocument> documents;
};

std::uint64_t lines_of(const Thesaurus& thesaurus, ConcordanceOptions options) {
  options.top = 0;
  return thesaurus.concordance(options).total.value();
}

/// "part frequency" for each row, once it has been held to its lines.
Texts parts_with_lines(const Thesaurus& thesaurus, const FrequencyOptions& options) {
  Texts parts;
  for (const Frequency& row : thesaurus.frequency(options).rows) {
    Texts where = options.where;
    where.insert(where.end(), row.where.begin(), row.where.end());
    EXPECT_EQ(lines_of(thesaurus, {.word = row.pattern, .where = where}), row.frequency)
        << row.part;
    EXPECT_EQ(thesaurus.frequency({.patterns = {row.pattern}, .where = where}).rows[0].tokens,
              row.tokens);
    EXPECT_LE(row.low, row.per_million);
    EXPECT_GE(row.high, row.per_million);
    parts.push_back(fmt::format("{} {}", row.part, row.frequency));
  }
  return parts;
}

TEST_F(Counting, FrequencyIsThatOfAPlainLoopOnAllThreads) {
  draw();
  const Thesaurus thesaurus = build();
  for (const std::string word : {"w3", "late", "w0"}) {
    std::map<int, std::array<std::uint64_t, 2>> counts;
    std::map<int, std::set<const CountedDocument*>> users;
    for_each_token([&](const CountedDocument& document, const Texts& sentence, std::size_t i) {
      if (document.field(3) != "1") return;
      const int from = std::stoi(document.field(0)) / 5 * 5;
      ++counts[from][1];
      if (lemma_in(sentence[i]) != word) return;
      ++counts[from][0];
      users[from].insert(&document);
    });
    const FrequencyOptions options{
        .patterns = {word}, .by = "year", .step = 5, .where = {"coin=1"}};
    const Frequencies found = thesaurus.frequency(options);
    ASSERT_EQ(found.rows.size(), counts.size()) << "years without documents have no row";
    auto row = found.rows.begin();
    for (const auto& [from, count] : counts) {
      EXPECT_EQ(row->part, fmt::format("{}–{}", from, from + 4));
      EXPECT_EQ((std::array{row->frequency, row->tokens}), count);
      EXPECT_EQ(row->documents, users[from].size());
      EXPECT_EQ((std::pair(row->from.value(), row->to.value())), std::pair(1.0 * from, from + 5.0));
      EXPECT_NEAR(row->per_million, 1e6 * count[0] / count[1], 1e-6);
      ++row;
    }
    parts_with_lines(thesaurus, options);
  }
}

TEST_F(Counting, AFieldOfManyValuesShowsThoseWithTheMostUsesOrThoseAskedFor) {
  draw();
  const Thesaurus thesaurus = build();
  std::map<std::string, std::uint64_t> uses;
  for_each_token([&](const CountedDocument& document, const Texts& sentence, std::size_t i) {
    uses[document.field(2)] += sentence[i] == "late/VERB";
  });
  const FrequencyOptions options{.patterns = {"late"}, .by = "name", .top = 4};
  const std::vector<Frequency> rows = thesaurus.frequency(options).rows;
  ASSERT_EQ(parts_with_lines(thesaurus, options).size(), 6);
  EXPECT_EQ(rows[5].part, "(none)");
  EXPECT_EQ(rows[5].frequency, uses.extract("").mapped());
  EXPECT_EQ(rows[4].part, "(others)");
  const auto shown = std::span(rows).first(4);
  EXPECT_TRUE(std::ranges::is_sorted(shown, std::greater(), &Frequency::per_million));
  const std::uint64_t least = std::ranges::min(shown, {}, &Frequency::frequency).frequency;
  for (const Frequency& row : shown) EXPECT_EQ(row.frequency, uses.extract(row.part).mapped());
  for (const auto& [name, count] : uses) EXPECT_LE(count, least) << name;

  const auto [name, count] = *uses.begin();
  EXPECT_EQ(parts_with_lines(thesaurus, {.patterns = {"late"}, .by = "name", .values = {name}}),
            Texts{fmt::format("{} {}", name, count)});
  EXPECT_TRUE(contains(
      error_of([&] { thesaurus.frequency({.patterns = {"late"}, .by = "name", .values = {"x"}}); }),
      "did you mean"));
}

TEST_F(Counting, DatesAndNumbersComeInStepsWhoseConditionsHold) {
  for (const char* fields :
       {"2019-12-31,1848,0.5,a=b", "2020-01-05,1850s,7.5,a=b", "2020-01-06,1848-52,12,c and d",
        "2020-04-01T10:00,18th century,-3,c and d", "n.d.,1851,NA,", ",1859,12.0,e"})
    add(fields, "a/DET cat/NOUN sat/VERB\nthe/DET dog/NOUN sat/VERB");
  const Thesaurus thesaurus = build("date,year,size,kind");
  const auto parts = [&](FrequencyOptions options) {
    options.patterns = {"cat"};
    return parts_with_lines(thesaurus, options);
  };
  EXPECT_EQ(parts({.by = "date"}),
            (Texts{"2019-12 1", "2020-01 2", "2020-04 1", "n.d. 1", "(none) 1"}));
  EXPECT_EQ(parts({.by = "date", .step = 1}), (Texts{"2019 1", "2020 3", "n.d. 1", "(none) 1"}));
  EXPECT_EQ(parts({.by = "date", .step = 3, .unit = "month"})[1], "2020-01–2020-03 2");
  EXPECT_EQ(parts({.by = "date", .step = 7, .unit = "day"})[0], "2019-12-30–2020-01-05 2");
  EXPECT_EQ(thesaurus.frequency({.patterns = {"cat"}, .by = "date"}).rows[2].from, 2020.25);
  EXPECT_EQ(parts({.by = "year", .step = 10}),
            (Texts{"1840–1849 1", "1850–1859 3", "18th century 1", "1848-52 1"}));
  EXPECT_EQ(parts({.by = "year", .step = 10, .values = {"1851"}}), Texts{"1850–1859 3"});
  EXPECT_EQ(parts({.by = "size"}), (Texts{"-3 1", "0.5 1", "7.5 1", "12 2", "NA 1"}));
  EXPECT_EQ(parts({.by = "size", .step = 10}), (Texts{"-10–<0 1", "0–<10 2", "10–<20 2", "NA 1"}));
  EXPECT_EQ(parts({.by = "kind"}), (Texts{"a=b 2", "c and d 2", "e 1", "(none) 1"}));
  EXPECT_TRUE(contains(error_of([&] { parts({.by = "kind", .step = 2}); }), "holds text"));
  EXPECT_TRUE(contains(error_of([&] { parts({.by = "size", .unit = "day"}); }), "no dates"));
  EXPECT_TRUE(contains(error_of([&] { parts({.by = "size", .step = 0}); }), "cannot be 0"));
  EXPECT_TRUE(contains(error_of([&] { parts({.step = 5}); }), "--by"));
}

TEST_F(Counting, OneDocumentShowsItsClumpsByItsStretches) {
  std::string text = "w/NOUN x/NOUN";
  for (int i = 0; i < 200; ++i)
    text += fmt::format("\n{}/NOUN {}/NOUN", i < 20 ? "clumped" : "w", i % 10 == 0 ? "even" : "x");
  add("1", text);
  const std::vector<Frequency> rows = build("n").frequency({{"clumped", "even"}}).rows;
  EXPECT_EQ(rows[0].per_million, rows[1].per_million);
  EXPECT_GT(rows[0].high, 3 * rows[1].high);
}

TEST_F(Counting, ConcordanceSortsEveryLineByItsRealWordsOnAllThreads) {
  draw(false);
  const Thesaurus thesaurus = build();
  for (const std::string order : {"left", "right"}) {
    std::vector<Texts> expected;
    for_each_token([&](const CountedDocument&, const Texts& sentence, std::size_t i) {
      if (sentence[i] != "w0") return;
      Texts& key = expected.emplace_back(sentence.begin() + i + 1, sentence.end());
      if (order == "left") key.assign(sentence.rend() - i, sentence.rend());
    });
    const auto key_of = [](Texts words) {
      std::ranges::replace(words, std::string(","), std::string("|"));
      words.resize(3, "~");
      return words;
    };
    std::ranges::stable_sort(expected, {}, key_of);
    ASSERT_GT(expected.size(), 1000);
    for (const std::size_t offset : {std::size_t{0}, std::size_t{333}, expected.size() - 7}) {
      const Concordance page =
          thesaurus.concordance({.word = "w0", .top = 60, .sort = order, .offset = offset});
      EXPECT_EQ(page.total, expected.size());
      EXPECT_EQ(page.has_more, offset + 60 < expected.size());
      ASSERT_EQ(page.lines.size(), std::min<std::size_t>(60, expected.size() - offset));
      for (std::size_t i = 0; i < page.lines.size(); ++i) {
        auto words = split_words(order == "left" ? page.lines[i].left : page.lines[i].right);
        if (order == "left") std::ranges::reverse(words);
        EXPECT_EQ(Texts(words.begin(), words.end()), expected[offset + i]);
      }
    }
  }
}

TEST_F(Counting, ARandomOrderHasEveryLineOnceAndGoesByItsSeedAtAnyThreadCount) {
  draw();
  const Thesaurus thesaurus = build();
  const auto lines = [](const Thesaurus& asked, const ConcordanceOptions& options) {
    Texts found;
    for (const ConcordanceLine& line : asked.concordance(options).lines)
      found.push_back(fmt::format("{}:{}:{}", line.file, line.line, line.left));
    return found;
  };
  const Texts in_order = lines(thesaurus, {.word = "w12", .top = SIZE_MAX});
  Texts shuffled = lines(thesaurus, {.word = "w12", .top = 20, .sort = "random"});
  EXPECT_EQ(shuffled,
            lines(Thesaurus(dir / "thesaurus"), {.word = "w12", .top = 20, .sort = "random"}));
  EXPECT_NE(shuffled, lines(thesaurus, {.word = "w12", .top = 20, .sort = "random", .seed = 2}));
  std::ranges::copy(
      lines(thesaurus, {.word = "w12", .top = SIZE_MAX, .sort = "random", .offset = 20}),
      std::back_inserter(shuffled));
  EXPECT_NE(shuffled, in_order);
  EXPECT_TRUE(std::ranges::is_permutation(shuffled, in_order));
}

TEST_F(Counting, CollocationsWithoutTagsAreThoseOfAPlainLoopOnAllThreads) {
  draw(false);
  const Thesaurus thesaurus = build();
  for (const Texts& where : {Texts{}, Texts{"coin=1"}}) {
    std::map<std::string, std::uint64_t> expected;
    std::map<std::string, double> counts;
    for_each_token([&](const CountedDocument& document, const Texts& sentence, std::size_t i) {
      if (!where.empty() && document.field(3) != "1") return;
      ++counts[sentence[i]];
      std::set<std::string> pairs;
      for (std::size_t other = 0; other < sentence.size() && sentence[i] == "w2"; ++other) {
        if (other == i || other + 4 < i || other > i + 4 || sentence[other] == ",") continue;
        pairs.insert((other + 1 == i   ? "before "
                      : other == i + 1 ? "after "
                                       : "near ") +
                     sentence[other]);
      }
      for (const std::string& pair : pairs) ++expected[pair];
    });
    std::map<std::string, std::uint64_t> found;
    for (const Collocation& row :
         thesaurus.collocations({.word = "w2", .top = SIZE_MAX, .where = where, .min_frequency = 1})
             .rows) {
      found[row.relation + ' ' + row.word.lemma] = row.frequency;
      EXPECT_NEAR(row.log_dice.value(),
                  14 + std::log2(2.0 * row.frequency / (counts["w2"] + counts[row.word.lemma])),
                  1e-9);
    }
    EXPECT_EQ(found, expected);
  }
}

TEST_F(Counting, EachCollocationLeadsToItsLinesAndTheBestAreGrouped) {
  draw();
  const Thesaurus thesaurus = build();
  for (const std::string word : {"w3", "w2", "w5", "w1", "w2 w0"}) {
    const std::vector<Collocation> rows =
        thesaurus.collocations({.word = word, .top = 12, .where = {"coin=0"}, .min_frequency = 1})
            .rows;
    ASSERT_EQ(rows.size(), 12);
    std::set<std::string> relations;
    for (const Collocation& row : rows) {
      EXPECT_EQ(row.frequency, lines_of(thesaurus, {.word = word,
                                                    .where = {"coin=0"},
                                                    .collocate = row.word.lemma,
                                                    .relation = row.relation}));
      if (relations.insert(row.relation).second) continue;
      EXPECT_EQ(row.relation, (&row - 1)->relation);
      EXPECT_LE(row.log_dice, (&row - 1)->log_dice);
    }
  }
}

std::set<std::string> sketch_of(const Thesaurus& thesaurus, const std::string& word) {
  std::set<std::string> found;
  for (const Collocation& row : thesaurus.collocations({.word = word, .min_frequency = 1}).rows)
    found.insert(fmt::format("{}: {} {}", row.relation, row.word.lemma, row.frequency));
  return found;
}

TEST_F(Counting, RelationsFollowTheTags) {
  add("1",
      "we/PRON guard/VERB our/PRON strong/ADJ national/ADJ security/NOUN ./PUNCT\n"
      "the/DET national/PROPN security/PROPN council/PROPN meet/VERB\n"
      "a/DET threat/NOUN to/ADP the/DET security/NOUN of/ADP our/PRON free/ADJ nation/NOUN\n"
      "peace/NOUN ,/PUNCT and/CCONJ security/NOUN have/VERB not/PART grow/VERB\n"
      "security/NOUN or/CCONJ a/DET good/ADJ world/NOUN order/NOUN\n"
      "troop/NOUN will/AUX bravely/ADV guard/VERB and/CCONJ keep/VERB the/DET nation/NOUN");
  const Thesaurus thesaurus = build("n");
  using Set = std::set<std::string>;
  EXPECT_EQ(sketch_of(thesaurus, "security"),
            (Set{"modifier: national 2", "modifier: strong 1", "modifies: council 1",
                 "verb before: guard 1", "verb after: grow 1", "and/or: peace 1", "and/or: order 1",
                 "preposition before: to 1", "X to _: threat 1", "preposition after: of 1",
                 "_ of X: nation 1"}));
  EXPECT_EQ(sketch_of(thesaurus, "guard"), (Set{"noun after: security 1", "noun before: troop 1",
                                                "modifier: bravely 1", "and/or: keep 1"}));
  EXPECT_EQ(sketch_of(thesaurus, "strong"), Set{"modifies: security 1"});
  EXPECT_EQ(sketch_of(thesaurus, "security council"),
            (Set{"modifier: national 1", "verb after: meet 1"}));
  EXPECT_EQ(sketch_of(thesaurus, "to"), (Set{"before: threat 1", "after: the 1"}));
  EXPECT_TRUE(
      contains(error_of([&] { thesaurus.collocations({.word = "guard", .relation = "object"}); }),
               "and/or"));
}

TEST_F(Counting, ModifiersFollowWhereTheLanguageHasThemSo) {
  add("1",
      "on/PRON assurer/VERB le/DET sécurité/NOUN social/ADJ français/ADJ de/ADP le/DET état/NOUN "
      "membre/NOUN\n"
      "le/DET paix/NOUN durable/ADJ et/CCONJ un/DET grand/ADJ sécurité/NOUN social/ADJ "
      "régner/VERB");
  add("2", "le/DET état/NOUN");
  EXPECT_EQ(
      sketch_of(build("n"), "sécurité"),
      (std::set<std::string>{"modifier: social 2", "modifier: français 1", "modifier: grand 1",
                             "verb before: assurer 1", "verb after: régner 1", "and/or: paix 1",
                             "preposition after: de 1", "_ de X: état 1"}));
}

TEST_F(Counting, TwoWordsShowWhatTheyShareAndWhatSetsThemApart) {
  for (int i = 0; i < 4; ++i) {
    add("1",
        "strong/ADJ tea/NOUN\nhot/ADJ tea/NOUN\nhot/ADJ coffee/NOUN\ninstant/ADJ coffee/NOUN\n"
        "hot/ADJ day/NOUN");
  }
  Texts found;
  for (const Collocation& row : build("n").collocations({"tea", "coffee"}).rows) {
    found.push_back(fmt::format("{} {} {} {} {:.0f}", row.kind, row.word.lemma, row.frequency,
                                row.other_frequency.value(), 100 * row.other_log_dice.value_or(0)));
  }
  EXPECT_EQ(found, (Texts{"shared hot 4 4 1268", "first strong 4 0 0", "second instant 0 4 1342"}));
}

TEST_F(Counting, KeywordsAreThoseOfAPlainLoopOnAllThreadsAndLeadToTheirLines) {
  draw();
  const Thesaurus thesaurus = build();
  std::map<std::string, std::array<std::uint64_t, 2>> expected;
  std::array<double, 2> tokens{};
  for_each_token([&](const CountedDocument& document, const Texts& sentence, std::size_t i) {
    const int part = std::stoi(document.field(0)) > 1950 ? 0 : 1;
    ++tokens[part];
    if (sentence[i] != ",/PUNCT") ++expected[lemma_in(sentence[i])][part];
  });
  const Texts late = {"year>1950"};
  const Keywords all = thesaurus.keywords({.a = late, .top = SIZE_MAX, .min_frequency = 1});
  EXPECT_EQ(all.against, "rest");
  ASSERT_EQ(all.rows.size(), expected.size());
  EXPECT_TRUE(std::ranges::is_sorted(all.rows, std::greater(), &Keyword::sure_log_ratio));
  for (const Keyword& row : all.rows) {
    const auto [a, b] = expected[row.word.lemma];
    EXPECT_EQ(std::pair(row.frequency_a, row.frequency_b), std::pair(a, b));
    EXPECT_NEAR(
        row.log_ratio,
        std::log2(std::max(0.5, 1.0 * a) / tokens[0] / (std::max(0.5, 1.0 * b) / tokens[1])), 1e-9);
    EXPECT_EQ(row.q < 0.01, row.word.lemma == "late" || row.word.lemma == "w5") << row.word.lemma;
    EXPECT_EQ(lines_of(thesaurus, {.word = row.pattern, .where = late}), a);
    EXPECT_EQ(lines_of(thesaurus, {.word = row.pattern, .where = late, .outside = true}), b);
  }
  for (const auto& [show, first] : std::map<std::string, std::string>{
           {"a", "late"}, {"new", "late"}, {"b", "w5"}, {"vanished", "w5"}}) {
    const Keywords some = thesaurus.keywords({.a = late, .b = {"year<1950"}, .show = show});
    EXPECT_EQ(some.rows.at(0).word.lemma, first);
    EXPECT_EQ(some.rows.size(), show.size() == 1 ? 20 : 1);
  }
}

TEST_F(Counting, KeywordsGoByDocuments) {
  draw();
  for (std::size_t i = 0; i < documents.size(); ++i)
    documents[i].sentences.emplace_back(30, fmt::format("hobby{}/NOUN", i));
  const Thesaurus thesaurus = build();
  for (const Keyword& row : thesaurus.keywords({.a = {"coin=1"}, .top = SIZE_MAX}).rows)
    EXPECT_GT(row.q, 0.05) << row.word.lemma;
  const Keywords of_one = thesaurus.keywords({.a = {"filename=d100"}, .top = SIZE_MAX});
  EXPECT_EQ(std::ranges::count(of_one.rows, 1.0, &Keyword::q), of_one.rows.size());
}

TEST_F(Counting, KeywordsOfTheWholeCorpusAreAgainstGeneralLanguage) {
  for (int i = 0; i < 8; ++i) add("1", "the/DET time/NOUN of/ADP 1,000/NUM axolotl/NOUN");
  const Thesaurus thesaurus = build("n");
  const Keywords found = thesaurus.keywords({.top = SIZE_MAX});
  EXPECT_EQ(found.against, "general");
  ASSERT_EQ(found.rows.size(), 4);
  EXPECT_EQ(found.rows[0].word.lemma, "axolotl");
  EXPECT_LT(found.rows[0].q, 0.001);
  EXPECT_GT(found.rows[3].frequency_b, found.tokens_b / 100);
  for (const Keyword& row : thesaurus.keywords({.reference = {dir / "thesaurus"}}).rows)
    EXPECT_EQ(std::pair(row.log_ratio, row.q), std::pair(0.0, 1.0));
}

}  // namespace
}  // namespace pds::test
