#include <cstdlib>
#include <map>
#include <set>

#include "corpus/readers/format.hpp"
#include "tests/corpus/readers/reading.hpp"

namespace pds::test::readers {
namespace {

constexpr std::string_view kStory =
    "<?xml version=\"1.0\" encoding=\"iso-8859-1\" ?>\n<newsitem itemid=\"1\">\n"
    "<headline>\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9\xC9 Not this</headline>\n<text>\n"
    "<p>Caf\xE9s rose.</p>\n<p>&quot;R&amp;D\nfell&quot;</p>\n</text>\n</newsitem>\n";

TEST(Rcv1, ReadsTheParagraphsOfStoriesInAnyArchive) {
  const TempDir dir;
  dir.write("1newsML.xml", kStory);
  dir.write("notes.txt", "no story");
  const std::string script =
      "cd \"$0\" && tar czf a.tgz 1newsML.xml notes.txt && python3 -m zipfile -c a.zip 1newsML.xml "
      "notes.txt";
  ASSERT_EQ(run_command({"sh", "-c", script, dir.path()}).status, 0);
  for (const std::string name : {"1newsML.xml", "a.tgz", "a.zip"}) {
    Warnings warnings;
    const auto prepared =
        prepare_file(dir / name, every_word(kRcv1, false), {.observer = &warnings});
    EXPECT_EQ(exported(prepared.corpus), "cafés rose .\n\" r&d fell \"\n");
    EXPECT_EQ(source(prepared.sources, 1), "6: \"R&D fell\"");
    EXPECT_TRUE(prepared.sources.sentence(1).file.ends_with("/1newsML.xml"));
    if (name.starts_with('1')) continue;
    EXPECT_TRUE(contains(warnings.notes, "notes.txt"));
    EXPECT_TRUE(
        contains(refusal(read_file(dir / name).substr(0, 150), every_word(kRcv1)), "cut short"));
  }
}

TEST(Rcv1, RefusesWhatIsNoStoryOrPastALimit) {
  const CorpusSettings settings = every_word(kRcv1);
  EXPECT_TRUE(contains(refusal("<newsitem>\n<text></p>", settings), "in.txt:2: not well-formed"));
  EXPECT_TRUE(contains(refusal("<html/>", settings), "<newsitem>"));
  EXPECT_TRUE(
      contains(refusal("<newsitem><text><p>\xE9</p></text></newsitem>", settings), "UTF-8"));
  EXPECT_TRUE(contains(
      refusal("<newsitem>" + repeated("<a>", 50000) + repeated("</a>", 50000) + "</newsitem>",
              settings),
      "deeper"));
  EXPECT_EQ(
      tokens_of(
          "<!DOCTYPE newsitem [<!ENTITY a \"b b b\">]><newsitem><text><p>&a;</p></text></newsitem>",
          every_word(kRcv1, false)),
      "b b b\n");
}

TEST(Rcv1, LeavesOutOtherFilesOfItsFolder) {
  const TempDir dir;
  dir.write("1newsML.xml", kStory);
  dir.write("README", "No story.");
  dir.write("codes.xml", "<codes/>");
  const Reading reading = read_input(dir.path(), {.format = kRcv1});
  EXPECT_EQ(reading.texts(), (Strings{"5: Cafés rose.", "6: \"R&D\nfell\""}));
  EXPECT_TRUE(contains(reading.said.notes, "read 1 file as rcv1; left out 2 not RCV1"));
  EXPECT_TRUE(
      contains(read_input(dir.path()).said.notes, "1 as rcv1; left out 1 of another kind of XML"));
}

std::string tei_of(const std::string& body, const std::string& header = "") {
  return "<TEI><teiHeader>" + header + "</teiHeader><text><body>" + body + "</body></text></TEI>";
}

TEST(Tei, GivesProseOnItsOwnLines) {
  EXPECT_EQ(
      read_as(
          "a.xml",
          tei_of(
              "<head>One</head>\n<p>The <hi>b</hi>ig<note>A\nnote.</note> dog <choice><sic>rn</sic>"
              "<corr>ran</corr></choice> <del>off</del>\n  far<fw>2</fw> a\n<lb "
              "break='no'/>way<lb/>to "
              "<app><rdg>tea</rdg><lem>sea</lem></app>.</p><lg><l>A b</l><l>c.</l></lg>"))
          .texts(),
      (Strings{"1: One", "2: The big\ndog ran\nfar away\nto sea.", "5: A b c."}));
}

TEST(Tei, DatesAWorkByItsFirstEdition) {
  const auto fields_with = [](const std::string& sources) {
    return read_as("a.xml", tei_of("<p>A</p>",
                                   "<fileDesc><titleStmt><title>The\n Mill : ELTeC "
                                   "edition</title><author><forename>Al</forename>"
                                   "<surname>Bo</surname></author></"
                                   "titleStmt><publicationStmt><date when='2021-04-09'/>"
                                   "</publicationStmt><sourceDesc>" +
                                       sources + "</sourceDesc></fileDesc>"))
        .documents()
        .at(0);
  };
  EXPECT_EQ(
      fields_with(
          "<bibl><date>1850</date></bibl><bibl type='firstEdition'><date>May 1853</date></bibl>"),
      "1 title=The Mill author=Al Bo date=May 1853 year=1853");
  EXPECT_TRUE(contains(fields_with("<bibl><date>1977</date></bibl><bibl><date>1855</date></bibl>"),
                       "year=1855"));
  EXPECT_TRUE(contains(fields_with(""), "date=2021-04-09 year=2021"));
  EXPECT_EQ(read_as("a.xml", "<t:teiCorpus><teiHeader/>\n" + tei_of("<p>A</p>") + "\n" +
                                 tei_of("<p>B</p>") + "</t:teiCorpus>")
                .documents(),
            (Strings{"2", "3"}));
}

TEST(Tei, TakesTaggedWordsAsTheyAre) {
  const Reading reading = read_as(
      "a.xml",
      tei_of("<p><s><w lemma='Hund' pos='NN'>Hun<lb/>de</w><w lemma='bellen' pos='VERB'>bellen</w>"
             "<note><w pos='X'>x</w></note><pc>.</pc></s>\n<s><w>du<w norm='de' lemma='de' "
             "msd='UPosTag=ADP|A=B'/>"
             "<w norm='le' lemma='le' msd='UPosTag=DET'/></w> !</s></p>"));
  EXPECT_EQ(reading.texts(),
            (Strings{"1: Hund/NOUN bellen/VERB ./PUNCT", "2: de/ADP le/DET !/PUNCT"}));
  EXPECT_EQ(reading.passages.at(0).text, "Hunde bellen.");
  const Reading unknown =
      read_as("a.xml", tei_of("<p><w pos='AT0'>The</w><w pos='NN1'>dog</w><pc>.</pc></p>"));
  EXPECT_EQ(unknown.texts(), Strings{"1: The dog."});
  EXPECT_TRUE(contains(unknown.said.text, "'AT0'"));
}

TEST(Xml, IsToldByItsRootAndLoadsNothing) {
  EXPECT_TRUE(
      contains(error_reading("a.xml", "<?xml version='1.0'?><!-- <TEI> --><feed/>"), "<feed>"));
  EXPECT_EQ(read_as("a.xml", "<html><head><script src='a'/></head><body><p>Hi.</p></body></html>")
                .texts(),
            Strings{"1: Hi."});
  EXPECT_EQ(
      read_as("a.xml", "<?xml version='1.0' encoding='windows-1252'?>" + tei_of("<p>\x80</p>"))
          .texts(),
      Strings{"1: €"});
  EXPECT_TRUE(contains(error_reading("a.xml", tei_of("\n\n<p>A</q>")), "a.xml:3: not well-formed"));
  EXPECT_TRUE(contains(error_reading("a.xml", tei_of("\n\n<p>\xE9</p>")), "a.xml:3: bytes"));
  const TempDir dir;
  const std::string other = dir.write("other", "Other text");
  const Reading outside = read_as("a.xml", "<!DOCTYPE TEI [<!ENTITY e SYSTEM 'file://" + other +
                                               "'>]>" + tei_of("<p>A &e;</p>"));
  EXPECT_EQ(outside.texts(), Strings{"1: A"});
  EXPECT_TRUE(contains(outside.said.text, "a.xml:1: the entity &e;"));
  EXPECT_TRUE(
      contains(error_reading("a.xml", "<!DOCTYPE TEI [<!ENTITY e '&e;&e;'>]>" + tei_of("&e;")),
               "limit of 10 levels"));
}

TEST(Html, GivesTheProseAndTheHeadsFields) {
  const Reading page =
      read_as("a.HTM",
              "<!doctype html><html lang=en><meta charset=iso-8859-1><title>Birds</title><meta "
              "name=Author content=Al>"
              "<meta name=date "
              "content=2001-02-03><style>p{}</style>\n<header>Site</header><nav>Home</nav>\n"
              "<article><header><h1>Herons</h1></header><p>They <b>w</b>ade<script>x()</script> "
              "<a\nhref=x>in</a> caf\xE9s &amp;<br>"
              "\x93lakes\x94.<br> <br>Next<p hidden>No<pre><code>x = "
              "1</code></pre>\n<table><td>One<td>Two</table></article><footer>Legal</footer>");
  EXPECT_EQ(page.texts(), (Strings{"3: Herons", "3: They wade\nin cafés & “lakes”.", "4: Next",
                                   "5: One", "5: Two"}));
  EXPECT_EQ(page.documents(),
            Strings{"1 title=Birds author=Al date=2001-02-03 year=2001 language=en"});
}

TEST(Html, LeavesOutDrawingsAndSurvivesTheirMisnesting) {
  EXPECT_EQ(read_as("a.html",
                    "<p>A <SVG a=b><title>No</title><path/><text>No</text></svg> b <svg/> c "
                    "<math><mi>x</mi></math>.")
                .texts(),
            Strings{"1: A b c ."});
  for (const std::string page :
       {"<table><svg><select><title><select><td>", "<table><math><td><mi><select></table>",
        "<table><svg><desc><![CDATA[a]]>b"}) {
    EXPECT_EQ(read_as("a.html", "<p>A</p>" + page).texts().at(0), "1: A");
    EXPECT_EQ(read_as("a.md", "A\n\n" + page).texts().at(0), "1: A");
  }
}

TEST(Markdown, GivesTheProseAndTheFrontMatter) {
  const Reading page =
      read_as("a.md",
              "---\ntitle: \"Birds\"\ndate: 2001-02-03\n---\n# Herons\n\nThey *wade* in ![a "
              "picture](a.png)\n[lakes](http://a.b) &amp; <b>`ponds`</b>.\n\n"
              "```\nx = 1\n```\n- One\n- Two\n\n| A | B |\n|---|--:|\n| c | d "
              "|\n\n<div>Boxed<script>x()</script></div>\n");
  EXPECT_EQ(page.texts(), (Strings{"5: Herons", "7: They wade in\nlakes & ponds.", "13: One",
                                   "14: Two", "16: A", "16: B", "18: c", "18: d", "20: Boxed"}));
  EXPECT_EQ(page.documents(), Strings{"1 title=Birds date=2001-02-03 year=2001"});
}

TEST(Docx, GivesWhatAReaderSees) {
  const Reading letter = read_as(
      "a.docx",
      docx_of("<w:p><w:pPr><w:pStyle w:val='TOC1'/></w:pPr><w:r><w:t>Contents</w:t></w:r></w:p>"
              "<w:p><w:r><w:t>Her</w:t></w:r><w:r><w:t>ons</w:t><w:tab/><w:instrText>PAGE</"
              "w:instrText></w:r>"
              "<w:del><w:r><w:delText>fly</w:delText></w:r></w:del><w:r><w:rPr><w:vanish/></"
              "w:rPr><w:t>hide</w:t></w:r>"
              "<w:txbxContent><w:p><w:r><w:t>Box</w:t></w:r></w:p></"
              "w:txbxContent><w:ins><w:r><w:t>wade.</w:t></w:r></w:ins></w:p>"));
  EXPECT_EQ(letter.texts(), (Strings{"2: Herons wade.", "3: Box"}));
  EXPECT_EQ(letter.documents(),
            Strings{"1 title=Birds author=Ann date=2001-02-03T04:05:06Z year=2001"});
  EXPECT_TRUE(contains(error_reading("a.docx", "Text."), "not a DOCX file"));
}

TEST(Pdf, IsReadPageByPageWhateverItsName) {
  EXPECT_EQ(read_as("-v $(x).pdf", pdf_of({"Herons wade.", "Storks nest."})).texts(),
            (Strings{"1: Herons wade.", "2: Storks nest."}));
  EXPECT_TRUE(
      contains(read_as("scan.pdf", pdf_of({""})).said.text, "scan.pdf: this PDF has no text"));
  EXPECT_TRUE(contains(error_reading("a.pdf", "Text."), "a.pdf: pdftotext cannot read it"));
}

TEST(Pdf, SaysHowToGetPdftotext) {
  const std::string path = std::getenv("PATH");
  const TempDir empty;
  setenv("PATH", empty.path().c_str(), 1);
  const std::string message = error_reading("a.pdf", pdf_of({"A"}));
  setenv("PATH", path.c_str(), 1);
  EXPECT_TRUE(contains(message, "poppler-utils"));
}

TEST(Markup, IsRefusedJustPastItsLimits) {
  const auto nested_xml = [](int depth) {
    return "<TEI>" + repeated("<a>", depth - 1) + "x" + repeated("</a>", depth - 1) + "</TEI>";
  };
  EXPECT_EQ(error_reading("a.xml", nested_xml(kMaxNesting)), "no error");
  EXPECT_TRUE(contains(error_reading("a.xml", nested_xml(kMaxNesting + 1)), "limit of 100"));
  // <html> and <body> are two levels, and a paragraph is one.
  EXPECT_EQ(error_reading("a.html", repeated("<div>", kMaxHtmlNesting - 2)), "no error");
  EXPECT_TRUE(
      contains(error_reading("a.html", repeated("<div>", kMaxHtmlNesting - 1)), "limit of 1000"));
  EXPECT_TRUE(contains(error_reading("a.html", repeated("<div>", 100'000)), "limit of 1000"));
  EXPECT_EQ(error_reading("a.md", repeated(">", kMaxNesting - 1) + "x"), "no error");
  EXPECT_TRUE(contains(error_reading("a.md", repeated(">", kMaxNesting) + "x"), "limit of 100"));
  const std::string longest = "```\n" + std::string(kMaxPageBytes - 4, 'x');
  EXPECT_EQ(error_reading("a.md", longest), "no error");
  EXPECT_TRUE(contains(error_reading("a.md", longest + 'x'), "limit of 16 MB"));
  EXPECT_TRUE(contains(error_reading("a.html", longest + 'x'), "limit of 16 MB"));
}

TEST(Tei, DatesTheGermanNovelsAsTheirOwnTableDoes) {
  SKIP_WITHOUT_SHARED();
  std::map<std::string, std::string> years;
  const auto tables = read_tables(shared_path("data/documents/eltec-deu-metadata.tsv"));
  for (const Document& row : tables.at(0)) {
    std::map<std::string, std::string> cells(row.fields.begin(), row.fields.end());
    if (cells["first-edition"] != "NA") years[cells["filename"]] = cells["first-edition"];
  }
  years["DEU031"] = "1870";  // Both have the misprint "Oktober 1969 – März 1870".
  std::set<std::string> compared;
  for (const Passage& passage :
       read_input(shared_path("data/documents/eltec-deu-plain.tar.zst")).passages) {
    const std::string novel = std::filesystem::path(passage.file).stem();
    if (!years.contains(novel) || !compared.insert(novel).second) continue;
    std::map<std::string, std::string> fields(passage.document->fields.begin(),
                                              passage.document->fields.end());
    EXPECT_EQ(fields["year"], years[novel].substr(years[novel].find('1'), 4)) << novel;
  }
  EXPECT_EQ(compared.size(), 12);
}

}  // namespace
}  // namespace pds::test::readers
