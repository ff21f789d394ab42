#include <gmock/gmock.h>

#include "corpus/prepare/check.hpp"
#include "corpus/search/search.hpp"
#include "tests/corpus/readers/reading.hpp"

// Files as people have them, from their bytes to their tokens.
namespace pds::test::readers {
namespace {

using testing::HasSubstr;

const CorpusSettings kAsWritten = every_word(kAuto, false);

/// With " | " between the sentences, and then any warning.
std::string words_in(const std::filesystem::path& file,
                     const CorpusSettings& settings = kAsWritten) {
  Warnings said;
  std::string words;
  const std::string lines = exported(prepare_file(file, settings, {.observer = &said}).corpus);
  for (const char byte : lines.substr(0, lines.size() - 1))
    words += byte == '\n' ? " | " : std::string(1, byte);
  return words + said.text;
}

std::string words_of_fault(const std::string& name, const CorpusSettings& settings = kAsWritten) {
  return words_in(source_path("tests/faults/" + name), settings);
}

std::string words_of(std::string_view name, std::string_view bytes,
                     const CorpusSettings& settings = kAsWritten) {
  const TempDir dir;
  return words_in(dir.write(name, bytes), settings);
}

std::string words_of_tei(const std::string& body) {
  return words_of("a.xml", "<TEI><text><body><p>" + body + "</p></body></text></TEI>");
}

CorpusSettings with_text_in(const std::string& field) {
  CorpusSettings settings = kAsWritten;
  settings.text_field = field;
  return settings;
}

void expect_readings(std::initializer_list<std::pair<std::string, std::string>> files) {
  for (const auto& [name, words] : files) EXPECT_EQ(words_of_fault(name), words) << name;
}

TEST(RightReading, LosesNoText) {
  expect_readings(
      {{"symbol-font.docx", "add 50 μg of tnf - α to the dish ."},
       {"empty-elements.xhtml",
        "the voyage began at dawn . | the wind rose at noon . | the ship reached port at night ."},
       {"open-quote.tsv",
        "\" come in , the door is open . | the guest sat by the fire . | it is cold tonight . \" | "
        "the night was long and dark ."},
       {"script-charset.html", "the café was naïve ."}});
  EXPECT_EQ(read_fault("embedded-chunk.docx").passages.size(), 2);
  EXPECT_THAT(words_of_fault("entities.xml"),
              testing::StartsWith("the café closed -- the company left ."));
  EXPECT_THAT(read_fault("turkish-label.html").passages.at(0).text, HasSubstr("Ankara’da"));
  EXPECT_THAT(read_fault("chinese-label.html").passages.at(0).text, HasSubstr("镕"));
  EXPECT_THAT(read_fault("old-names.zip").passages.at(0).file, HasSubstr("Müller"));
  EXPECT_THAT(read_fault("damaged-page.pdf").said.text,
              testing::ContainsRegex("damaged-page.pdf: .*damaged.*without text: 2"));
  EXPECT_EQ(
      words_of(
          "a.docx",
          docx_of("<w:p><w:r><w:t>5 \uf06dl of </w:t></w:r><w:r><w:rPr><w:rFonts "
                  "w:ascii='Symbol'/></w:rPr><w:t>b</w:t></w:r>"
                  "<w:r><w:t> and </w:t></w:r><m:oMath><m:r><m:t>γ</m:t></m:r></m:oMath></w:p>")),
      "5 μl of β and γ");
  EXPECT_EQ(words_of("a.docx", docx_of("<w:p><w:r><w:t>See page </w:t><w:instrText>PAGEREF "
                                       "_Toc1</w:instrText><w:t>5 below</w:t></w:r></w:p>")),
            "see page 5 below");
  EXPECT_EQ(words_of("a.xml",
                     "<!DOCTYPE TEI [<!-- it's ] --><!ENTITY ed '<hi>Al</hi> "
                     "[sic]'>]><TEI><text><p>By &ed;<!-- <!ENTITY --></p></text></TEI>"),
            "by al [ sic ]");
  EXPECT_THAT(read_as("a.docx", docx_of("<w:altChunk r:id='a'/>")).said.text,
              HasSubstr("a.docx: its embedded part"));
}

TEST(RightReading, NeitherGluesNorSplitsWords) {
  expect_readings(
      {{"drop-cap.docx", "winter came early that year ."},
       {"deleted-paragraph-mark.docx", "the buyer shall pay the price within a month ."},
       {"raised-citations.docx",
        "the drug lowers mortality and morbidity in adults . | the ward has 90 m2 of floor ."},
       {"raised-citations.html",
        "the drug lowers mortality and cost and pain and fear in adults ."},
       {"raised-citations.xml",
        "the drug lowers mortality in adults . | in children it does not ."},
       {"compound-at-line-end.pdf",
        "the tenants signed a lease for the long - term use of the barn . | the long - term plan "
        "gave information on rents , and the information was right ."},
       {"hyphen-before-lb.xml",
        "they climbed the mountain , and the mountain was steep . | the governor met the governor "
        "of the next state , a new governor ."},
       {"segments.xml",
        "the clerk leaves us in september | members will wish to thank her | we now come to "
        "questions ."},
       {"ocr-hyphens.txt",
        "the officers of the regiment waited in the yard until the colonel of the regiment came , "
        "and the sergeant saluted another sergeant ."},
       {"page-breaks.xml",
        "the captain spoke first and the mate answered . | he wrote home . | they saw a near the "
        "shore ."},
       {"adjacent-words.xml", "the boat , however , sank fast anna said . | then night came ."},
       {"inner-blocks.xml",
        "he said : roses fade tides turn and left . | see time flies old book | signed anna berg "
        "here ."},
       {"reading-groups.xml", "the ship sailed at dawn ."},
       {"nested-choice.xml", "the old dog and doctor lee walked slowly home . | he slept well ."},
       {"underscores.txt", "it was not the evening star at all ."}});
  EXPECT_EQ(words_of_tei("A cap<pb/>tain met a captain"), "a captain met a captain");
  EXPECT_EQ(words_of_tei("<seg type='initial'>T</seg>he ha<lb break='no'/>r<pb break='no'/>bour "
                         "<name>Goethe</name>s"),
            "the harbour goethes");
  EXPECT_EQ(words_of_tei("A long-<lb break='no'/>term ten-<lb break='no'/>ant, a long term"),
            "a long - term tenant , a long term");
  EXPECT_EQ(words_of("a.html",
                     "<a>one</a><a>two</a> <b>thr</b><i>ee</i> 10<sup>3</sup> Ca<sup>2+</sup> "
                     "<sup>14</sup>C rats<sup>1</sup>,<br>mice"),
            "one two three 10 ³ ca2 + 14c rats , mice");
  EXPECT_EQ(words_of("a.txt", "His con- science, her conscience, pre- and post-war"),
            "his conscience , her conscience , " + words_of("a.txt", "pre - and post-war"));
  EXPECT_EQ(words_of("a.txt", "Keep snake_case and __init__"), "keep snake_case and __ init __");
}

TEST(RightReading, JoinsNewWordsWhereMostHyphensBreakWords) {
  const std::string rare = "<p>a rehabili-<lb/>tation in a sea-<lb/>wall, a wall by the sea";
  EXPECT_THAT(words_of_tei("</p>" + rare), HasSubstr("rehabili - tation in a sea - wall"));
  EXPECT_THAT(words_of_tei(repeated("a moun-<lb/>tain ", 10) + "mountain</p>" + rare),
              HasSubstr("rehabilitation in a sea - wall"));
}

TEST(RightReading, TakesNoLineEndForAGapInChineseOrJapanese) {
  CorpusSettings settings = kAsWritten;
  settings.language = "ja";
  const std::string text = read_file(source_path("tests/faults/wrapped-cjk.txt"));
  std::string unwrapped = text;
  std::erase(unwrapped, '\n');
  const std::string words = words_of("a.txt", unwrapped, settings);
  EXPECT_THAT(words, testing::ContainsRegex("会議.* \\| .*機械"));
  for (const char* name : {"a.txt", "a.md", "a.html"})
    EXPECT_EQ(words_of(name, text, settings), words) << name;
}

TEST(RightReading, KnowsOldSpellings) {
  const PreparedCorpus prepared =
      prepare_file(source_path("tests/faults/long-s.txt"), every_word());
  const std::string lines = exported(prepared.corpus);
  EXPECT_EQ(lines.substr(0, lines.size() / 2), lines.substr(lines.size() / 2));
  EXPECT_THAT(prepared.sources.sentence(0).text, HasSubstr("miniſter"));
  EXPECT_THAT(words_of_fault("elided-past.txt", every_word()),
              testing::ContainsRegex("love/VERB.*walk/VERB.*call/VERB.*she/PRON would/AUX"));
  EXPECT_THAT(tokens_of("The teacher'd go if Anna'd go."),
              testing::ContainsRegex("teacher/NOUN would/AUX.*anna/PROPN would/AUX"));
}

TEST(RightReading, TellsTheWordsOfBiologyFromOthers) {
  const TempDir dir;
  const PreparedCorpus prepared =
      prepare_file(source_path("tests/faults/synapses.txt"), every_word());
  EXPECT_THAT(exported(prepared.corpus), testing::Not(HasSubstr("synapsis")));
  save_corpus(prepared, dir / "corpus");
  const StoredCorpus corpus(Container(dir / "corpus", kCorpusFile), Runtime());
  const auto found = Search(CorpusPart(corpus), "Na", {}).first();
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(corpus.quote(found[0].start, 1, 0).text.inside, "Na");
}

TEST(RightReading, LeavesOutWhatIsNotProse) {
  expect_readings(
      {{"translated-contents.docx", "soil | the soil is heavy clay ."},
       {"placeholder.docx", "name :"},
       {"screen-reader-text.html", "read the report before friday ."},
       {"highlighted-code.html", "open the folder first ."},
       {"site-markdown.md", "the pond froze . | the ice was thin ."},
       {"notebook.Rmd", "the pond froze ."},
       {"blank-front-matter.md", "the harbour was calm ."},
       {"subtitles.srt", "we carried the ladder across the yard ."},
       {"escaped-posts.jsonl",
        "we sold apples & pears at the fair . | the stall was busy . | we left early ."}});
  const Reading report = read_fault("running-heads.pdf");
  ASSERT_GE(report.passages.size(), 5);
  for (const Passage& passage : report.passages)
    EXPECT_THAT(passage.text, testing::Not(testing::ContainsRegex("Annual|Page")));
  EXPECT_EQ(words_of("a.qmd",
                     "# Ice {#sec-ice}\n\n::: note\nIt cost $5 and $6 [@lee, p. 3] at $x^2$ `r n` "
                     "ponds[^1].\n:::\n\n```\n$$\n```\nEnd `{{a}}` $$"),
            "ice | it cost $ 5 and $ 6 at ponds . | end { { a } } $$");
  EXPECT_EQ(words_of("a.jsonl", R"({"text":"If x<y, greet <name>."})"),
            "if x < y , greet < name > .");
  EXPECT_EQ(words_of("a.vtt",
                     "WEBVTT\n\nNOTE no\n\nname\n00:01.000 --> 00:02.000 align:start\n<v Al>we "
                     "<i>went</i> [music]\n\n"
                     "00:02.000 --> 00:03.000\nwe went\nhome\n\n00:09.000 --> 00:10.000\nand "
                     "slept\n- Did you?\n"),
            "we went home | and slept | did you ?");
}

TEST(RightReading, NamesWhatItCannotRead) {
  EXPECT_THAT(error_of([] { read_fault("mail.eml"); }), HasSubstr("mail.eml is e-mail"));
  const TempDir dir;
  dir.write("1.", read_file(source_path("tests/faults/mail.eml")));
  dir.write("memo.txt", "From: Ann\nTo: Al\n");
  const Reading reading = read_input(dir.path());
  EXPECT_EQ(reading.passages.size(), 2);
  EXPECT_THAT(reading.said.text, HasSubstr("1. is e-mail"));
  EXPECT_THAT(words_of_fault("mail.eml", kUntagged), HasSubstr("landlord"));
}

TEST(RightReading, GivesTheFields) {
  EXPECT_EQ(read_fault("play-dates.xml").documents(),
            Strings{"1 title=The Cook date=1604 year=1604"});
  EXPECT_EQ(read_fault("speeches.vert").documents(),
            (Strings{"1 id=u1 date=2020-01-02 speaker_party=Red",
                     "11 id=u2 date=2021-03-04 speaker_party=Blue"}));
  EXPECT_EQ(read_as("a.vert",
                    "<post by=\"Al\">\n<s>\nGo\tVERB\tgo\n</s>\n</post>\n<post "
                    "by=\"Bo\">\n<s>\nGo\tVERB\tgo\n</s>\n</post>\n")
                .documents()
                .size(),
            2);
  EXPECT_EQ(read_fault("site-markdown.md").documents(),
            Strings{"1 title=Winter notes date=2021-02-03 draft=false year=2021"});
  EXPECT_EQ(read_fault("yaml-front-matter.md").documents(),
            Strings{"1 title=A Walk author=Anna Berg; Tom Lee tags=sea; boats year=1999 "
                    "description=Folded text"});
  EXPECT_THAT(read_as("a.md", "---\ntitle: A: B\n---\nText.").said.text,
              HasSubstr("a.md:1: this front matter"));
}

TEST(RightReading, CitesThePrintedPage) {
  const TempDir dir;
  const auto stored = [&](const std::filesystem::path& file) {
    save_corpus(prepare_file(file, kAsWritten), dir / "corpus");
    return StoredCorpus(Container(dir / "corpus", kCorpusFile), Runtime());
  };
  const auto page_of = [](const StoredCorpus& corpus, std::string_view word) {
    const Fields fields =
        corpus.cited_fields(Search(CorpusPart(corpus), word, {}).first().at(0).start);
    return !fields.empty() && fields.back().first == kPageField ? fields.back().second : "none";
  };
  const StoredCorpus book = stored(dir.write(
      "a.xml",
      "<TEI><text><p>One.<pb n='iv'/> Two. Three <pb n='v'/>four.</p><p>Five.</p></text></TEI>"));
  for (const auto& [word, page] :
       Fields{{"one", "none"}, {"two", "iv"}, {"three", "iv-v"}, {"five", "v"}})
    EXPECT_EQ(page_of(book, word), page);
  EXPECT_EQ(page_of(stored(source_path("tests/faults/running-heads.pdf")), "lighthouse"), "3");
}

TEST(RightReading, TakesJsonAsProgramsWriteIt) {
  const std::string three =
      "the miller ground the wheat . | he slept , \" soundly \" . | the ferry crossed the river at "
      "dawn . | the teacher opened the door wide .";
  expect_readings({{"pandas-columns.json", three},
                   {"pandas-split.json", three},
                   {"not-a-number.jsonl", three},
                   {"token-list.jsonl", "the miller slept all day ."},
                   {"half-an-emoji.jsonl", "the miller slept well . | he woke ."}});
  EXPECT_EQ(read_fault("long-integer.jsonl").documents(),
            Strings{"1 id=123456789012345678901234567890"});
  EXPECT_EQ(read_fault("wrapped.json").documents(),
            (Strings{"1 n=2 year=1900", "1 n=2 year=1950"}));
  EXPECT_EQ(read_fault("chat.jsonl").documents(), (Strings{"1 id=1 role=user", "1 id=1 role=bot"}));
  for (const char* field : {"", "content", "messages.content"})
    EXPECT_EQ(words_of_fault("chat.jsonl", with_text_in(field)),
              "the miller slept all day long . | the ferry crossed the river .");
  for (const char* json :
       {R"({"0":{"n":1,"text":"We go."},"1":{"n":2,"text":"We stay."}})",
        R"({"0":"We go.","1":"We stay."})", R"({"n":[1,2],"text":["We go.","We stay."]})",
        R"([[1,"We go."],[2,"We stay."]])",
        R"({"hits":{"hits":[{"_source":{"body":"We go."}},{"_source":{"body":"We stay."}}]}})"})
    EXPECT_EQ(read_as("a.json", json).documents().size(), 2) << json;
  EXPECT_EQ(read_as("a.json", "{\"data\": [\n{\"text\": \"We go.\"},\n{\"text\": \"We stay.\"}]}")
                .texts(),
            (Strings{"2: We go.", "3: We stay."}));
  EXPECT_EQ(
      words_of("a.jsonl", R"({"text":"We go.","replies":[{"text":"And so we all stay here."}]})"),
      "we go .");
}

TEST(RightReading, GivesAdviceThatWorks) {
  EXPECT_THAT(error_of([] { read_fault("late-text.jsonl"); }),
              HasSubstr("title, and further on body"));
  EXPECT_THAT(words_of_fault("late-text.jsonl", with_text_in("body")),
              testing::StartsWith("the ferry"));
  EXPECT_THAT(error_of([] { read_fault("no-header.csv"); }), HasSubstr("--text-field column2"));
  EXPECT_THAT(words_of_fault("no-header.csv", with_text_in("column2")),
              testing::StartsWith("the miller"));
}

TEST(Jats, GivesTheProseAndTheFields) {
  const Reading article = read_as(
      "a.xml",
      "<article><front><article-meta><title-group><article-title>Ice</article-title></"
      "title-group><contrib-group><contrib><name>"
      "<surname>Lee</surname><given-names>Al</given-names></name></contrib></"
      "contrib-group><pub-date><year>2002</year></pub-date>"
      "<pub-date><month>3</month><year>2001</year></pub-date><abstract><p>It "
      "melts.</p></abstract></article-meta></front>"
      "<body><p>It floats [<xref ref-type='bibr'>1</xref>&ndash;<xref "
      "ref-type='bibr'>3</xref>]<fig><label>Fig 1</label><caption><p>A floe.</p></caption></fig> "
      "on water.</p></body><back><ref-list><ref>Book</ref></ref-list></back></article>");
  EXPECT_EQ(article.texts(),
            (Strings{"1: Ice", "1: It melts.", "1: It floats on water.", "1: A floe."}));
  EXPECT_EQ(article.documents(), Strings{"1 title=Ice author=Al Lee date=2001-03 year=2001"});
  EXPECT_THAT(error_reading("a.xml", "<article><para>DocBook</para></article>"),
              HasSubstr("not JATS"));
}

TEST(Epub, IsReadInTheOrderOfItsSpine) {
  const TempDir dir;
  run_in(dir, "mkdir META-INF b");
  dir.write("META-INF/container.xml",
            "<container><rootfiles><rootfile full-path='b/p.opf'/></rootfiles></container>");
  dir.write(
      "b/p.opf",
      "<package><metadata><dc:title>Ice</dc:title><dc:date>1901</dc:date></metadata><manifest>"
      "<item id='n' href='n.xhtml' properties='nav' media-type='application/xhtml+xml'/>"
      "<item id='a' href='a%20b.xhtml' media-type='application/xhtml+xml'/><item id='z' "
      "href='../b/z.xhtml' media-type='application/xml'/>"
      "</manifest><spine><itemref idref='n'/><itemref idref='z'/><itemref "
      "idref='a'/></spine></package>");
  dir.write("b/a b.xhtml", "<p>Last.</p>");
  run_in(dir, "zip short.epub META-INF b");
  dir.write("b/z.xhtml", "<header>First<a epub:type='noteref'>a</a></header>");
  run_in(dir, "zip a.epub META-INF b");
  const Reading book = read_input(dir / "a.epub");
  EXPECT_EQ(book.texts(), (Strings{"1: First", "1: Last."}));
  EXPECT_EQ(book.documents(), Strings{"1 title=Ice date=1901 year=1901"});
  EXPECT_THAT(error_of([&] { read_input(dir / "short.epub"); }), HasSubstr("b/z.xhtml is missing"));
}

TEST(InputCheck, ShowsEachFormatAndGoesOnPastErrors) {
  const TempDir dir;
  dir.write("a.xml", "<TEI><text>");
  dir.write("b.md", "---\ntitle: Ice\n---\nIt melts.");
  for (std::uint64_t file = 0; file < 2 * kCheckedFilesOfAKind; ++file)
    dir.write(fmt::format("{}.txt", file), "The cafÃ© lowers mortality12 and mortality12");
  const InputCheck check = check_inputs(expand_inputs(Strings{dir.path()}), {});
  EXPECT_THAT(check.errors, testing::ElementsAre(HasSubstr("a.xml:1: not well-formed")));
  EXPECT_EQ(check.unopened, kCheckedFilesOfAKind);
  ASSERT_EQ(check.samples.size(), 2);
  ASSERT_EQ(check.samples[0].suspicious.size(), 2);
  EXPECT_EQ(check.samples[0].suspicious[0].word, "mortality12");
  EXPECT_EQ(check.samples[0].suspicious[0].count, 2 * kCheckedFilesOfAKind);
  EXPECT_EQ(check.samples[1].sentences.at(0).text, "It melts.");
  EXPECT_THAT(check.samples[1].fields, testing::Contains(testing::Pair("title", "Ice")));
}

}  // namespace
}  // namespace pds::test::readers
