// The JSON form of cells and descriptions; docs/evaluation.md describes it. Long lists are packed
// into strings, a line of the file each, to keep a cell small and its diffs readable.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/io/files.hpp"
#include "base/text.hpp"
#include "report/results/results.hpp"

namespace pds {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kVersion = 1;
constexpr std::string_view kCellKind = "pds cell";
constexpr std::string_view kExperimentKind = "pds experiment";
constexpr std::uint64_t kMaxFileBytes = std::uint64_t{64} << 20;
constexpr int kMaxDepth = 16;
constexpr std::size_t kNumbersALine = 40;
/// By Relation.
constexpr std::string_view kMarks = ".nS";

void require(bool condition, std::string_view problem) {
  if (!condition) throw std::invalid_argument(std::string(problem));
}

template <class T, class Convert>
Json list_json(const std::vector<T>& items, Convert convert) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(convert(item));
  return list;
}

template <class Convert>
auto parse_list(const Json& list, Convert convert) {
  require(list.is_array(), "a list was expected");
  std::vector<decltype(convert(list))> items;
  for (const Json& item : list) items.push_back(convert(item));
  return items;
}

std::string hex(std::uint64_t value) {
  return fmt::format("{:016x}", value);
}
std::uint64_t parse_hex(const Json& text) {
  return std::stoull(text.get<std::string>(), {}, 16);
}

char mark(Relation relation) {
  return kMarks[static_cast<std::size_t>(relation)];
}

Relation parse_mark(char c) {
  require(kMarks.find(c) != std::string_view::npos, "an unknown mark");
  return static_cast<Relation>(kMarks.find(c));
}

/// "Sn..n 5120 acquire"
std::string word_line(const WordResult& word) {
  std::string marks;
  for (const Relation relation : word.ranked) marks += mark(relation);
  return fmt::format("{} {} {}", marks, word.frequency, word.word);
}

WordResult parse_word(const Json& json) {
  const auto line = json.get<std::string>();
  const auto fields = split(line, ' ');
  const auto frequency = parse_number<std::uint64_t>(fields.size() < 3 ? "" : fields[1]);
  require(frequency.has_value(), "a word lacks its frequency");
  WordResult word{line.substr(fields[0].size() + fields[1].size() + 2), *frequency, {}};
  for (const char c : fields[0]) word.ranked.push_back(parse_mark(c));
  return word;
}

Json example_json(const ExampleWord& example) {
  return {{"word", example.word},
          {"neighbors", list_json(example.neighbors, [](const JudgedNeighbor& neighbor) {
             return fmt::format("{} {}", mark(neighbor.relation), neighbor.word);
           })}};
}

ExampleWord parse_example(const Json& json) {
  return {json.at("word"), parse_list(json.at("neighbors"), [](const Json& item) {
            const auto text = item.get<std::string>();
            return JudgedNeighbor{text.substr(2), parse_mark(text[0])};
          })};
}

Json wordnet_json(const WordNetResult& result) {
  return {{"pos", result.pos},
          {"split", result.split},
          {"targets", result.targets},
          {"at", result.at},
          {"words", list_json(result.words, word_line)},
          {"examples", list_json(result.examples, example_json)}};
}

WordNetResult parse_wordnet(const Json& json) {
  WordNetResult result{json.at("pos"), json.at("split"), json.at("targets"),
                       json.at("at").get<std::vector<int>>()};
  result.words = parse_list(json.at("words"), parse_word);
  result.examples = parse_list(json.at("examples"), parse_example);
  require(!result.words.empty() && !result.at.empty(), "a WordNet evaluation is empty");
  require(*std::min_element(result.at.begin(), result.at.end()) > 0, "a rank is below 1");
  return result;
}

template <class Number>
Json numbers_json(const std::vector<Number>& numbers) {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i % kNumbersALine == 0) lines.emplace_back();
    lines.back() += fmt::format("{}{}", lines.back().empty() ? "" : " ", numbers[i]);
  }
  return lines;
}

template <class Number>
std::vector<Number> parse_numbers(const Json& json) {
  std::vector<Number> numbers;
  for (const std::string& line : json.get<std::vector<std::string>>()) {
    for (const std::string_view text : split_words(line)) {
      const auto number = parse_number<Number>(text);
      require(number.has_value(), "a number was expected");
      numbers.push_back(*number);
    }
  }
  return numbers;
}

Ranks parse_ranks(const Json& json) {
  Ranks ranks = parse_numbers<std::uint32_t>(json);
  for (const std::uint32_t rank : ranks) require(rank <= ranks.size(), "a rank is out of range");
  return ranks;
}

Json pairs_json(const PairsResult& result) {
  return {{"task", result.task},
          {"pos", result.ranks.pos},
          {"top", result.top},
          {"gold_ranks", numbers_json(result.ranks.gold)},
          {"ranks", numbers_json(result.ranks.all)},
          {"top_ranks", numbers_json(result.ranks.top)}};
}

PairsResult parse_pairs(const Json& json) {
  const PairRanks ranks{json.at("pos"), parse_ranks(json.at("gold_ranks")),
                        parse_ranks(json.at("ranks")), parse_ranks(json.at("top_ranks"))};
  require(ranks.all.size() == ranks.gold.size() && ranks.top.size() == ranks.gold.size(),
          "the lists of ranks differ in length");
  return {json.at("task"), json.at("top"), ranks};
}

Json substitution_json(const SubstitutionResult& result) {
  return {{"task", result.task},
          {"ranker", result.ranker},
          {"instances", hex(result.instances)},
          {"left_out", result.left_out},
          {"gaps", numbers_json(result.gaps)}};
}

SubstitutionResult parse_substitution(const Json& json) {
  SubstitutionResult result{json.at("task"), json.at("ranker"), parse_hex(json.at("instances")),
                            json.at("left_out"), parse_numbers<double>(json.at("gaps"))};
  require(!result.gaps.empty(), "a substitution evaluation is empty");
  for (const double gap : result.gaps) require(gap >= 0 && gap <= 1, "a GAP is out of range");
  return result;
}

Json measure_json(const Measure& measure) {
  return {{"pos", measure.id.pos},
          {"task", measure.id.task},
          {"metric", measure.id.metric},
          {"items", hex(measure.items)},
          {"values", numbers_json(measure.values)},
          {"gold_ranks", numbers_json(measure.gold)},
          {"ranks", numbers_json(measure.ranks)},
          {"count", measure.count},
          {"lower_is_better", measure.lower_is_better}};
}

Measure parse_measure(const Json& json) {
  Measure measure{{json.at("pos"), json.at("task"), json.at("metric")},
                  parse_hex(json.at("items")),
                  parse_numbers<double>(json.at("values")),
                  parse_ranks(json.at("gold_ranks")),
                  parse_ranks(json.at("ranks")),
                  json.at("count"),
                  json.at("lower_is_better")};
  require(measure.ranks.size() == measure.gold.size(), "the lists of ranks differ in length");
  for (const double value : measure.values) require(std::isfinite(value), "a value is not finite");
  return measure;
}

/// For people who open the file. Readers work the scores out from the lists.
Json summary_json(const Scores& scores) {
  std::vector<std::string> lines;
  for (const Measure& measure : measures_of(scores)) {
    const auto value = measure.value();
    lines.push_back(fmt::format("{} {} {} {}", measure.id.pos, measure.id.task, measure.id.metric,
                                value ? fmt::format("{:.4f}", *value) : "undefined"));
  }
  return lines;
}

Json settings_json(const SettingList& settings) {
  Json json = Json::object();
  for (const auto& [key, value] : settings) json[key] = value;
  return json;
}

SettingList parse_settings(const Json& json) {
  SettingList settings;
  for (const auto& item : json.items()) settings.emplace_back(item.key(), item.value());
  return settings;
}

Json id_json(const CellId& id) {
  return {
      {"method", id.method}, {"window", id.window ? Json(*id.window) : Json()}, {"seed", id.seed}};
}

CellId parse_id(const Json& json) {
  CellId id{json.at("method"), std::nullopt, json.at("seed")};
  if (!json.at("window").is_null()) id.window = json.at("window").get<int>();
  return id;
}

Cell parse_cell(const Json& json) {
  const Json& corpus = json.at("corpus");
  return {.id = parse_id(json.at("cell")),
          .type = json.at("type"),
          .settings = parse_settings(json.at("settings")),
          .corpus = {parse_hex(corpus.at("fingerprint")), corpus.at("words"),
                     corpus.at("sentences"), corpus.at("vocabulary")},
          .fingerprint = parse_hex(json.at("fingerprint")),
          .gold = parse_hex(json.at("gold")),
          .code = parse_hex(json.at("code")),
          .commit = json.at("commit"),
          .threads = json.at("threads"),
          .reproducible = json.at("reproducible"),
          .seconds = json.at("seconds"),
          .cpu_seconds = json.at("cpu_seconds"),
          .peak_memory = json.at("peak_memory"),
          .notes = json.at("notes").get<std::vector<std::string>>(),
          .scores = {parse_list(json.at("wordnet"), parse_wordnet),
                     parse_list(json.at("pairs"), parse_pairs),
                     parse_list(json.at("substitution"), parse_substitution),
                     parse_list(json.at("not_run"),
                                [](const Json& item) {
                                  return SkippedEvaluation{item.at("task"), item.at("remedy")};
                                }),
                     parse_list(json.contains("measures") ? json.at("measures") : Json::array(),
                                parse_measure)}};
}

std::string text_of(const Json& json) {
  return json.dump(1, ' ', false, Json::error_handler_t::replace);
}

/// The checksum is of the content, so that line ends and indentation may change.
void write_json(const std::filesystem::path& file, std::string_view kind, const Json& body,
                const std::filesystem::path& predecessor = {}) {
  Json json = {{"format", kind}, {"version", kVersion}};
  json.update(body);
  const std::string checksum = hex(fingerprint(text_of(json)));
  json["checksum"] = checksum;
  write_file(file, text_of(json) + "\n", predecessor);
}

template <class Parse>
auto read_json(const std::filesystem::path& file, std::string_view kind, Parse parse) {
  const MappedFile mapped(file);
  try {
    require(mapped.text().size() <= kMaxFileBytes, "it is larger than the limit of 64 MB");
    Json json = Json::parse(mapped.text(), [](int depth, Json::parse_event_t event, Json&) {
      const bool opens =
          event == Json::parse_event_t::array_start || event == Json::parse_event_t::object_start;
      require(!opens || depth < kMaxDepth, "it is nested deeper than the limit of 16 levels");
      return true;
    });
    require(json.is_object() && json.value("format", "") == kind, "it is of another kind");
    if (json.at("version").get<int>() > kVersion) {
      throw Error(
          "{}: written by a newer pds, in format {}; this one reads up to {}, so upgrade it",
          file.string(), json.at("version").get<int>(), kVersion);
    }
    auto parsed = parse(json);
    const std::string checksum = json.value("checksum", "");
    require(json.erase("checksum") == 0 || checksum == hex(fingerprint(text_of(json))),
            "its checksum is wrong");
    return parsed;
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    throw DamagedFile("{}: not a whole {} file ({}); remove it and run the experiment again",
                      file.string(), kind, error.what());
  }
}

}  // namespace

void write_cell(const std::filesystem::path& file, const Cell& cell,
                const std::filesystem::path& predecessor) {
  write_json(
      file, kCellKind,
      {{"cell", id_json(cell.id)},
       {"type", cell.type},
       {"settings", settings_json(cell.settings)},
       {"corpus",
        {{"fingerprint", hex(cell.corpus.fingerprint)},
         {"words", cell.corpus.words},
         {"sentences", cell.corpus.sentences},
         {"vocabulary", cell.corpus.vocabulary}}},
       {"fingerprint", hex(cell.fingerprint)},
       {"gold", hex(cell.gold)},
       {"code", hex(cell.code)},
       {"commit", cell.commit},
       {"threads", cell.threads},
       {"reproducible", cell.reproducible},
       {"seconds", cell.seconds},
       {"cpu_seconds", cell.cpu_seconds},
       {"peak_memory", cell.peak_memory},
       {"notes", cell.notes},
       {"not_run", list_json(cell.scores.not_run,
                             [](const SkippedEvaluation& skipped) {
                               return Json{{"task", skipped.task}, {"remedy", skipped.remedy}};
                             })},
       {"summary", summary_json(cell.scores)},
       {"wordnet", list_json(cell.scores.wordnet, wordnet_json)},
       {"pairs", list_json(cell.scores.pairs, pairs_json)},
       {"substitution", list_json(cell.scores.substitution, substitution_json)},
       {"measures", list_json(cell.scores.measures, measure_json)}},
      predecessor);
}

Cell read_cell(const std::filesystem::path& file) {
  return read_json(file, kCellKind, parse_cell);
}

void write_description(const std::filesystem::path& folder,
                       const ExperimentDescription& experiment) {
  write_json(folder / kDescriptionFile, kExperimentKind,
             {{"name", experiment.name},
              {"notes", experiment.notes},
              {"settings", settings_json(experiment.settings)},
              {"expected", list_json(experiment.expected, id_json)}});
}

ExperimentDescription read_description(const std::filesystem::path& folder) {
  return read_json(folder / kDescriptionFile, kExperimentKind, [](const Json& json) {
    return ExperimentDescription{json.at("name"), json.at("notes"),
                                 parse_list(json.at("expected"), parse_id),
                                 parse_settings(json.at("settings"))};
  });
}

}  // namespace pds
