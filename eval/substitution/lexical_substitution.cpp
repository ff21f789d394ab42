#include "eval/substitution/lexical_substitution.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "eval/pairs/pair_layout.hpp"

namespace pds {
namespace {

using Votes = std::map<std::string, int>;
using Pools = std::map<std::string, std::set<std::string>>;

/// "bar.n.v" is an instance filed under bar.n that turned out to be a verb: it shares the
/// candidates of bar.n.
std::string pool_of(std::string_view id) {
  const std::string_view item = id.substr(0, id.rfind(' '));
  return std::string(item.substr(0, item.find('.', item.find('.') + 1)));
}

std::string instance_id(std::string_view item, std::string_view number) {
  return fmt::format("{} {}", trim(item), trim(number));
}

/// The one-word substitutes of "intelligent 3;most able 1;".
Votes parse_votes(std::string_view list, const LineReader& reader) {
  Votes votes;
  for (const std::string_view entry : split(list, ';')) {
    const auto words = split_words(entry);
    if (words.empty()) continue;
    const auto count = parse_number<std::uint16_t>(words.back());
    if (!count || *count == 0) {
      throw reader.error(fmt::format("'{}' is not a substitute and its count", trim(entry)));
    }
    if (words.size() != 2 || words[0].find('-') != std::string_view::npos) continue;
    votes[to_lower(words[0])] += *count;
  }
  return votes;
}

/// The votes by instance id. The substitutes also go into `pools`.
std::map<std::string, Votes> read_gold(const std::filesystem::path& path,
                                       const std::string& encoding, Pools& pools) {
  std::map<std::string, Votes> gold;
  LineReader reader(path, encoding);
  for (std::string_view line; reader.next(line);) {
    if (trim(line).empty()) continue;
    const std::size_t colons = line.find("::");
    // A lemma may have spaces, as CoInCo's "fourth quarter.J" does.
    const std::string_view key = trim(line.substr(0, colons));
    const std::size_t blank = key.find_last_of(" \t");
    if (colons == std::string_view::npos || blank == std::string_view::npos) {
      throw reader.error("expected a line such as 'bright.a 5 :: intelligent 3;clever 2;'");
    }
    const auto [entry, is_new] = gold.emplace(instance_id(key.substr(0, blank), key.substr(blank)),
                                              parse_votes(line.substr(colons + 2), reader));
    if (!is_new) throw reader.error(fmt::format("'{}' is there twice; keep one", entry->first));
    for (const auto& vote : entry->second) pools[pool_of(entry->first)].insert(vote.first);
  }
  return gold;
}

SubstitutionInstance parse_sentence(std::string_view line, const LineReader& reader) {
  const auto fields = split(trim(line), '\t');
  if (fields.size() != 4) {
    throw reader.error("expected lemma.pos, number, token index and sentence, separated by tabs");
  }
  const auto item = split(trim(fields[0]), '.');
  const auto pos = parse_pos_cell(item.back());
  if (item.size() < 2 || !pos) {
    throw reader.error(fmt::format("'{}' does not end in .n, .v, .a or .r", fields[0]));
  }
  const auto tokens = split_words(fields[3]);
  const auto index = parse_number<std::size_t>(trim(fields[2]));
  if (!index || *index >= tokens.size()) {
    throw reader.error(
        fmt::format("the token index '{}' is not from 0 to {}", fields[2], tokens.size() - 1));
  }
  return {.id = instance_id(fields[0], fields[1]),
          .word = {{tokens.begin(), tokens.end()}, *index, to_lower(item.front()), *pos}};
}

/// The sum, over the places that have votes, of the mean votes up to that place.
double summed_precision(std::span<const int> ranked_votes) {
  double votes = 0;
  double sum = 0;
  for (std::size_t i = 0; i < ranked_votes.size(); ++i) {
    votes += ranked_votes[i];
    if (ranked_votes[i] > 0) sum += votes / static_cast<double>(i + 1);
  }
  return sum;
}

}  // namespace

SubstitutionSet read_substitution_set(const SubstitutionFiles& files) {
  Pools pools;
  std::map<std::string, Votes> gold = read_gold(files.gold, files.encoding, pools);
  for (const auto& path : files.pool) read_gold(path, files.encoding, pools);

  SubstitutionSet set;
  std::set<std::string> seen;
  LineReader reader(files.sentences, files.encoding);
  for (std::string_view line; reader.next(line);) {
    if (trim(line).empty()) continue;
    SubstitutionInstance instance = parse_sentence(line, reader);
    if (!seen.insert(instance.id).second) {
      throw reader.error(fmt::format("'{}' is there twice; keep one", instance.id));
    }
    auto entry = gold.extract(instance.id);
    if (entry.empty() || entry.mapped().empty()) {
      ++set.left_out;
      continue;
    }
    for (const std::string& candidate : pools[pool_of(instance.id)]) {
      instance.candidates.push_back(candidate);
      instance.votes.push_back(entry.mapped()[candidate]);
    }
    set.instances.push_back(std::move(instance));
  }
  if (!gold.empty() && !files.shared_gold) {
    throw Error("{}: no sentence for '{}' of {}; give the two files of one set, or set shared_gold",
                reader.name(), gold.begin()->first, files.gold.string());
  }
  if (set.instances.empty()) {
    throw Error("{}: no instance has a substitute of one word", files.gold.string());
  }
  return set;
}

double generalized_average_precision(std::span<const int> votes,
                                     std::span<const std::optional<double>> scores) {
  std::vector<std::size_t> order(votes.size());
  std::iota(order.begin(), order.end(), 0);
  // An empty optional is less than any score.
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return scores[a] > scores[b]; });
  std::vector<int> ranked;
  for (const std::size_t candidate : order) ranked.push_back(votes[candidate]);
  std::vector<int> ideal = ranked;
  std::sort(ideal.rbegin(), ideal.rend());
  return summed_precision(ranked) / summed_precision(ideal);
}

}  // namespace pds
