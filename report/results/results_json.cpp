// The JSON form of cells and descriptions; docs/evaluation.md describes it. Long lists are packed
// into strings, a line of the file each, to keep a cell small and its diffs readable.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>
#include <type_traits>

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

std::string hex(std::uint64_t value) {
  return fmt::format("{:016x}", value);
}

// Members that have a form of their own.

struct Hex {
  std::uint64_t& value;
};
Json encode(Hex& number) {
  return hex(number.value);
}
void decode(const Json& json, Hex& number) {
  number.value = std::stoull(json.get<std::string>(), {}, 16);
}

template <class Number>
struct Packed {
  explicit Packed(std::vector<Number>& list) : numbers(list) {}
  std::vector<Number>& numbers;
};
template <class Number>
Json encode(Packed<Number>& list) {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < list.numbers.size(); ++i) {
    if (i % kNumbersALine == 0) lines.emplace_back();
    lines.back() += fmt::format("{}{}", lines.back().empty() ? "" : " ", list.numbers[i]);
  }
  return lines;
}
template <class Number>
void decode(const Json& json, Packed<Number>& list) {
  for (const std::string& line : json.get<std::vector<std::string>>()) {
    for (const std::string_view text : split_words(line)) {
      const auto number = parse_number<Number>(text);
      require(number.has_value(), "a number was expected");
      list.numbers.push_back(*number);
    }
  }
}

/// For people who open the file. Readers work the scores out from the lists.
struct Summary {
  const Scores& scores;
};
Json encode(Summary& summary) {
  std::vector<std::string> lines;
  for (const Measure& measure : measures_of(summary.scores)) {
    const auto value = measure.value();
    lines.push_back(fmt::format("{} {} {} {}", measure.id.pos, measure.id.task, measure.id.metric,
                                value ? fmt::format("{:.4f}", *value) : "undefined"));
  }
  return lines;
}
void decode(const Json& /*json*/, Summary& /*summary*/) {}

char mark(Relation relation) {
  return kMarks[static_cast<std::size_t>(relation)];
}
Relation parse_mark(char c) {
  require(kMarks.find(c) != std::string_view::npos, "an unknown mark");
  return static_cast<Relation>(kMarks.find(c));
}

/// "Sn..n 5120 acquire"
Json encode(WordResult& word) {
  std::string marks;
  for (const Relation relation : word.ranked) marks += mark(relation);
  return fmt::format("{} {} {}", marks, word.frequency, word.word);
}
void decode(const Json& json, WordResult& word) {
  const auto line = json.get<std::string>();
  const auto parts = split(line, ' ');
  const auto frequency = parse_number<std::uint64_t>(parts.size() < 3 ? "" : parts[1]);
  require(frequency.has_value(), "a word lacks its frequency");
  word = {line.substr(parts[0].size() + parts[1].size() + 2), *frequency, {}};
  for (const char c : parts[0]) word.ranked.push_back(parse_mark(c));
}

/// "S purchase"
Json encode(JudgedNeighbor& neighbor) {
  return fmt::format("{} {}", mark(neighbor.relation), neighbor.word);
}
void decode(const Json& json, JudgedNeighbor& neighbor) {
  const auto text = json.get<std::string>();
  neighbor = {text.substr(2), parse_mark(text[0])};
}

Json encode(SettingList& settings) {
  Json json = Json::object();
  for (const auto& [key, value] : settings) json[key] = value;
  return json;
}
void decode(const Json& json, SettingList& settings) {
  for (const auto& item : json.items()) settings.emplace_back(item.key(), item.value());
}

Json encode(std::optional<int>& window) {
  return window ? Json(*window) : Json();
}
void decode(const Json& json, std::optional<int>& window) {
  if (!json.is_null()) window = json.get<int>();
}

// The keys of each object, in the order of the file. They serve both writing and reading.

constexpr bool kMayBeAbsent = true;

void keys_of(CellId& id, auto key) {
  key("method", id.method);
  key("window", id.window);
  key("seed", id.seed);
}

void keys_of(CorpusFacts& corpus, auto key) {
  key("fingerprint", Hex{corpus.fingerprint});
  key("words", corpus.words);
  key("sentences", corpus.sentences);
  key("vocabulary", corpus.vocabulary);
}

void keys_of(SkippedEvaluation& skipped, auto key) {
  key("task", skipped.task);
  key("remedy", skipped.remedy);
}

void keys_of(ExampleWord& example, auto key) {
  key("word", example.word);
  key("neighbors", example.neighbors);
}

void keys_of(WordNetResult& result, auto key) {
  key("pos", result.pos);
  key("split", result.split);
  key("targets", result.targets);
  key("at", result.at);
  key("words", result.words);
  key("examples", result.examples);
}

void keys_of(PairsResult& result, auto key) {
  key("task", result.task);
  key("pos", result.ranks.pos);
  key("top", result.top);
  key("gold_ranks", Packed(result.ranks.gold));
  key("ranks", Packed(result.ranks.all));
  key("top_ranks", Packed(result.ranks.top));
}

void keys_of(SubstitutionResult& result, auto key) {
  key("task", result.task);
  key("ranker", result.ranker);
  key("instances", Hex{result.instances});
  key("left_out", result.left_out);
  key("gaps", Packed(result.gaps));
}

void keys_of(Measure& measure, auto key) {
  key("pos", measure.id.pos);
  key("task", measure.id.task);
  key("metric", measure.id.metric);
  key("items", Hex{measure.items});
  key("values", Packed(measure.values));
  key("gold_ranks", Packed(measure.gold));
  key("ranks", Packed(measure.ranks));
  key("count", measure.count);
  key("lower_is_better", measure.lower_is_better);
}

void keys_of(Cell& cell, auto key) {
  key("cell", cell.id);
  key("type", cell.type);
  key("settings", cell.settings);
  key("corpus", cell.corpus);
  key("fingerprint", Hex{cell.fingerprint});
  key("gold", Hex{cell.gold});
  key("code", Hex{cell.code});
  key("commit", cell.commit);
  key("threads", cell.threads);
  key("reproducible", cell.reproducible);
  key("saw_other_text", cell.saw_other_text, kMayBeAbsent);
  key("seconds", cell.seconds);
  key("cpu_seconds", cell.cpu_seconds);
  key("peak_memory", cell.peak_memory);
  key("notes", cell.notes);
  key("not_run", cell.scores.not_run);
  key("summary", Summary{cell.scores}, kMayBeAbsent);
  key("wordnet", cell.scores.wordnet);
  key("pairs", cell.scores.pairs);
  key("substitution", cell.scores.substitution);
  key("measures", cell.scores.measures, kMayBeAbsent);
}

void keys_of(ExperimentDescription& experiment, auto key) {
  key("name", experiment.name);
  key("notes", experiment.notes);
  key("settings", experiment.settings);
  key("expected", experiment.expected);
}

template <class T>
Json encode(T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (std::ranges::range<T>) {
    Json list = Json::array();
    for (auto& item : value) list.push_back(encode(item));
    return list;
  } else {
    Json object;
    keys_of(value,
            [&](const char* key, auto&& member, bool = false) { object[key] = encode(member); });
    return object;
  }
}

template <class T>
void decode(const Json& json, T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    json.get_to(value);
  } else if constexpr (std::ranges::range<T>) {
    require(json.is_array(), "a list was expected");
    for (const Json& item : json) decode(item, value.emplace_back());
  } else {
    keys_of(value, [&](const char* key, auto&& member, bool may_be_absent = false) {
      if (!may_be_absent || json.contains(key)) decode(json.at(key), member);
    });
  }
}

void check_ranks(const Ranks& ranks, const Ranks& gold) {
  require(ranks.size() == gold.size(), "the lists of ranks differ in length");
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    require(std::max(ranks[i], gold[i]) <= ranks.size(), "a rank is out of range");
  }
}

/// What the report takes for granted.
void check_scores(const Scores& scores) {
  for (const WordNetResult& result : scores.wordnet) {
    require(!result.words.empty() && !result.at.empty(), "a WordNet evaluation is empty");
    require(std::ranges::min(result.at) > 0, "a rank is below 1");
  }
  for (const PairsResult& result : scores.pairs) {
    check_ranks(result.ranks.all, result.ranks.gold);
    check_ranks(result.ranks.top, result.ranks.gold);
  }
  for (const SubstitutionResult& result : scores.substitution) {
    require(!result.gaps.empty(), "a substitution evaluation is empty");
    for (const double gap : result.gaps) require(gap >= 0 && gap <= 1, "a GAP is out of range");
  }
  for (const Measure& measure : scores.measures) {
    check_ranks(measure.ranks, measure.gold);
    for (const double value : measure.values)
      require(std::isfinite(value), "a value is not finite");
  }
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

template <class T>
T read_json(const std::filesystem::path& file, std::string_view kind) {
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
    T parsed;
    decode(json, parsed);
    if constexpr (std::is_same_v<T, Cell>) check_scores(parsed.scores);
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

void write_cell(const std::filesystem::path& file, Cell cell,
                const std::filesystem::path& predecessor) {
  write_json(file, kCellKind, encode(cell), predecessor);
}

Cell read_cell(const std::filesystem::path& file) {
  Cell cell = read_json<Cell>(file, kCellKind);
  // A cell of an earlier release tells that only by its settings.
  for (const auto& [key, value] : cell.settings) {
    cell.saw_other_text |= (key.ends_with("model") && value == "pretrained") ||
                           (key == "other_text" && value == "true");
  }
  return cell;
}

void write_description(const std::filesystem::path& folder, ExperimentDescription experiment) {
  write_json(folder / kDescriptionFile, kExperimentKind, encode(experiment));
}

ExperimentDescription read_description(const std::filesystem::path& folder) {
  return read_json<ExperimentDescription>(folder / kDescriptionFile, kExperimentKind);
}

}  // namespace pds
