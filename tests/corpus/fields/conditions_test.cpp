#include <fmt/ranges.h>

#include <chrono>

#include "base/error.hpp"
#include "base/random.hpp"
#include "corpus/fields/document_filter.hpp"
#include "corpus/fields/field_values.hpp"
#include "tests/support/support.hpp"

namespace pds::test::conditions {
namespace {

using Strings = std::vector<std::string>;

Documents documents_with(const std::vector<Fields>& all) {
  DocumentsBuilder builder;
  for (std::size_t at = 0; at < all.size(); ++at) builder.add("f", at + 1, all[at]);
  return builder.finish(std::vector<std::uint32_t>(all.size()));
}

/// A 1 or a 0 for each document, or the refusal.
std::string chosen_of(const Documents& documents, const std::string& condition) {
  std::string bits;
  const std::string error = error_of([&] {
    for (const bool is_chosen : documents.select(std::vector{Condition::parse(condition)}))
      bits += is_chosen ? '1' : '0';
  });
  return bits.empty() ? error : bits;
}

/// Documents with one field.
class Column {
 public:
  Column(const std::string& name, const Strings& values) : name_(name) {
    std::vector<Fields> all;
    for (const std::string& value : values) all.push_back({{name, value}});
    documents = documents_with(all);
  }
  std::string operator()(const std::string& condition) const {
    return chosen_of(documents, condition);
  }
  Strings listed() const {
    Strings texts;
    for (const auto& value : values_of(documents, {name_}).values) texts.push_back(value.text);
    return texts;
  }

  Documents documents;

 private:
  std::string name_;
};

TEST(Condition, ComparesNumbersAsNumbers) {
  const Column n("n", {"10", "9.0", "-2", "07", "NA", ""});
  EXPECT_EQ(n("n>9"), "100000");
  EXPECT_EQ(Column("n", {"１２．５", "١٢", "3", "#DIV/0!"})("n>9"), "1100");
  EXPECT_EQ(n(" n = 9 "), "010000");
  EXPECT_EQ(n("n<=-2"), "001000");
  EXPECT_EQ(n("n!=7"), "111011");
  EXPECT_EQ(n("n="), "000001");
  EXPECT_EQ(n("N==NA"), "000010");
  EXPECT_EQ(Column("id", {"1234567890123456789", "1234567890123456788"})("id=1234567890123456788"),
            "01");
  EXPECT_TRUE(contains(n("n<ten"), "n holds numbers, and 'ten' is none"));
}

TEST(Condition, ReadsSeparatorsByTheWholeFieldOrRefuses) {
  EXPECT_EQ(Column("n", {"1,200", "900", "2.5"})("n<1000"), "011");
  EXPECT_EQ(Column("n", {"1.200", "900", "2,5"})("n<1000"), "011");
  EXPECT_EQ(Column("n", {"1 200", "0.125", "1,000,000"})("n<1000"), "010");
  for (const char* thousand : {"1,200", "1.200"}) {
    const Column n("n", {thousand, "900"});
    EXPECT_TRUE(contains(n("n<1000"), "write 'n:decimal-point<1000' or 'n:decimal-comma<1000'"));
    EXPECT_EQ(n("n:decimal-point<1000"), thousand[1] == ',' ? "01" : "11");
    EXPECT_EQ(n("n:decimal-comma<1000"), thousand[1] == ',' ? "11" : "01");
    EXPECT_EQ(n("n>1"), "11");
  }
  EXPECT_TRUE(contains(Column("n", {"1", "900"})("n<1,200"), "'1,200' can be read in two ways"));
}

TEST(Condition, TakesAYearOrAMonthAsAllOfIt) {
  const Column date("date", {"1919-12-31", "1920-01-01", "1920-12-31T23:59:59", "1921", "n.d."});
  EXPECT_EQ(date("date<1920"), "10000");
  EXPECT_EQ(date("date<=1920"), "11100");
  EXPECT_EQ(date("date=1920"), "01100");
  EXPECT_EQ(date("date!=1920"), "10011");
  EXPECT_EQ(date("date>1920"), "00010");
  EXPECT_EQ(date("date>=December 1920"), "00110");
  EXPECT_EQ(date("date=1920-12-31"), "00100");
  EXPECT_TRUE(contains(date("date<1921-06"), "f:4: date<1921-06: '1921' lies on both sides"));
  EXPECT_TRUE(contains(date("date<1921-06"), R"('date:as-text!="1921"')"));
  EXPECT_EQ(date(R"(date<1921-06 and date:as-text!="1921")"), "11100");
  EXPECT_TRUE(contains(Column("date", {"1920-01-15"})("date<1/2/1920"), "two ways"));
  EXPECT_TRUE(contains(date("date!=1/2/20"), "only as text"));
}

TEST(Condition, ReadsDatesAsPeopleAndProgramsWriteThem) {
  for (const char* written : {"2019-03-15",
                              "2019/3/15",
                              "3/15/2019",
                              "15.03.2019",
                              "15-Mar-2019",
                              "March 15th, 2019",
                              "Friday, the 15th of March 2019",
                              "15. MÄRZ 2019",
                              "15 de marzo de 2019",
                              "2019年3月15日",
                              "20190315",
                              "20190315103000",
                              "3/15/2019 10:30 PM",
                              "2019-03-15 10:30:00.123456789+00:00",
                              "Fri, 15 Mar 2019 23:30:00 -0500",
                              "Fri Mar 15 10:00:00 +0000 2019",
                              "1552608000",
                              "1552608000.5",
                              "1552608000000",
                              "1552608000000000000"}) {
    EXPECT_EQ(Column("date", {written})("date=2019-03-15"), "1") << written;
  }
  EXPECT_EQ(Column("sent", {"2019-03-15 12:10 am", "2019-03-15 12:10 pm"})("sent<2019-03-15 01:00"),
            "10");
  const Column zoned("sent", {"2020-01-01T00:30+02:00", "2019-12-31T23:00Z"});
  EXPECT_EQ(zoned("sent<2020"), "01");
  EXPECT_EQ(zoned("sent<2019-12-31T22:45Z"), "10");
}

TEST(Condition, LearnsTheOrderOfDayAndMonthOrRefuses) {
  EXPECT_EQ(Column("date", {"04/03/1901", "23/11/1901"})("date<1901-04"), "10");
  EXPECT_EQ(Column("date", {"04/03/1901", "1/23/1901"})("date<1901-04"), "01");
  const Column open("date", {"04/03/1901", "03/04/1901", "01/01/1950"});
  EXPECT_EQ(open("date<1920"), "110");
  EXPECT_TRUE(
      contains(open("date<1901-04"), "'date:day-first<1901-04' or 'date:month-first<1901-04'"));
  EXPECT_EQ(open("date:day-first<1901-04"), "100");
  EXPECT_EQ(open("date:month-first<1901-04"), "010");
  EXPECT_TRUE(contains(values_of(open.documents, {"date"}).doubt, "'date:day-first'"));
  EXPECT_EQ(values_of(open.documents, FieldRef::parse("date:day-first")).doubt, "");
  EXPECT_TRUE(contains(Column("date", {"04/03/1901", "23/11/1901", "11/23/1901"})("date<1901-04"),
                       "two ways"));
}

TEST(Condition, TakesVagueDatesByTheirYearsAndRefusesWhatItCannotRead) {
  for (const std::string name : {"year", "born"}) {
    const Column years(name, {"1801", "1950.0", "c. 1850", "[1850?]", "1850s", "1848-52", "unknown",
                              "1700", "1990", "1991"});
    EXPECT_EQ(years(name + "<1900"), "1011110100");
    EXPECT_EQ(years(name + "=1850"), "0011000000");
    EXPECT_TRUE(contains(years(name + "<1855"), "'1850s' lies on both sides"));
  }
  EXPECT_TRUE(
      contains(Column("year", {"1801", "1802", "before 1950"})("year<1900"), "not understood"));
  EXPECT_TRUE(contains(Column("date", {"3/15/19", "1/2/21"})("date>=2020-01-01"), "four digits"));
  EXPECT_TRUE(
      contains(Column("year", {"1801", "MDCCCL"})("year<1900"), "'MDCCCL' is not understood"));
  const Column serial("date", {"43539", "44000"});
  EXPECT_TRUE(contains(serial("date>2020"), "'date:spreadsheet-days>2020'"));
  EXPECT_EQ(serial("date:spreadsheet-days=2019-03-15"), "10");
  EXPECT_EQ(Column("dc:date", {"1801", "1950"})("dc:date<1900"), "10");
  const Column born("born", {"-2172096000000", "931996800000"});
  EXPECT_TRUE(contains(born("born<1920"), "'born:milliseconds<1920'"));
  EXPECT_EQ(born("born:milliseconds<1920"), "10");
}

TEST(Condition, TakesCurlyQuotesOnlyAsPartOfAValueThatOccurs) {
  const Column title("title", {"Emma", "“Yes”"});
  EXPECT_TRUE(contains(title("title!=“Emma”"), "straight double quotes"));
  EXPECT_EQ(title("title!=“Yes”"), "10");
}

TEST(Condition, OrdersTextOnlyAgainstText) {
  const Column id("id", {"1790-Washington", "Report 2020", "1950-Truman", ""});
  EXPECT_EQ(id("id<Whig"), "1110");
  EXPECT_TRUE(contains(id("id<1900"), "'id:leading-number<1900'"));
  EXPECT_EQ(id("id:leading-number<1900"), "1000");
  EXPECT_EQ(Column("n", {"1,200 pages", "£30", "3.5 kg.", "1901.03.04"})("n:leading-number>3"),
            "1111");
  EXPECT_EQ(Column("n", {"$1,200", "$ 5", "about 40"})("n:leading-number>10"), "100");
  EXPECT_EQ(id("id:as-text>1900"), "0110");
  EXPECT_EQ(id("id=Report 2020"), "0100");
}

TEST(Condition, HasAndOrParenthesesQuotesAndParts) {
  const Documents books = documents_with(
      {{{"title", "War and Peace"}, {"author", "Tolstoy"}, {"a<b", "x=\"1\""}, {"year", "1869"}},
       {{"title", "Effi"}, {"author", "Fontane, Theodor (1819-1898)"}, {"year", "1895"}},
       {{"title", "café=x"}, {"author", "O'Neill"}, {"year", "1920"}}});
  for (const auto& [condition, expected] : std::vector<std::pair<std::string, std::string>>{
           {"year>1800 and year<1890", "100"},
           {"year=1920 or year>1800 AND author~tol", "101"},
           {"(year=1920 or year>1800) and author~tol", "100"},
           {"title=War and Peace", "100"},
           {"title=War and Peace or year=1920", "101"},
           {"title='War and Peace' or(title=\"Effi\")", "110"},
           {"(author=Fontane, Theodor (1819-1898))", "010"},
           {"author~Fontane", "010"},
           {"author!~FONTANE", "101"},
           {"author=O'Neill", "001"},
           {"title=cafe\u0301=x", "001"},
           {R"("a<b"="x=""1""")", "100"},
           {R"("a<b":as-text= and year<1900)", "010"}}) {
    EXPECT_EQ(chosen_of(books, condition), expected) << condition;
  }
  for (const char* slip :
       {"author!=Tolstoy or Fontane", "author!=Tolstoy && year<1900", "year>1800 and",
        "year>1800 year<1890", "author!=Tolstoy)", "title=a and b=c"}) {
    EXPECT_TRUE(contains(chosen_of(books, slip), "double quotes")) << slip;
  }
  for (const std::string& wrong :
       Strings{"", "year", "=1", "year=>1", "year<>1", "year!1", "year<", "(year=1", "(year=1))",
               "title=\"a\" b", "title='Tis", std::string(5000, '(')}) {
    EXPECT_THROW(Condition::parse(wrong), UsageError) << wrong;
  }
}

TEST(FieldValues, HaveOneSpellingAndTheOrderOfTheirType) {
  const Column year("year", {"1901.0", "NA", "1950.0", "1901", "850"});
  EXPECT_EQ(year.listed(), (Strings{"850", "1901", "1950", "NA"}));
  EXPECT_EQ(year.documents.document(0).fields, (Fields{{"year", "1901"}}));
  EXPECT_EQ(Column("date", {"11/2/2021", "3/15/2019", "2019-03-15", "1/5/2022"}).listed(),
            (Strings{"3/15/2019", "11/2/2021", "1/5/2022"}));
  EXPECT_EQ(Column("date", {"931996801500", "-2172096000000"}).listed(),
            (Strings{"1901-03-04", "1999-07-15T00:00:01.5"}));
  EXPECT_EQ(Column("version", {"2.0", "2.1.3", "2.1.4"}).documents.document(0).fields[0].second,
            "2.0");
}

TEST(FieldNames, ThatAnEarlierReleaseStoredInTwoCasesAreOneUnlessThatLosesAValue) {
  const Documents documents =
      documents_with({{{"year", "2020"}, {"ID", "a"}, {"id", "b"}, {"Author", "Ann"}},
                      {{"Year", "1901"}, {"year", "2020"}, {"author", "Bob"}}});
  EXPECT_EQ(documents.field_names(), (Strings{"Year", "ID", "id_", "Author"}));
  EXPECT_EQ(chosen_of(documents, "year>1920"), "10");
  EXPECT_EQ(documents.document(1).fields, (Fields{{"Year", "1901"}, {"Author", "Bob"}}));
}

// The oracle knows each date, and sees none of its spellings.
TEST(Condition, AgreesWithTheCalendarOnStoredDocumentsAndOnThoseBeingRead) {
  namespace chrono = std::chrono;
  Random random(5);
  int misjudged = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const auto any_day = [&] {
      return chrono::sys_days(chrono::days(static_cast<int>(random.below(1500)) - 9000));
    };
    const auto spelt = [](chrono::sys_days day, int style) {
      const chrono::year_month_day date(day);
      constexpr std::string_view kStyles[] = {"{0}-{1:02}-{2:02}", "{2}/{1}/{0}", "{1}/{2}/{0}",
                                              "{0}{1:02}{2:02}", "{3}"};
      return fmt::format(fmt::runtime(kStyles[style]), static_cast<int>(date.year()),
                         static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                         day.time_since_epoch().count() * 86'400'000LL);
    };
    const chrono::sys_days from = any_day();
    const chrono::sys_days to = any_day();
    const Strings where = {
        fmt::format("date>={} and date<{} or n=0", spelt(from, 0), spelt(to, 0))};
    std::vector<Fields> all;
    std::vector<bool> expected;
    std::vector<bool> taken;
    DocumentFilter filter(where);
    for (int n = 0; n < 40; ++n) {
      const chrono::sys_days day = any_day();
      all.push_back({{"date", spelt(day, trial % 5)}, {"n", std::to_string(39 - n)}});
      expected.push_back((day >= from && day < to) || n == 39);
      taken.push_back(filter.judge(std::vector{Document{"f", 1, all.back()}})[0]);
    }
    ASSERT_EQ(documents_with(all).select(parse_conditions(where)), expected) << where[0];
    try {
      filter.finish();
    } catch (const Misjudged& error) {
      taken = error.chosen;
      ++misjudged;
    }
    ASSERT_EQ(taken, expected) << where[0];
  }
  EXPECT_GT(misjudged, 0);
}

}  // namespace
}  // namespace pds::test::conditions
