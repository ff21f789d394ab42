#include <set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/setting_table.hpp"
#include "tests/corpus/readers/reading.hpp"

namespace pds::test::collection {
namespace {

using readers::exported;
using readers::Strings;

struct Messages : Observer {
  void note(std::string_view message) override { notes.append(message) += '\n'; }
  void warning(std::string_view message) override { warnings.append(message) += '\n'; }
  std::string notes;
  std::string warnings;
};

class Collection : public ::testing::Test {
 protected:
  Collection() {
    std::filesystem::create_directories(dir_ / "in/texts");
    dir_.write("in/texts/AUS_1971.txt", "One. Two.");
    dir_.write("in/texts/FRA_1972.txt", "Three.");
    dir_.write("in/texts/notes.txt", "Four.");
  }

  PreparedCorpus prepare(const std::string& input = "in", int threads = 1) {
    said_ = {};
    return prepare_corpus(expand_inputs(Strings{dir_ / input}), settings_, {threads, 0, &said_});
  }
  /// Each document's value, with a '|' after it.
  std::string values(std::string_view field, const std::string& input = "in") {
    const Documents documents = prepare(input).documents;
    std::string list;
    for (std::size_t index = 0; index < documents.size(); ++index) {
      list.append(value_of(documents.document(index).fields, field)) += '|';
    }
    return list;
  }
  std::string refusal() {
    return error_of([&] { prepare(); });
  }

  TempDir dir_;
  CorpusSettings settings_{.min_count = 1, .tagging = false, .keep_sources = false};
  Messages said_;
};

TEST_F(Collection, KeepsDocumentsAndTheirPathsWithoutSources) {
  EXPECT_EQ(values("year"), "1971|1972||");
  const Documents documents = prepare().documents;
  EXPECT_EQ(documents.of_sentence(1), 0);
  EXPECT_EQ(documents.document(documents.of_sentence(2)).file, dir_ / "in/texts/FRA_1972.txt");
  settings_.path_pattern = "{country}_{year}.txt";
  EXPECT_EQ(values("country"), "AUS|FRA||");
  EXPECT_TRUE(contains(said_.warnings, "do not match the path pattern: 1 ("));
  EXPECT_TRUE(contains(said_.warnings, "notes.txt"));
}

TEST_F(Collection, PrefersADocumentsOwnFieldsToItsPaths) {
  dir_.write("in/texts/z_1980.jsonl", R"({"text": "A.", "year": 2001, "line": 7}
{"text": "B.", "date": "2002-05-06"}
{"text": "C."})");
  EXPECT_EQ(values("year"), "1971|1972||2001|2002|1980|");
  settings_.where = {"line=7"};
  EXPECT_EQ(values("line_"), "7|");
}

TEST_F(Collection, JoinsMetadataHoweverItNamesTheFiles) {
  settings_.metadata = dir_ / "table.csv";
  for (const std::string_view table : {
           "party,id\nLabor,AUS_1971\nUDR,FRA_1972\nNone,gone\n",
           "\uFEFFparty;id\r\nLabor;AUS_1971.txt\r\nUDR;FRA_1972.txt\r\nNone;gone\r\n",
           "party,id,same\nLabor,.\\texts\\AUS_1971.txt,AUS_1971\nUDR,in/texts/"
           "FRA_1972,FRA_1972\nNone,gone,x",
       }) {
    dir_.write("table.csv", table);
    EXPECT_EQ(values("party"), "Labor|UDR||") << table;
    EXPECT_TRUE(contains(said_.warnings, "match no file with text: 1 ('gone' on line 4)"));
    EXPECT_TRUE(contains(said_.warnings, "match no row of the metadata: 1 ("));
  }
}

TEST_F(Collection, RefusesMetadataThatIsAmbiguousOrNamesNothing) {
  settings_.metadata = dir_.write("table.csv", "id,n\nAUS_1971,1\nnotes,2\nAUS_1971.txt,3\n");
  EXPECT_TRUE(contains(refusal(), "table.csv:4: by the column 'id', this row and that of line 2"));
  dir_.write("table.csv", "id,reply_to\nAUS_1971,FRA_1972\nFRA_1972,AUS_1971\n");
  EXPECT_TRUE(contains(refusal(), "'id' and 'reply_to' both name the files"));
  dir_.write("table.csv", "file,reply_to\nAUS_1971,FRA_1972\nFRA_1972,AUS_1971\n");
  EXPECT_EQ(values("reply_to"), "FRA_1972|AUS_1971||");
  dir_.write("table.csv", "id,n\nother,1\n");
  EXPECT_TRUE(contains(refusal(), "no column names any of the files"));
}

TEST_F(Collection, FindsMetadataAtTheEndOfAnArchiveAndDoesNotReadItAsText) {
  dir_.write("in/metadata.csv",
             "id,text\nAUS_1971,This is not a document.\nnotes,Nor is this one.\n");
  ASSERT_EQ(
      run_command({"tar", "czf", dir_ / "in.tar.gz", "-C", dir_ / "in", "texts", "metadata.csv"})
          .status,
      0);
  settings_.where = {"id=notes"};
  for (const std::string input : {"in", "in.tar.gz"}) {
    for (const auto& named : {std::filesystem::path(), dir_ / input / "metadata.csv"}) {
      settings_.metadata = named;
      EXPECT_EQ(exported(prepare(input).corpus), "four .\n");
      EXPECT_TRUE(contains(said_.notes, "metadata.csv: joined to the files"));
    }
  }
}

TEST_F(Collection, TakesAPartOrSaysWhatThereIs) {
  settings_.where = {"year>1900", "filename!=AUS_1971"};
  EXPECT_EQ(exported(prepare().corpus), "three .\n");
  EXPECT_TRUE(contains(said_.notes, "1 document (2 more do not meet --where)"));
  settings_.where = {"year=1973"};
  EXPECT_TRUE(
      contains(refusal(), "no document has year=1973; the values of year are '1971', '1972'"));
  settings_.where = {"yaer!=1973"};
  EXPECT_TRUE(contains(refusal(), "did you mean 'year'"));
}

TEST_F(Collection, DropsRepeatsAsAPlainSetDoesAtAnyThreadCount) {
  Random random(11);
  std::string records;
  std::string expected;
  std::string ids;
  std::set<std::string> seen;
  int repeats = 0;
  for (int id = 0; id < 6000; ++id) {
    Strings paragraphs(2);
    const bool wanted = id % 3 != 0 && (id < 1000 || id > 3000);
    const std::size_t before = seen.size();
    for (std::string& paragraph : paragraphs) {
      paragraph = fmt::format("w{} {}", random.below(4000), std::string(60, 'x'));
      if (wanted && seen.insert(paragraph).second) {
        expected += paragraph + '\n';
      } else if (wanted) {
        ++repeats;
      }
    }
    if (seen.size() > before) ids += fmt::format("{}|", id);
    records += fmt::format(R"({{"id": {}, "wanted": {}, "text": "{}\n\n{}"}})", id, wanted ? 1 : 0,
                           paragraphs[0], paragraphs[1]) +
               '\n';
  }
  dir_.write("many.jsonl", records);
  settings_.where = {"wanted=1"};
  prepare("many.jsonl");
  EXPECT_TRUE(contains(said_.notes, fmt::format("; {} of {} paragraphs are repeated", repeats,
                                                repeats + seen.size())));
  settings_.drop_repeats = true;
  EXPECT_TRUE(values("id", "many.jsonl") == ids);
  std::set<std::string> stored;
  for (const int threads : {1, 4}) {
    const PreparedCorpus prepared = prepare("many.jsonl", threads);
    EXPECT_TRUE(exported(prepared.corpus) == expected);
    save_corpus(prepared, dir_ / "corpus");
    stored.insert(read_file(dir_ / "corpus"));
  }
  EXPECT_EQ(stored.size(), 1);
  const PreparedCorpus streamed = prepare_records(stream_of(records), settings_, {.threads = 2});
  EXPECT_TRUE(exported(streamed.corpus) == expected);
  EXPECT_EQ(streamed.documents.document(0).line, 2);
}

TEST_F(Collection, HasAFingerprintOfItsNamesAndItsMetadata) {
  settings_.metadata = dir_.write("table.csv", "id,n\nnotes,1\n");
  std::set<std::optional<std::uint64_t>> prints;
  const auto take = [&] {
    prints.insert(fingerprint_collection(expand_inputs(Strings{dir_ / "in"}), settings_));
  };
  take();
  take();
  dir_.write("table.csv", "id,n\nnotes,2\n");
  take();
  std::filesystem::rename(dir_ / "in/texts/notes.txt", dir_ / "in/texts/notes.md");
  take();
  EXPECT_EQ(prints.size(), 3);
}

TEST_F(Collection, EverySettingChangesTheCacheKey) {
  const std::map<std::string, std::string> values = {{"format", "tei"},
                                                     {"min_count", "3"},
                                                     {"encoding", "latin1"},
                                                     {"line_ends", "space"},
                                                     {"tagger", dir_.write("tagger", "x")},
                                                     {"language", "de"},
                                                     {"spellings", dir_.write("spellings", "x")},
                                                     {"path_pattern", "{a}"},
                                                     {"where", "a=1"}};
  std::set<std::string> keys = {describe(CorpusSettings())};
  for (const CorpusSetting& setting : corpus_setting_table()) {
    const std::string other = setting.value_in({}) == "true" ? "false" : "true";
    SettingsReader reader(
        {{setting.key, {values.contains(setting.key) ? values.at(setting.key) : other}}});
    EXPECT_TRUE(keys.insert(describe(read_corpus_settings(reader, SettingNames::kKeys))).second)
        << setting.key;
    reader.finish();
  }
}

}  // namespace
}  // namespace pds::test::collection
