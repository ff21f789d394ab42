#include "corpus/search/search.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/readers/passage.hpp"
#include "corpus/search/automaton.hpp"

namespace pds {
namespace {

constexpr Position kPage = TokenPages::kPageTokens;
/// A task has the sentences that start in so many pages.
constexpr std::size_t kPagesInScan = 32;
/// The automaton may test a token of a task so often on average. Only an endless repetition in
/// sentences of many hundred words comes near that.
constexpr std::uint64_t kMostStepsForAToken = 500;

/// How many pages apart two of so many tokens in a row may lie.
std::size_t pages_spanned(std::size_t tokens) {
  return std::min(tokens, kMaxSentenceTokens + 2) / kPage + 1;
}

Automaton compile(std::string_view typed, const StoredCorpus& corpus, const Runtime& runtime,
                  Pos pos) {
  if (typed.size() > kMostPatternBytes)
    throw UsageError("a pattern may have {} bytes at most; shorten it", kMostPatternBytes);
  if (!is_utf8(typed) || typed.find('\0') != std::string_view::npos)
    throw UsageError("the query is not valid UTF-8");
  std::string text = to_nfc(typed);
  // As "word/TAG" does, so that a word's token is a pattern whatever the word.
  if (const auto [bare, tag] = split_token(text); is_cql(text) && tag != Pos::kNone) {
    text.resize(bare.size());
    pos = tag;
  }
  const TokenTests tests(corpus, runtime);
  return {is_cql(text) ? parse_cql(text, tests) : parse_plain_pattern(text, tests), tests.lexicon(),
          pos == Pos::kNone ? std::nullopt : std::optional(tests.tagged(pos))};
}

}  // namespace

/// Finds the rarest token that every match needs, in the pages that the index gives, and runs the
/// automaton only around it.
class Search::Scanner {
 public:
  Scanner(CorpusPart searched, std::string_view pattern, const Runtime& given, Pos pos)
      : part(std::move(searched)),
        runtime(given),
        tokens(part.corpus().tokens()),
        automaton(compile(pattern, part.corpus(), runtime, pos)),
        finder_(tokens, anchor().tokens),
        pages_(likely_pages()) {}

  const Automaton::Needed& anchor() const { return automaton.needed().front(); }
  std::size_t tasks() const { return (tokens.pages() + kPagesInScan - 1) / kPagesInScan; }

  /// What one thread works in.
  struct Space {
    std::vector<Span> matches;
    std::vector<Position> anchors;
    std::vector<TokenId> text;
    std::uint64_t steps = 0;
  };

  /// The matches of a task, until the next call with this space.
  std::span<const Span> scan(std::size_t task, Space& space) const {
    space.matches.clear();
    space.steps = 0;
    bool may_match = false;
    for (std::size_t page = task * kPagesInScan;
         page < (task + 1) * kPagesInScan + pages_spanned(SIZE_MAX); ++page)
      may_match |= page < tokens.pages() && pages_.has(page);
    if (!may_match) return {};
    const Position begin = start_of_task(task);
    const Position end = start_of_task(task + 1);
    const std::span<const CorpusPart::Range> ranges = part.ranges();
    for (auto range = std::ranges::upper_bound(ranges, begin, {}, &CorpusPart::Range::end);
         range != ranges.end() && range->begin < end; ++range) {
      scan_sentences(std::max(begin, range->begin), std::min(end, range->end), space);
    }
    return space.matches;
  }

  const CorpusPart part;
  const Runtime runtime;
  const TokenPages& tokens;
  const Automaton automaton;

 private:
  /// Those of the anchor, with the other needed tokens in them or near them.
  IdSet likely_pages() const {
    IdSet pages(tokens.pages());
    pages.invert();
    for (const Automaton::Needed& needed : automaton.needed()) {
      // A token that is in nearly every page tells nothing.
      if (needed.occurrences > 4 * tokens.pages()) break;
      const IdSet own = tokens.pages_with(needed.tokens);
      IdSet near = own;
      if (&needed != &anchor()) {
        own.for_each([&, reach = pages_spanned(automaton.longest())](std::size_t page) {
          const std::size_t end = std::min(page + reach + 1, tokens.pages());
          for (page -= std::min(page, reach); page < end; ++page) near.add(page);
        });
      }
      pages &= near;
    }
    return pages;
  }

  Position start_of_task(std::size_t task) const {
    auto at =
        static_cast<Position>(std::min<std::uint64_t>(task * kPagesInScan * kPage, tokens.size()));
    while (at < tokens.size() && tokens.token(at) != kSentenceStart) ++at;
    return at;
  }

  void scan_sentences(Position begin, Position end, Space& space) const {
    // Where the anchor is common, finding it first saves nothing.
    constexpr std::uint64_t kTokensForAnAnchor = 16;
    if (automaton.longest() > 1 && anchor().occurrences * kTokensForAnAnchor > tokens.size())
      return match_from(begin, end, end, space);
    space.anchors.clear();
    for (Position at = begin; at < end;) {
      const auto stop = static_cast<Position>(
          std::min<std::uint64_t>(end, std::uint64_t{at} - at % kPage + kPage));
      if (pages_.has(at / kPage)) finder_.find(at, stop, space.anchors);
      at = stop;
    }
    if (automaton.longest() == 1) {
      for (const Position at : space.anchors) space.matches.push_back({at});
      return;
    }
    Position tried = begin;
    for (const Position at : space.anchors) {
      Position first = at;
      while (first > tried && at - first + 1 < automaton.longest() &&
             tokens.token(first - 1) != kSentenceStart) {
        --first;
      }
      Position last = at;
      while (last - at < automaton.longest() && tokens.token(last) != kSentenceEnd) ++last;
      tried = at + 1;
      match_from(first, tried, last, space);
    }
  }

  /// Adds the matches that start in [first, end). None reaches `limit`.
  void match_from(Position first, Position end, Position limit, Space& space) const {
    if (space.text.size() <= limit - first) space.text.resize(limit - first + 1);
    tokens.read(first, limit, space.text.data());
    space.text[limit - first] = kSentenceEnd;
    Position covered =
        space.matches.empty() ? 0 : space.matches.back().start + space.matches.back().length;
    const TokenId* const text = space.text.data();
    std::uint64_t steps = space.steps;
    for (Position at = first; at < end; ++at) {
      if (!automaton.may_start(text[at - first])) continue;
      const std::uint32_t length = automaton.match(&text[at - first], steps);
      if (steps > kMostStepsForAToken * kPagesInScan * kPage) {
        throw UsageError(
            "this pattern takes too much work in the long sentences of this corpus; give its "
            "repetitions a limit, as in []{{0,10}}");
      }
      if (length == 0 || at + length <= covered) continue;
      space.matches.push_back({at, length});
      covered = at + length;
    }
    space.steps = steps;
  }

  const TokenPages::Finder finder_;
  const IdSet pages_;
};

Search::Search(CorpusPart part, std::string_view pattern, const Runtime& runtime, Pos pos)
    : scanner_(std::make_shared<const Scanner>(std::move(part), pattern, runtime, pos)) {}

const CorpusPart& Search::part() const {
  return scanner_->part;
}

std::vector<LemmaId> Search::lemmas() const {
  if (scanner_->automaton.longest() != 1) return {};
  std::map<LemmaId, std::uint64_t> counts;
  scanner_->anchor().tokens.for_each([&](TokenId id) {
    const Lexicon::Token& token = scanner_->tokens.lexicon().tokens()[id];
    if (token.count > 0) counts[token.lemma] += token.count;
  });
  std::vector<std::pair<LemmaId, std::uint64_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<LemmaId, std::uint64_t>::second);
  std::vector<LemmaId> lemmas;
  lemmas.reserve(ranked.size());
  for (const auto& [lemma, count] : ranked) lemmas.push_back(lemma);
  return lemmas;
}

void Search::visit(const std::function<void(std::span<const Span>, int)>& visit) const {
  const Scanner& scanner = *scanner_;
  std::vector<Scanner::Space> spaces(scanner.runtime.threads);
  Progress progress(scanner.runtime, "searching the text", scanner.tasks());
  constexpr std::size_t kTasksAtOnce = 8;
  parallel_blocks(scanner.tasks(), kTasksAtOnce, scanner.runtime.threads,
                  [&](std::size_t begin, std::size_t end, int worker) {
                    // Its own while it works, so that threads do not write to one cache line.
                    Scanner::Space space = std::move(spaces[worker]);
                    for (std::size_t task = begin; task < end; ++task) {
                      if (const auto run = scanner.scan(task, space); !run.empty())
                        visit(run, worker);
                    }
                    spaces[worker] = std::move(space);
                    progress.advance(end - begin);
                  });
}

std::uint64_t Search::count() const {
  if (scanner_->automaton.longest() == 1 && part().is_whole())
    return scanner_->anchor().occurrences;
  std::vector<std::uint64_t> counts(scanner_->runtime.threads);
  visit([&](std::span<const Span> run, int worker) { counts[worker] += run.size(); });
  return std::reduce(counts.begin(), counts.end());
}

BigVector<Span> Search::first(std::size_t most) const {
  constexpr std::size_t kMostTasksInWave = 128;
  const Scanner& scanner = *scanner_;
  BigVector<Span> found;
  std::vector<Scanner::Space> spaces(scanner.runtime.threads);
  Progress progress(scanner.runtime, "searching the text", scanner.tasks());
  // In growing waves, so that little is searched beyond what is wanted.
  for (std::size_t done = 0; done < scanner.tasks() && found.size() < most;) {
    std::vector<std::vector<Span>> wave(
        std::min({done + 1, kMostTasksInWave, scanner.tasks() - done}));
    parallel_for(wave.size(), scanner.runtime.threads, [&](std::size_t task, int worker) {
      Scanner::Space space = std::move(spaces[worker]);
      const auto run = scanner.scan(done + task, space);
      wave[task].assign(run.begin(), run.end());
      spaces[worker] = std::move(space);
    });
    for (const std::vector<Span>& run : wave) found.insert(found.end(), run.begin(), run.end());
    done += wave.size();
    progress.advance(found.size() < most ? wave.size() : wave.size() + scanner.tasks() - done);
  }
  found.resize(std::min(found.size(), most));
  return found;
}

Search::Sample Search::sample(std::size_t most, std::uint64_t seed) const {
  // Each match draws a lot by its place, and the lowest lots win.
  using Lot = std::pair<std::uint64_t, Span>;
  struct alignas(64) Drawn {
    std::vector<Lot> lots;
    std::uint64_t highest = UINT64_MAX;
    std::uint64_t total = 0;
  };
  const auto keep_lowest = [most](Drawn& drawn) {
    if (drawn.lots.size() <= most) return;
    std::ranges::nth_element(drawn.lots, drawn.lots.begin() + static_cast<std::ptrdiff_t>(most));
    drawn.highest = drawn.lots[most].first;
    drawn.lots.resize(most);
  };
  const std::uint64_t salt = mix_bits(seed);
  std::vector<Drawn> by_worker(scanner_->runtime.threads);
  visit([&](std::span<const Span> run, int worker) {
    Drawn& drawn = by_worker[worker];
    drawn.total += run.size();
    for (const Span span : run) {
      const std::uint64_t lot = mix_bits(salt + span.start);
      if (lot <= drawn.highest) drawn.lots.emplace_back(lot, span);
    }
    if (drawn.lots.size() / 2 > most) keep_lowest(drawn);
  });
  Drawn all;
  for (const Drawn& drawn : by_worker) {
    all.lots.insert(all.lots.end(), drawn.lots.begin(), drawn.lots.end());
    all.total += drawn.total;
  }
  keep_lowest(all);
  Sample sample{.total = all.total};
  for (const Lot& lot : all.lots) sample.spans.push_back(lot.second);
  std::ranges::sort(sample.spans);
  return sample;
}

}  // namespace pds
