#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "tests/support/support.hpp"
#include "thesaurus/thesaurus.hpp"

// A seeded corpus with known senses and changes. Each sentence keeps to one topic, and "bank" has
// two of them. In the later documents "violin" and "tractor" change places, and "piano" only
// becomes commoner.
namespace pds::test::planted {

struct Topic {
  std::vector<std::string> nouns;
  std::vector<std::string> verbs;

  bool has(std::string_view noun) const { return std::ranges::count(nouns, noun) > 0; }
  /// Whether the line's sentence is of this topic.
  bool has(const ConcordanceLine& line) const {
    return std::ranges::any_of(verbs, [&](const std::string& verb) {
      return (line.left + line.right).find(verb) != std::string::npos;
    });
  }
};

inline const Topic kRiver{{"river", "stream", "boat", "willow", "meadow", "bridge", "bank"},
                          {"crossed", "flooded", "reached"}};
inline const Topic kMoney{
    {"loan", "deposit", "lender", "investor", "budget", "stock market", "bank"},
    {"increased", "financed", "abandoned"}};
inline const Topic kMusic{{"violin", "piano", "guitar", "singer", "melody", "orchestra", "concert"},
                          {"played", "accompanied", "inspired"}};
inline const Topic kFarm{{"tractor", "farmer", "barn", "wagon", "horse", "orchard", "fence"},
                         {"pulled", "damaged", "carried"}};

inline std::string sentence(Random& random, bool is_late) {
  const Topic& topic = *std::array{&kRiver, &kMoney, &kMusic, &kFarm}[random.below(4)];
  std::vector<std::string> nouns = topic.nouns;
  if (is_late && &topic == &kMusic) nouns.insert(nouns.end(), 3, "piano");
  if (is_late && &topic == &kMusic) nouns[0] = "tractor";
  if (is_late && &topic == &kFarm) nouns[0] = "violin";
  for (std::size_t i = 0; i < 3; ++i)
    std::swap(nouns[i], nouns[i + random.below(nouns.size() - i)]);
  constexpr const char* kFrames[] = {"The {1} {0} the {2} near the {3}.\n",
                                     "Then the {1} {0} this {2} with the {3}.\n",
                                     "Every {1} {0} the {2}, but not that {3}.\n"};
  const std::string& verb = topic.verbs[random.below(topic.verbs.size())];
  return fmt::format(fmt::runtime(kFrames[random.below(3)]), verb, nouns[0], nouns[1], nouns[2]);
}

/// Writes text/old/1901.txt to text/new/1948.txt. The later half starts in 1925.
inline void write(const TempDir& dir) {
  Random random(1);
  for (int year = 1901; year <= 1948; ++year) {
    std::string text;
    for (int i = 0; i < 30; ++i) text += sentence(random, year >= 1925);
    const std::string folder = year >= 1925 ? "text/new" : "text/old";
    std::filesystem::create_directories(dir / folder);
    dir.write(fmt::format("{}/{}.txt", folder, year), text);
  }
}

/// The thesaurus of those.
inline std::filesystem::path build(const TempDir& dir, BuildOptions options = {.method = "pds"},
                                   int threads = 1) {
  write(dir);
  options.corpus = {.min_count = 5, .path_pattern = "{half}/{year}.txt"};
  options.terms = dir.write("terms.txt", "stock market\n").string();
  build_thesaurus({(dir / "text").string()}, dir / "thesaurus", options, {.threads = threads});
  return dir / "thesaurus";
}

}  // namespace pds::test::planted
