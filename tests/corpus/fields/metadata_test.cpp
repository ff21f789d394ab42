#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/readers/table_records.hpp"
#include "tests/corpus/readers/reading.hpp"

namespace pds::test::metadata {
namespace {

using readers::Strings;

class FieldsOfInputs : public ::testing::Test {
 protected:
  static std::filesystem::path fault(const std::string& name) {
    return source_path("tests/faults/" + name);
  }

  /// Each document's value with a '|' after it, or the refusal.
  std::string values(const std::filesystem::path& input, std::string_view field,
                     const std::string& where = "") {
    told_ = {};
    settings_.where = where.empty() ? Strings() : Strings{where};
    std::string list;
    const std::string error = error_of([&] {
      const Documents documents =
          prepare_corpus(expand_inputs(Strings{input}), settings_, {2, 0, &told_}).documents;
      for (std::size_t index = 0; index < documents.size(); ++index)
        list.append(value_of(documents.document(index).fields, field)) += '|';
    });
    return list.empty() ? error : list;
  }

  std::filesystem::path speeches() {
    std::filesystem::create_directories(dir_ / "un");
    for (const std::string name : {"AUS_26_1971", "AUS_27_1972", "FRA_26_1971"})
      dir_.write("un/" + name + ".txt", "Peace.");
    return dir_ / "un";
  }

  /// Each sheet is given as the inside of its worksheet element.
  std::filesystem::path workbook(const Strings& sheets, std::string_view properties = "") {
    std::filesystem::create_directories(dir_ / "xl/_rels");
    std::string list;
    std::string links;
    for (std::size_t at = 0; at < sheets.size(); ++at) {
      dir_.write(fmt::format("xl/s{}.xml", 9 - at), "<worksheet>" + sheets[at] + "</worksheet>");
      list += fmt::format(R"(<sheet name="S{0}" r:id="r{0}" {1}/>)", at + 1,
                          at == 2 ? R"(state="hidden")" : "");
      links += fmt::format(R"(<Relationship Id="r{}" Type="x/worksheet" Target="/xl/s{}.xml"/>)",
                           at + 1, 9 - at);
    }
    dir_.write(
        "xl/workbook.xml",
        fmt::format("<workbook><workbookPr {}/><sheets>{}</sheets></workbook>", properties, list));
    dir_.write("xl/_rels/workbook.xml.rels", "<Relationships>" + links + R"(
      <Relationship Type="x/styles" Target="styles.xml"/>
      <Relationship Type="x/sharedStrings" Target="strings.xml"/></Relationships>)");
    dir_.write("xl/strings.xml", R"(<sst><si><t>file</t></si>
      <si><r><t>An</t></r><r><rPr/><t>n_x000D_ _x005F_x0041_</t></r><rPh><t>guide</t></rPh></si></sst>)");
    dir_.write("xl/styles.xml", R"(<styleSheet><numFmts>
      <numFmt numFmtId="164" formatCode="[$-409]d\ mmm\ yyyy\ h:mm"/>
      <numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/>
      <numFmt numFmtId="166" formatCode="000"/></numFmts><cellXfs><xf/><xf numFmtId="14"/>
      <xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="20"/></cellXfs></styleSheet>)");
    readers::run_in(dir_, "tar cf book.xlsx xl");
    return dir_ / "book.xlsx";
  }

  static std::string row_of(const Strings& cells) {
    return fmt::format(R"(<row><c t="inlineStr"><is><t>{}</t></is></c></row>)",
                       fmt::join(cells, R"(</t></is></c><c t="inlineStr"><is><t>)"));
  }
  static std::string sheet_of(const std::vector<Strings>& rows) {
    std::string sheet;
    for (const Strings& cells : rows) sheet += row_of(cells);
    return "<sheetData>" + sheet + "</sheetData>";
  }

  TempDir dir_;
  CorpusSettings settings_{.min_count = 1, .tagging = false};
  readers::Warnings told_;
};

TEST_F(FieldsOfInputs, AreComparedByTheirTypes) {
  EXPECT_EQ(values(fault("written-dates.csv"), "year", "date>=2020-01-01"), "2021|2022|");
  EXPECT_EQ(values(fault("written-dates.csv"), "year", "date<2020"), "2019|");
  EXPECT_EQ(values(fault("day-first.csv"), "year", "date<1920"), "1901|");
  EXPECT_EQ(values(fault("pandas.jsonl"), "date", "date<1920"), "1901-03-04|");
  EXPECT_EQ(values(fault("pandas.jsonl"), "year"), "1901|1950|1999|");
  EXPECT_TRUE(
      contains(values(fault("thousands.csv"), "n", "n<1000"), "thousands.csv:2: n<1000: '1,200'"));
  EXPECT_EQ(values(fault("thousands.csv"), "n", "n:decimal-point<1000"), "900|");
  EXPECT_EQ(values(fault("export_2020.csv"), "year", "Year>1900 and Year<1920"), "1901|");
}

TEST_F(FieldsOfInputs, ComeFromAnOptionThenTheRecordThenAGuess) {
  EXPECT_EQ(values(fault("export_2020.csv"), "year", "year>1920"), "1950|");
  EXPECT_EQ(values(dir_.write("a.csv", "ID,id,text\n1,2,So it goes.\n"), "id_"), "2|");
  settings_.path_pattern = "{name}_{year}.docx";
  EXPECT_EQ(values(fault("mill_1901.docx"), "year"), "1901|");
  settings_.path_pattern.clear();
  settings_.metadata = dir_.write("table.csv", "file,Date\nmill_1901,4 March 1899\n");
  EXPECT_EQ(values(fault("mill_1901.docx"), "year"), "1899|");
}

TEST_F(FieldsOfInputs, GetTheirYearsByTheUnitOfAllTheirDates) {
  const auto table = dir_.write(
      "a.csv", "date,text\n0,So it goes.\n5000000001,So it went.\n631152000000,So it is.\n");
  EXPECT_EQ(values(table, "year"), "1970|1970|1990|");
  EXPECT_EQ(values(table, "year", "year<1980"), "1970|1970|");
}

TEST_F(FieldsOfInputs, GetNoYearThatTheirDateOnlyBounds) {
  const auto table = dir_.write(
      "a.csv", "date,text\n1860-03-04,So it goes.\nc. 1840,So it goes.\nbefore 1850,So it went.\n");
  EXPECT_EQ(values(table, "year"), "1860|1840|before 1850|");
  EXPECT_TRUE(contains(values(table, "year", "year>=1850"), "'before 1850' is not understood"));
}

TEST_F(FieldsOfInputs, AreNotGarbledByTheEncodingOfTheTexts) {
  settings_.encoding = "windows-1252";
  const auto old_text = dir_.write("a.txt", "Die T\xfcr.");
  for (const char* table : {"file,author\na,Müller\n", "file,author\na,M\xfcller\n"}) {
    settings_.metadata = dir_.write("table.csv", table);
    EXPECT_EQ(values(old_text, "author"), "Müller|");
    EXPECT_EQ(told_.text, "");
  }
  values(dir_.write("a.txt", "Die Tür."), "author");
  EXPECT_TRUE(contains(told_.text, "a.txt seems to be UTF-8"));
}

TEST_F(FieldsOfInputs, AreNotReadFromAWorkbookPastTheMemoryLimit) {
  const auto book = workbook({sheet_of(std::vector<Strings>(10'000, {"a", "b"}))});
  const Runtime scarce{1, 1 << 20};
  EXPECT_TRUE(contains(error_of([&] { within_budget(scarce, [&] { read_tables(book); }); }),
                       "s9.xml: this document"));
}

TEST_F(FieldsOfInputs, AreReadAgainIfALateValueChangesTheirType) {
  std::string records = R"({"date": "04/03/1901", "text": "First."})"
                        "\n";
  records += readers::repeated(
      R"({"date": "01/01/1950", "text": ")" + std::string(999, 'x') + "\"}\n", 300);
  records += R"({"date": "23/01/1901", "text": "Last."})";
  EXPECT_EQ(values(dir_.write("late.jsonl", records), "date", "date<1901-04"),
            "04/03/1901|23/01/1901|");
  EXPECT_TRUE(contains(told_.notes, "reading again"));
  EXPECT_TRUE(contains(error_of([&] { prepare_records(stream_of(records), settings_); }),
                       "write 'date:day-first'"));
  settings_.where = {"date:day-first<1901-04"};
  EXPECT_EQ(prepare_records(stream_of(records), settings_).documents.size(), 2);
}

TEST_F(FieldsOfInputs, AreNotJoinedByTheNumbersOfTheRows) {
  settings_.metadata = fault("row-names.csv");
  EXPECT_EQ(values(fault("letters"), "filename", "author=Ann"), "1|");
  for (const char* table :
       {",file,author\n1,3,Cy\n2,1,Ann\n3,2,Bob\n4,5,Eve\n",
        "no,name,author\n1,3.txt,Cy\n2,1.txt,Ann\n3,2.txt,Bob\n4,5.txt,Eve\n"}) {
    settings_.metadata = dir_.write("table.csv", table);
    EXPECT_EQ(values(fault("letters"), "author"), "Ann|Bob|Cy||") << table;
  }
  dir_.write("table.csv", "no,letter,author\n1,3,Cy\n2,1,Ann\n3,2,Bob\n4,5,Eve\n");
  EXPECT_TRUE(contains(values(fault("letters"), "author"), "call the right one 'file'"));
  dir_.write("table.csv", ",author\n1,Cy\n2,Ann\n");
  EXPECT_TRUE(contains(values(fault("letters"), "author"), "only the numbers of the rows"));
}

TEST_F(FieldsOfInputs, ComeFromATableWithCommasBetweenItsSemicolons) {
  settings_.metadata = fault("semicolons.csv");
  EXPECT_EQ(values(fault("docs"), "author"), "Ray, Bob|Lee, Ann|Dunn, Cy|");
  EXPECT_EQ(told_.text, "");
}

TEST_F(FieldsOfInputs, AreRefusedPastTheLimitOfColumns) {
  const std::string cells = readers::repeated(",c", 16'384);
  EXPECT_TRUE(
      contains(values(dir_.write("cols.csv", "text" + cells + "\nSo it goes." + cells), "c"),
               "cols.csv:1: this row has more cells than the limit of 16384"));
}

TEST_F(FieldsOfInputs, AreJoinedBySeveralPartsOfTheNames) {
  const std::string table =
      "Year,Code,Country,speaker\n1972.0,aus,Australia,Bo\n1971,FRA,France,Cy\n1971,AUS,Australia,"
      "Al\n";
  settings_.metadata = dir_.write("table.csv", table);
  EXPECT_EQ(values(speeches(), "speaker"), "Al|Bo|Cy|");
  dir_.write("table.csv", "Year,Code,speaker\n2020,AUS,Al\n2020,FRA,Cy\n");
  EXPECT_TRUE(contains(values(speeches(), "speaker"), "no row matches a document"));
  dir_.write("table.csv", table);
  settings_.path_pattern = "{country}_{session}_{year}.txt";
  EXPECT_EQ(values(speeches(), "country_", "country=AUS"), "Australia|Australia|");
  EXPECT_TRUE(contains(told_.notes, "by the columns 'Code' (country) and 'Year'"));
  dir_.write("table.csv", table + "1971,FRA,France,Cy\n");
  EXPECT_EQ(values(speeches(), "speaker"), "Al|Bo|Cy|");
  EXPECT_TRUE(contains(told_.text, "repeat an earlier one: 1 (line 5)"));
  dir_.write("table.csv", table + "1971,FRA,France,Di\n");
  EXPECT_TRUE(
      contains(values(speeches(), "speaker"), "this row and that of line 3 are both about"));
  dir_.write("table.csv", "Year,Code,speaker\n1971,AUS,Al\n1971,FRA,Cy\n");
  EXPECT_EQ(values(speeches(), "speaker"), "Al||Cy|");
  dir_.write("table.csv", "from,to\nAUS,FRA\nFRA,AUS\n");
  EXPECT_TRUE(contains(values(speeches(), "to"), "'from' and 'to' both hold"));
  settings_.path_pattern = "{from}_*";
  EXPECT_EQ(values(speeches(), "to"), "FRA|FRA|AUS|");
}

TEST_F(FieldsOfInputs, AreJoinedByTheFieldsOfRecords) {
  const auto records =
      dir_.write("a.csv", "country,year,text\nAUS,1971,One.\nAUS,1972,Two.\nFRA,1972,Three.\n");
  settings_.metadata = dir_.write("table.csv", "Country,Year,speaker\nAUS,1972,Bo\nAUS,1971,Al\n");
  EXPECT_EQ(values(records, "speaker"), "Al|Bo||");
  EXPECT_TRUE(contains(told_.text, "a.csv:4)"));
  dir_.write("table.csv", "Country,Year,speaker\nPeru,1972,Bo\n");
  EXPECT_TRUE(contains(values(records, "speaker"), "no row matches a document"));
}

TEST_F(FieldsOfInputs, ComeFromTheCellsOfAWorkbook) {
  const std::string sheet =
      R"(<sheetData><row r="2"><c r="B2" t="s"><v>0</v></c><c><v>7</v></c></row>)" +
      row_of({"a", "b", "c", "d", "e"}) + R"(
    <row r="5"><c t="s"><v>1</v></c><c r="C5" s="1"><v>429</v></c><c s="2"><v>43539.4375</v></c><c s="3"><v>0.30000000000000004</v></c></row>
    <row><c/><c s="4"><v>7</v></c><c s="1"><v>59</v></c><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c></row>
    <row><c t="str"><f>A1</f><v>x</v></c><c s="5"><v>0.75</v></c><c t="d"><v>1850-01-02T00:00:00</v></c></row>
    </sheetData><mergeCells><mergeCell ref="A5:A6"/></mergeCells>)";
  const TableRows rows = read_tables(workbook({sheet})).at(0);
  ASSERT_EQ(rows.size(), 3);
  EXPECT_EQ(
      rows[0].fields,
      (Fields{
          {"a", "Ann _x0041_"}, {"c", "1901-03-04"}, {"d", "2019-03-15T10:30:00"}, {"e", "0.3"}}));
  EXPECT_EQ(rows[1].fields,
            (Fields{{"a", "Ann _x0041_"}, {"b", "007"}, {"c", "1900-02-28"}, {"d", "TRUE"}}));
  EXPECT_EQ(rows[2].fields, (Fields{{"a", "x"}, {"b", "18:00:00"}, {"c", "1850-01-02"}}));
  EXPECT_EQ(rows[2].line, 7);
  EXPECT_EQ(value_of(read_tables(workbook({sheet}, R"(date1904="1")")).at(0).at(0).fields, "c"),
            "1905-03-05");
  for (const auto& [cell, refusal] : {std::pair{"<c><f>A1</f><v/></c>", "never been computed"},
                                      {R"(<c t="s"><v>2</v></c>)", "damaged"},
                                      {R"(<c r="XFE1"><v>2</v></c>)", "past the last column"}}) {
    const auto book = workbook({fmt::format("<sheetData><row>{}</row></sheetData>", cell)});
    EXPECT_TRUE(contains(error_of([&] { read_tables(book); }), refusal));
  }
}

TEST_F(FieldsOfInputs, ComeFromEachVisibleSheetThatNamesTheFiles) {
  const std::string mill = sheet_of({{"file", "author"}, {"mill", "Ann"}});
  const std::string ferry = sheet_of({{"file", "author"}, {"ferry", "Bob"}});
  const std::string other = sheet_of({{"file", "author"}, {"mill", "Cy"}});
  settings_.metadata = workbook({mill, ferry, other, sheet_of({{"key", "meaning"}, {"a", "b"}})});
  EXPECT_EQ(values(fault("docs"), "author"), "Bob|Ann||");
  EXPECT_TRUE(contains(told_.text, "book.xlsx/S4: this sheet is not used"));
  workbook({mill, other});
  EXPECT_TRUE(contains(values(fault("docs"), "author"), "different values of author"));
  settings_.metadata /= "S2";
  EXPECT_EQ(values(fault("docs"), "author"), "|Cy||");
  settings_.metadata += "0";
  EXPECT_TRUE(contains(values(fault("docs"), "author"), "no sheet 'S20'; choose from 'S1', 'S2'"));
}

}  // namespace
}  // namespace pds::test::metadata
