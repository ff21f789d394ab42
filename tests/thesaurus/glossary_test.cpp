// What a text states: synonyms, acronyms, definitions and broader terms, and the review of a
// glossary.

#include <algorithm>
#include <map>
#include <set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/statements/phrase_reader.hpp"
#include "tests/support/support.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::test {
namespace {

constexpr std::string_view kTextbook = R"(
Antidiuretic hormone (ADH), also known as vasopressin, acts on the kidney.

Gene targeting is a method that alters one gene in a mouse.

A gene is a sequence that holds the plan of a protein.

According to the biologist, the enzyme is slow.

The clavicle, or collarbone, holds the shoulder.

The trachea (windpipe) leads to the lung.

The meal has rice, lentils, or barley.

The outer layer of the tooth, also called enamel, is hard.

The theory is also known as the snowball effect.

A red blood cell is a carrier that brings oxygen to the muscle.

Red blood cells, also called erythrocytes, lack a nucleus.

The body makes a hormone called insulin.
)";

/// The statements, and then plain uses of their words.
std::string textbook(std::uint64_t seed) {
  const std::string_view nouns[] = {"antidiuretic hormone", "gene",    "red blood cell", "enzyme",
                                    "erythrocyte",          "insulin", "biologist",      "sequence",
                                    "gene targeting",       "kidney",  "carrier",        "cell"};
  const auto verbs = split_words("changed reached helped blocked");
  Random random(seed);
  std::string text(kTextbook);
  for (int sentence = 0; sentence < 150; ++sentence) {
    const std::array<std::string_view, 3> words = {nouns[random.below(std::size(nouns))],
                                                   verbs[random.below(verbs.size())],
                                                   nouns[random.below(std::size(nouns))]};
    text += fmt::format("\nThe {} {} the {}.\n", words[0], words[1], words[2]);
  }
  return text;
}

class Glossary : public ::testing::Test, public Observer {
 protected:
  Thesaurus build(const std::filesystem::path& text, BuildOptions options = {}) {
    options.corpus.min_count = 2;
    options.corpus.language = options.corpus.language.empty() ? "en" : options.corpus.language;
    options.background = "none";
    options.set = {"cbow.weight=0"};
    build_thesaurus({text}, dir / "book", options, {.observer = this});
    return Thesaurus(dir / "book", {.observer = this});
  }
  Thesaurus book(std::uint64_t seed = 1) { return build(dir.write("book.txt", textbook(seed))); }
  void warning(std::string_view message) override { warnings.append(message).push_back('\n'); }

  /// By their terms as written.
  std::map<std::string, Term> entries(const Thesaurus& from, const std::string& sheet = "") const {
    std::map<std::string, Term> all;
    for (const Term& term :
         from.terms({.top = SIZE_MAX, .review = sheet.empty() ? "" : dir.write("r.csv", sheet)}))
      all.emplace(term.word.display, term);
    return all;
  }
  static std::string glossary(const Thesaurus& from, std::string_view format,
                              const TermOptions& options = {.top = SIZE_MAX}) {
    std::string text;
    from.export_glossary([&](std::string_view piece) { text += piece; }, format, options);
    return text;
  }
  static std::string solr(const Thesaurus& from, const SynonymOptions& options) {
    std::string text;
    from.export_synonyms([&](std::string_view piece) { text += piece; }, "solr", options);
    return text;
  }
  static std::set<std::string> stated(const Thesaurus& from) {
    std::set<std::string> pairs;
    for (const StatedSynonym& pair : from.stated())
      pairs.insert(pair.word.display + " = " + pair.synonym.display);
    return pairs;
  }

  TempDir dir;
  std::string warnings;
};

TEST_F(Glossary, ReadsStatedSynonymsButNoChoicesOrDescriptions) {
  EXPECT_EQ(stated(book()),
            (std::set<std::string>{"antidiuretic hormone = ADH",
                                   "antidiuretic hormone = vasopressin", "clavicle = collarbone",
                                   "red blood cell = erythrocyte", "trachea = windpipe"}));
}

TEST_F(Glossary, ReadsStatementsInOtherLanguages) {
  const char* const texts[][3] = {
      {"fr", "La clavicule, aussi appelée bréchet, tient le bras.", "clavicule = bréchet"},
      {"de", "Die Trachea, auch Luftröhre genannt, führt zur Lunge.", "Trachea = Luftröhre"}};
  for (const auto& [language, text, pair] : texts) {
    BuildOptions options;
    options.corpus.language = language;
    const auto file = dir.write("text.txt", fmt::format("{0}\n\n{0}\n", text));
    EXPECT_EQ(stated(build(file, options)), std::set<std::string>{pair});
  }
}

TEST_F(Glossary, StatedSynonymsLeadTheListsAndEnterTheFileHoweverRare) {
  const Thesaurus thesaurus = book();
  const auto list = thesaurus.similar("antidiuretic hormone", 3).at(0).entries;
  ASSERT_EQ(list.size(), 3);
  const auto rare =
      std::ranges::find(list, "vasopressin", [](auto& one) { return one.word.lemma; });
  ASSERT_NE(rare, list.end());
  EXPECT_EQ(rare->relation, "stated");
  EXPECT_TRUE(contains(rare->statement, "(ADH), also known as vasopressin, acts"));
  EXPECT_TRUE(std::ranges::is_sorted(list, std::greater(), &ScoredWord::score));
  EXPECT_EQ(thesaurus.stated({"Windpipes"}).at(0).synonym.lemma, "trachea");

  const std::string file = solr(thesaurus, {.min_confidence = 0.9});
  EXPECT_TRUE(contains(file, "\nvasopressin => vasopressin, antidiuretic hormone\n"));
  EXPECT_TRUE(contains(file, "\nerythrocytes => erythrocytes, red blood cells\n"));
  const auto no = dir.write("no.csv", "decision,word,synonym\nno,windpipe,trachea\n");
  EXPECT_FALSE(contains(solr(thesaurus, {.review = no}), "windpipe"));
  EXPECT_FALSE(contains(warnings, "changes nothing"));
}

TEST_F(Glossary, AcronymsMindTheirCase) {
  const Thesaurus soil = build(source_path("tests/faults/acronym-case.txt"));
  EXPECT_EQ(std::ranges::count(entries(soil).at("pH").variants, "plant height"), 0);
  EXPECT_FALSE(contains(solr(soil, {.min_confidence = 0.9}), "ph"));

  const Thesaurus firm = build(source_path("tests/faults/acronym-like-a-pronoun.txt"));
  EXPECT_EQ(stated(firm), std::set<std::string>{"information technology = IT"});
  const std::string file = solr(firm, {.min_confidence = 0.01});
  EXPECT_FALSE(contains(file, "\nit =>"));
  EXPECT_FALSE(contains(file, ", it\n"));
}

TEST_F(Glossary, AListOfTermsMayHaveBullets) {
  const auto text = dir.write("book.txt", textbook(1));
  const Thesaurus listed = build(text, {.terms = source_path("tests/faults/bullets.txt")});
  EXPECT_EQ(listed.similar("red blood cells", 1).at(0).word.lemma, "red blood cell");
  EXPECT_TRUE(contains(warnings, "do not occur: steam engine"));
}

TEST_F(Glossary, HasOneEntryForAConceptWithItsOwnDefinition) {
  const auto all = entries(book());
  const Term& gene = all.at("gene");
  EXPECT_EQ(gene.definition, "A gene is a sequence that holds the plan of a protein.");
  EXPECT_TRUE(gene.source.ends_with("book.txt:6")) << gene.source;
  EXPECT_EQ(gene.broader, "sequence");
  EXPECT_FALSE(contains(to_lower(gene.example), "gene targeting"));
  EXPECT_EQ(all.at("insulin").broader, "hormone");
  EXPECT_EQ(all.at("biologist").definition, "");

  ASSERT_NE(all.contains("erythrocyte"), all.contains("red blood cell"));
  const Term& blood = all.at(all.contains("erythrocyte") ? "erythrocyte" : "red blood cell");
  ASSERT_EQ(blood.synonyms.size(), 1);
  EXPECT_TRUE(contains(blood.synonyms[0].sentence, "also called erythrocytes"));
  EXPECT_TRUE(contains(blood.definition, "is a carrier that"));
  EXPECT_EQ(std::ranges::count(blood.related, blood.synonyms[0].synonym.lemma, &Word::lemma), 0);
  EXPECT_EQ(all.at("antidiuretic hormone").variants, std::vector<std::string>{"ADH"});
}

TEST_F(Glossary, ObeysAReviewAfterARebuild) {
  const std::string sheet =
      "\uFEFFOur terms\r\n\r\nDecision;Term;preferred;synonyms;definition;broader\r\n"
      "no;Biologists;;;;\r\nyes;gene;;;A unit of heredity.;\r\n"
      "yes;red blood cell;RBC;;;cell\r\nyes;enzyme;;kidney;;\r\nyes;codon;;triplet;;sequence\r\n"
      ";insulin;;;;protein\r\nno;unicorn;;;;\r\n";
  for (const std::uint64_t seed : {1, 2}) {
    const auto all = entries(book(seed), sheet);
    EXPECT_FALSE(all.contains("biologist"));
    EXPECT_EQ(all.at("gene").definition, "A unit of heredity.");
    EXPECT_EQ(all.at("gene").source, "");
    EXPECT_EQ(all.at("gene").broader, "sequence");
    // A whole row's empty cell removes the synonym, which so gets its own entry.
    EXPECT_TRUE(all.at("RBC").synonyms.empty());
    EXPECT_TRUE(all.contains("erythrocyte"));
    EXPECT_FALSE(all.contains("kidney"));
    EXPECT_EQ(all.at("codon").synonyms.at(0).synonym.display, "triplet");
    EXPECT_EQ(all.at("insulin").broader, "hormone");
  }
  EXPECT_TRUE(contains(warnings, "only with a 'yes' under 'decision': insulin"));
  EXPECT_TRUE(contains(warnings, "this thesaurus lacks: unicorn"));
}

TEST_F(Glossary, ItsSheetReadsBackAsItWasWrittenAndKeepsAllDecisions) {
  const Thesaurus thesaurus = book();
  const std::string plain = glossary(thesaurus, "csv");
  std::string accepted;
  const std::string blank = glossary(thesaurus, "review");
  for (const std::string_view row : split(trim(blank), '\n'))
    accepted += fmt::format("{}{}\n", accepted.empty() ? "" : "yes", row);
  const auto sheet = dir.write("all.csv", accepted);
  EXPECT_EQ(glossary(thesaurus, "csv", {.top = 1, .review = sheet}), plain);
  EXPECT_EQ(glossary(thesaurus, "review", {.top = 1, .review = sheet}), accepted);
}

TEST_F(Glossary, EditsInTheFolderOutlastARebuildAndYieldToASheet) {
  book();
  std::filesystem::create_directory(dir / "book/edits");
  dir.write("book/edits/glossary.csv", "decision,term\nno,gene\nno,enzyme\n");
  const auto all = entries(book(2), "decision,term\nyes,enzyme\n");
  EXPECT_FALSE(all.contains("gene"));
  EXPECT_EQ(all.at("enzyme").decision, "yes");
}

TEST_F(Glossary, SaysWhatIsWrongWithASheet) {
  const Thesaurus thesaurus = book();
  const std::pair<const char*, const char*> faults[] = {
      {"decision,term\nmaybe,gene\n", "r.csv:2: 'maybe' is no decision"},
      {"decision,term\nyes,gene\nno,Gene\n", "r.csv:3: line 2 decides on Gene too"},
      {"decision,term\nyes,\n", "r.csv:2: a decision needs a term"}};
  for (const auto& fault : faults)
    EXPECT_TRUE(contains(error_of([&] { entries(thesaurus, fault.first); }), fault.second));
}

TEST_F(Glossary, PhrasesAreFoundWhereverTheirKeysAre) {
  Random random(7);
  const auto words = split_words("cell cells Cell T-cell T-cells red blood-red the");
  std::string text;
  for (int word = 1; word <= 600; ++word)
    text += fmt::format("{}{}", words[random.below(words.size())], word % 10 == 0 ? ".\n\n" : " ");
  build(dir.write("cells.txt", text));
  const StoredThesaurus stored(dir / "book", {});
  const PhraseReader reader(stored.corpus());
  // Those that end in a noun which is written with a last "cell" or "cells".
  std::vector<Span> all;
  for (Position end = 1; end < stored.corpus().tokens().size(); ++end) {
    if (reader.pos(end) != Pos::kNoun || reader.lemma(end) != "cell") continue;
    for (Position at = end; !reader.is_boundary(at) && end - at < 8; --at) {
      if (!reader.is_link(at)) all.push_back(span_between(at, end + 1));
    }
  }
  std::vector<Span> sought;
  while (sought.size() < 30) {
    const Span one = all[random.below(all.size())];
    if (one.length <= 3 && reader.head(one) + 1 == end_of(one)) sought.push_back(one);
  }
  std::vector<std::set<Span>> found(sought.size());
  reader.find(sought, [&](std::size_t phrase, Span span) {
    if (std::ranges::count(all, span) > 0) found[phrase].insert(span);
  });
  for (std::size_t i = 0; i < sought.size(); ++i) {
    std::set<Span> expected;
    for (const Span span : all) {
      if (reader.key(span) == reader.key(sought[i])) expected.insert(span);
    }
    EXPECT_EQ(found[i], expected) << reader.written(sought[i]);
  }
}

}  // namespace
}  // namespace pds::test
