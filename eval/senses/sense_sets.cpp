#include "eval/senses/sense_sets.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/readers/input_walk.hpp"
#include "corpus/readers/xml.hpp"
#include "corpus/spelling.hpp"
#include "eval/statistics.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

/// CoarseWSD-20 has thousands of uses of some words; so many are taken, evenly spread.
constexpr std::size_t kCoarseUses = 200;

std::vector<std::string_view> filled_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

/// `text` around its characters [begin, end).
WrittenSlot cut_at_characters(std::string_view text, std::size_t begin, std::size_t end) {
  const auto byte_of = [&](std::size_t character) {
    std::size_t at = 0;
    while (at < text.size() && ((text[at] & 0xC0) == 0x80 || character-- > 0)) ++at;
    return at;
  };
  const std::size_t first = byte_of(begin);
  const std::size_t last = std::max(first, byte_of(end));
  return {std::string(text.substr(0, first)), std::string(text.substr(first, last - first)),
          std::string(text.substr(last))};
}

const std::string& file_ending(const std::map<std::string, std::string>& files,
                               std::string_view ending, const fs::path& set) {
  const auto found =
      std::ranges::find_if(files, [&](const auto& file) { return file.first.ends_with(ending); });
  if (found == files.end())
    throw Error("{}: it has no file {}; give the whole set, and its right format", set.string(),
                ending);
  return found->second;
}

GoldUses read_semeval2013(const fs::path& path) {
  const auto files = read_files_of(path, [](std::string_view name) {
    return name.ends_with("/gold/all.key") ||
           (name.find("/xml-format/") != std::string_view::npos && name.ends_with(".xml"));
  });
  auto key = parse_sense_key(file_ending(files, "/gold/all.key", path), "all.key");
  GoldUses uses;
  for (const auto& [name, text] : files) {
    if (!name.ends_with(".xml")) continue;
    const XmlFile xml(text, name);
    for (const pugi::xml_node use : xml.root().children("instance")) {
      const std::string id = use.attribute("id").value();
      if (!key.contains(id)) continue;
      uses[token_of_item(id.substr(0, id.rfind('.')))].push_back(
          {cut_at_characters(use.text().get(), use.attribute("tokenStart").as_uint(),
                             use.attribute("tokenEnd").as_uint()),
           key[id]});
    }
  }
  return uses;
}

/// The test file, which is not XML. The sense "U" is none.
GoldUses read_senseval3(const fs::path& path) {
  const auto files = read_files_of(
      path,
      [](std::string_view name) {
        return name.ends_with("LS.test") || name.ends_with("LS.test.key");
      },
      "ISO-8859-1");
  auto key = parse_sense_key(file_ending(files, "LS.test.key", path), "EnglishLS.test.key");
  std::string_view rest = file_ending(files, "LS.test", path);
  const auto take_until = [&](std::string_view mark) {
    const std::string_view taken = rest.substr(0, rest.find(mark));
    rest.remove_prefix(std::min(rest.size(), taken.size() + mark.size()));
    return std::string(taken);
  };
  GoldUses uses;
  while (take_until("<instance id=\""), !rest.empty()) {
    const std::string id = take_until("\"");
    take_until("<context>");
    GoldUse use{{take_until("<head>"), take_until("</head>"), take_until("</context>")}, key[id]};
    use.senses.erase("U");
    if (!use.senses.empty())
      uses[token_of_item(id.substr(0, id.find('.') + 2))].push_back(std::move(use));
  }
  return uses;
}

GoldUses read_coarsewsd(const fs::path& path) {
  const auto files = read_files_of(path, [](std::string_view name) {
    return name.ends_with("/train.data.txt") || name.ends_with("/train.gold.txt");
  });
  GoldUses uses;
  for (const auto& [name, text] : files) {
    if (!name.ends_with(".data.txt")) continue;
    const std::string word = fs::path(name).parent_path().filename().string();
    const auto lines = filled_lines(text);
    const auto labels = filled_lines(file_ending(files, "/" + word + "/train.gold.txt", path));
    for (std::size_t i = 0, count = std::min(kCoarseUses, lines.size()); i < count; ++i) {
      const std::size_t line = i * lines.size() / count;
      const auto tokens = split_words(lines[line]);
      const auto place = tokens.empty() ? std::nullopt : parse_number<std::uint32_t>(tokens[0]);
      if (!place || *place + std::size_t{1} >= tokens.size() || line >= labels.size())
        throw error_at(name, line + 1,
                       "expected the place of a token, the tokens, and a line of train.gold.txt");
      const std::string_view target = tokens[*place + 1];
      uses[make_token(word, Pos::kNoun)].push_back({{{tokens[1].begin(), target.begin()},
                                                     std::string(target),
                                                     {target.end(), lines[line].end()}},
                                                    {{std::string(labels[line]), 1}}});
    }
  }
  return uses;
}

/// A file of DWUG, which has a header, tabs, and no quoting.
class DwugTable {
 public:
  DwugTable(std::string name, std::string_view text)
      : name_(std::move(name)), lines_(filled_lines(text)) {}

  /// The rows go from 1 to below this.
  std::size_t end() const { return lines_.size(); }
  Error error(std::size_t row, std::string_view message) const {
    return error_at(name_, row + 1, message);
  }
  std::string_view cell(std::size_t row, std::string_view column) const {
    const auto header = split(lines_[0], '\t');
    const auto cells = split(lines_[row], '\t');
    const std::size_t place = std::ranges::find(header, column) - header.begin();
    if (place >= std::min(header.size(), cells.size()))
      throw error(row, fmt::format("the column {} is missing", column));
    return cells[place];
  }

 private:
  std::string name_;
  std::vector<std::string_view> lines_;
};

/// A pair gets the mean of its judgements. 0 is no answer.
void add_judgements(const DwugTable& table, const std::map<std::string_view, std::size_t>& places,
                    std::span<GoldUse> uses) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<double>> pairs;
  for (std::size_t row = 1; row < table.end(); ++row) {
    const auto first = places.find(table.cell(row, "identifier1"));
    const auto second = places.find(table.cell(row, "identifier2"));
    const auto judgement = parse_number<double>(table.cell(row, "judgment"));
    if (first == places.end() || second == places.end() || !judgement || !(*judgement <= 4))
      throw table.error(row, "expected the identifiers of two uses, and a judgment from 0 to 4");
    if (*judgement > 0) pairs[std::minmax(first->second, second->second)].push_back(*judgement);
  }
  for (const auto& [pair, all] : pairs) uses[pair.second].judged[pair.first] = mean(all);
}

GoldUses read_dwug(const fs::path& path) {
  const auto files = read_files_of(path, [](std::string_view name) {
    const fs::path stem = fs::path(name).stem();
    return stem == "uses" || stem == "judgments" ||
           name.find("/clusters/opt/") != std::string_view::npos;
  });
  GoldUses all;
  for (const auto& [name, text] : files) {
    const fs::path folder = fs::path(name).parent_path();
    if (fs::path(name).stem() != "uses" || text.empty()) continue;
    const std::string item = folder.filename().string();
    const std::string ending = fs::path(name).extension().string();
    std::vector<GoldUse>& uses = all[token_of_item(item)];
    if (!uses.empty())
      throw Error("{}: it has the word {} twice; give one subset's folder", path.string(), item);
    std::map<std::string_view, std::string_view> clusters;
    for (const std::string_view line :
         filled_lines(file_ending(files, "/clusters/opt/" + item + ending, path)))
      clusters[line.substr(0, line.find('\t'))] = line.substr(line.rfind('\t') + 1);
    const DwugTable table(name, text);
    std::map<std::string_view, std::size_t> places;
    // Periods are "1" and "2", or ranges of years.
    std::set<std::string_view> periods;
    for (std::size_t row = 1; row < table.end(); ++row) periods.insert(table.cell(row, "grouping"));
    for (std::size_t row = 1; row < table.end(); ++row) {
      const auto ends = split(table.cell(row, "indexes_target_token"), ':');
      const auto begin = parse_number<std::size_t>(ends.front());
      const auto end = parse_number<std::size_t>(ends.back());
      if (!begin || !end) throw table.error(row, "expected indexes_target_token such as 12:17");
      const std::string_view period = table.cell(row, "grouping");
      GoldUse use{cut_at_characters(table.cell(row, "context"), *begin, *end),
                  {},
                  period != *periods.begin() || period == "2"};
      if (const std::string_view cluster = clusters[table.cell(row, "identifier")];
          !cluster.empty() && cluster != "-1")
        use.senses[std::string(cluster)] = 1;
      places[table.cell(row, "identifier")] = uses.size();
      uses.push_back(std::move(use));
    }
    if (const auto judged = files.find((folder / ("judgments" + ending)).string());
        judged != files.end())
      add_judgements({judged->first, judged->second}, places, uses);
  }
  return all;
}

}  // namespace

std::map<std::string, std::string> read_files_of(
    const fs::path& path, const std::function<bool(std::string_view)>& wanted,
    const std::string& encoding) {
  constexpr std::size_t kMostBytes = 256 << 20;
  std::map<std::string, std::string> files;
  for (const fs::path& file : expand_inputs(std::array{path.string()})) {
    for (InputWalk walk(file); walk.next();) {
      if (walk.is_link()) continue;
      if (wanted(walk.name())) {
        files[walk.name()] =
            LineReader(walk.bytes(), encoding).read_all(kMostBytes, "a file of a gold standard");
      } else if (file == path && walk.member_path().empty() && Archive::starts(walk.bytes())) {
        walk.enter_archive();
      }
    }
  }
  return files;
}

fs::path read_data_path(SettingsReader& settings, bool may_be_absent) {
  const fs::path path = settings.file("data", /*may_be_absent=*/true);
  return path.empty() || fs::is_directory(path) ? path : settings.file("data", may_be_absent);
}

std::map<std::string, double> read_graded_changes(const fs::path& file) {
  std::map<std::string, double> changes;
  LineReader lines(file);
  for (std::string_view line; lines.next(line);) {
    const auto words = split_words(line);
    if (words.empty()) continue;
    const auto change = words.size() == 2 ? parse_number<double>(words[1]) : std::nullopt;
    if (!change || !std::isfinite(*change))
      throw lines.error("expected a word such as attack_nn, and how much it changed");
    if (!changes.emplace(token_of_item(words[0]), *change).second)
      throw lines.error("this word is listed twice; keep one line");
  }
  if (changes.empty()) throw Error("{}: there are no words in it", file.string());
  return changes;
}

std::string token_of_item(std::string_view item) {
  const std::size_t mark = item.find_last_of("._");
  const std::string_view tag = mark == std::string_view::npos ? "" : item.substr(mark + 1, 1);
  return make_token(item.substr(0, mark), tag == "v"                 ? Pos::kVerb
                                          : tag == "a" || tag == "j" ? Pos::kAdj
                                                                     : Pos::kNoun);
}

std::map<std::string, GradedSenses> parse_sense_key(std::string_view text, std::string_view name) {
  std::map<std::string, GradedSenses> key;
  for (std::uint64_t number = 1; const std::string_view line : filled_lines(text)) {
    const auto words = split_words(line.substr(0, line.find("!!")));
    GradedSenses senses;
    for (std::size_t i = 2; i < words.size(); ++i) {
      const std::size_t slash = words[i].find('/');
      const auto weight =
          slash == std::string_view::npos ? 1.0 : parse_number<double>(words[i].substr(slash + 1));
      if (!weight || !(*weight >= 0))
        throw error_at(name, number, "expected a number after the slash of a sense");
      // SemEval-2013's key repeats some senses in a line, and its scorers take the last weight.
      senses[std::string(words[i].substr(0, slash))] = *weight;
    }
    double best = 0;
    for (const auto& [sense, weight] : senses) best = std::max(best, weight);
    for (auto& [sense, weight] : senses) weight /= best;
    if (best > 0) key[std::string(words[1])] = std::move(senses);
    ++number;
  }
  return key;
}

const std::vector<std::string>& sense_set_formats() {
  static const std::vector<std::string> formats = {"semeval2013", "senseval3", "coarsewsd", "dwug"};
  return formats;
}

GoldUses read_sense_set(const fs::path& path, std::string_view format) {
  constexpr std::array kReaders = {read_semeval2013, read_senseval3, read_coarsewsd, read_dwug};
  GoldUses uses = kReaders.at(std::ranges::find(sense_set_formats(), format) -
                              sense_set_formats().begin())(path);
  if (uses.empty())
    throw Error("{}: it has no uses in the format {}; give the whole set, and its right format",
                path.string(), format);
  return uses;
}

}  // namespace pds
