#include "corpus/search/search.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/text.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

/// A stored corpus of one file.
class Searched {
 public:
  explicit Searched(std::string_view text, const CorpusSettings& settings = {.min_count = 2},
                    const std::string& name = "in.txt") {
    const std::vector files = {dir_.write(name, text)};
    save_corpus(prepare_corpus(files, settings), dir_ / "corpus");
    corpus_.emplace(Container(dir_ / "corpus", kCorpusFile), Runtime());
  }
  const StoredCorpus& corpus() const { return *corpus_; }

  /// The matches as they were written.
  std::string operator()(std::string_view pattern, Pos pos = Pos::kNone) const {
    const Search search(CorpusPart(*corpus_), pattern, {}, pos);
    std::vector<std::string> found;
    for (const Span span : search.first())
      found.push_back(corpus_->quote(span.start, span.length, 0).text.inside);
    EXPECT_EQ(search.count(), found.size()) << pattern;
    return fmt::format("{}", fmt::join(found, "|"));
  }
  std::string error(std::string_view pattern) const {
    return error_of([&] { (*this)(pattern); });
  }

 private:
  TempDir dir_;
  std::optional<StoredCorpus> corpus_;
};

TEST(PlainPatterns, MatchInAnyInflectionCaseAndTag) {
  const Searched find(
      "Human security needs development. The Development Bank lends. Developments were slow.\n\n"
      "Terror and terrorists went to Mexico. They increase the increases. We don't go. "
      "She didn’t. We do not stay. COVID-19 broke the cease-fire, and the cease fire. Men and "
      "women want freedom or liberty. Adam met Mr. Adams * twice | once [ there. Human. Security.");
  EXPECT_EQ(find("human security"), "Human security");
  EXPECT_EQ(find("development"), "development|Development|Developments");
  EXPECT_EQ(find("terror*"), "Terror|terrorists");
  EXPECT_EQ(find("GO"), "went|go");
  EXPECT_EQ(find("mexico"), "Mexico");
  EXPECT_EQ(find("increase/verb"), "increase");
  EXPECT_EQ(find("the increase", Pos::kNoun), "the increases");
  EXPECT_EQ(find("the increase", Pos::kVerb), "");
  EXPECT_EQ(find("don't"), "don't|didn’t");
  EXPECT_EQ(find("covid-19"), "COVID-19");
  EXPECT_EQ(find("cease-*"), "cease-fire");
  EXPECT_EQ(find("cease fire"), "cease-fire|cease fire");
  EXPECT_EQ(find("cease_fire"), "cease-fire|cease fire");
  EXPECT_EQ(find("man and woman"), "Men and women");
  EXPECT_EQ(find("freedom|liberty"), "freedom|liberty");
  EXPECT_EQ(find("want freedom | or liberty"), "want freedom|or liberty");
  EXPECT_EQ(find("freedom * liberty"), "freedom or liberty");
  EXPECT_EQ(find("adam"), "Adam");
  for (const std::string_view mark : {"*", "|", "["}) EXPECT_EQ(find(mark), mark);
  EXPECT_EQ(find("unicorn"), "");
}

TEST(PlainPatterns, TakeAWordThatIsTwoTokensAsItWasWritten) {
  const Searched find(
      "# text = Er ging zum Haus.\n1\tEr\ter\tPRON\t_\t_\t_\t_\t_\t_\n"
      "2\tging\tgehen\tVERB\t_\t_\t_\t_\t_\t_\n3-4\tzum\t_\t_\t_\t_\t_\t_\t_\t_\n"
      "3\tzu\tzu\tADP\t_\t_\t_\t_\t_\t_\n4\tdem\tder\tDET\t_\t_\t_\t_\t_\t_\n"
      "5\tHaus\tHaus\tNOUN\t_\t_\t_\t_\t_\t_\n6\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_\n\n",
      {.min_count = 1}, "in.conllu");
  EXPECT_EQ(find("zum"), "zum");
  EXPECT_EQ(find("gehen zum haus"), "ging zum Haus");
  EXPECT_EQ(find("zu der Haus"), "zum Haus");
  EXPECT_EQ(find(R"([pos="DET"])"), "zum");
}

TEST(PlainPatterns, FindWordsThatALineEndBroke) {
  const Searched find("The informa-\ntion is well-\nknown. That information is old.");
  EXPECT_EQ(find(R"([word="information"])"), "informa- tion|information");
  EXPECT_EQ(find("well-known"), "well- known");
  EXPECT_EQ(find.corpus().sources().sentence(0).text, "The informa- tion is well- known.");
}

TEST(Cql, HasTheUsualCore) {
  const Searched find(
      "The Security Council met. We secured a very very old council in Mexico. "
      "Security of the council is \"good\".");
  EXPECT_EQ(find(R"([lemma="secur.*" & pos!="VERB"] []{0,2} [word="council"%c])"),
            "Security Council|Security of the council");
  EXPECT_EQ(find(R"([word="council"])"), "council|council");
  EXPECT_EQ(find(R"([word="ouncil"])"), "");
  EXPECT_EQ(find(R"([word="secur.*"%c]/VERB)"), "secured");
  EXPECT_EQ(find(R"([pos="ADV"]+ [pos="ADJ"])"), "very very old");
  EXPECT_EQ(find(R"([lemma="Mexico"])"), "Mexico");
  EXPECT_EQ(find(R"(([word="The"] | [word="of"] "the") [!(pos="VERB" | pos="ADP")])"),
            "The Security|of the council");
  EXPECT_EQ(find(R"([word="\""] [] [word='"'])"), "\"good\"");
  EXPECT_EQ(find(R"([word="met"] []*)"), "met.");
}

TEST(Cql, ErrorsPointAtThePlace) {
  const Searched find("Une fête.");
  EXPECT_EQ(find.error(R"([word="fête" & tag="N"])"),
            "the pattern is wrong: word, lemma or pos is expected here\n"
            "  [word=\"fête\" & tag=\"N\"]\n"
            "                 ^");
  const std::pair<std::string_view, std::string_view> faults[] = {
      {R"([word="a(b"])", "missing )"},     {R"([word="a])", "never closed"},
      {R"([word=a])", "straight quotes"},   {R"([pos="NN"])", "the tags are ADJ, ADP"},
      {R"([word="a")", "] is expected"},    {R"([] peace)", "a token such as"},
      {R"([]{2,1})", "the least number"},   {R"([]? []*)", "optional"},
      {R"([]{65})", "more than 64 tokens"}, {R"((([]{60}){60}){60})", "more than 64 tokens"},
      {"war| peace", "a word is expected"}, {" ", "a word is expected"}};
  for (const auto& [pattern, problem] : faults)
    EXPECT_THAT(find.error(pattern), testing::HasSubstr(problem)) << pattern;
  EXPECT_THAT(find.error(std::string(1001, 'a')), testing::HasSubstr("1000 bytes"));
}

TEST(Cql, RefusesWorkWithoutEnd) {
  std::string words;
  for (int word = 0; word < 9000; ++word) words += "a ";
  const Searched find(words + "b", {.format = InputFormat::kTokens, .min_count = 1});
  EXPECT_THAT(find.error(R"([]* [word="b"])"), testing::HasSubstr("too much work"));
  EXPECT_EQ(find(R"([]{0,2} [word="b"])"), "a a b");
}

/// A pattern as text, and as a function from where it starts in a sentence to where it may end.
struct DrawnPattern {
  using Sentence = std::vector<std::string>;
  using Ends = std::set<std::size_t>;
  std::string text;
  std::function<Ends(const Sentence&, const Ends&)> ends;
};

/// Words w0 to w999, of which the first are common.
std::string draw_word(Random& random) {
  return fmt::format(
      "w{}", random.below(1 + random.below(1 + random.below(random.below(3) == 0 ? 1000 : 12))));
}

DrawnPattern draw_pattern(Random& random, int depth) {
  using Ends = DrawnPattern::Ends;
  using Sentence = DrawnPattern::Sentence;
  const std::uint64_t kind = depth == 0 ? 0 : random.below(6);
  if (kind == 0) {
    const std::string word = draw_word(random);
    const std::uint64_t test = random.below(6);
    const std::string texts[] = {"[]", "[word!=\"" + word + "\"]", "[lemma=\"" + word + ".*\"]"};
    return {test < 3 ? texts[test] : "[word=\"" + word + "\"]",
            [=](const Sentence& words, const Ends& starts) {
              Ends ends;
              for (const std::size_t at : starts) {
                if (at < words.size() &&
                    (test == 0 || (test == 2 ? words[at].starts_with(word)
                                             : (words[at] == word) != (test == 1))))
                  ends.insert(at + 1);
              }
              return ends;
            }};
  }
  const DrawnPattern a = draw_pattern(random, depth - 1);
  if (kind == 1) {
    const std::size_t least = random.below(3);
    const std::size_t most = random.below(4) == 0 ? 99 : least + 1;
    return {fmt::format("({}){{{},{}}}", a.text, least, most == 99 ? "" : std::to_string(most)),
            [=](const Sentence& words, Ends reached) {
              Ends ends;
              for (std::size_t times = 0;
                   times <= std::min(most, words.size() + 2) && !reached.empty(); ++times) {
                if (times >= least) ends.insert(reached.begin(), reached.end());
                reached = a.ends(words, reached);
              }
              return ends;
            }};
  }
  const DrawnPattern b = draw_pattern(random, depth - 1);
  return {fmt::format("({} {} {})", a.text, kind == 2 ? "|" : "", b.text),
          [=](const Sentence& words, const Ends& starts) {
            if (kind != 2) return b.ends(words, a.ends(words, starts));
            Ends ends = a.ends(words, starts);
            ends.merge(b.ends(words, starts));
            return ends;
          }};
}

TEST(Search, FindsWhatAPlainScanFindsOnAnyNumberOfThreads) {
  // Few distinct sentences, so that the plain scan is quick, but more pages than one task has.
  Random random(5);
  std::vector<DrawnPattern::Sentence> distinct(250);
  for (auto& sentence : distinct) {
    sentence.resize(1 + random.below(12));
    std::ranges::generate(sentence, [&] { return draw_word(random); });
  }
  std::vector<std::size_t> order(9000);
  std::string text = "text\tpart\n";
  for (std::size_t number = 0; number < order.size(); ++number) {
    order[number] = number % 40 == 0 ? random.below(distinct.size()) : random.below(20);
    text += fmt::format("{}\t{}\n", fmt::join(distinct[order[number]], " "), number / 700 % 3);
  }
  const Searched searched(text, {.min_count = 20, .tagging = false}, "in.tsv");
  const std::vector<Condition> conditions = parse_conditions(std::vector<std::string>{"part!=1"});
  int with_matches = 0;
  for (int trial = 0; trial < 80; ++trial) {
    const DrawnPattern pattern = draw_pattern(random, trial % 4);
    if (pattern.ends({}, {0}).contains(0)) continue;
    std::vector<std::vector<Span>> in_sentence(distinct.size());
    for (std::size_t i = 0; i < distinct.size(); ++i) {
      for (Position at = 0, covered = 0; at < distinct[i].size(); ++at) {
        const auto ends = pattern.ends(distinct[i], {at});
        if (ends.empty() || *ends.rbegin() <= covered) continue;
        covered = *ends.rbegin();
        in_sentence[i].push_back({at, covered - at});
      }
    }
    const bool is_whole = trial % 3 != 0;
    std::vector<Span> expected;
    for (Position number = 0, start = 1; number < order.size(); ++number) {
      for (const Span span : in_sentence[order[number]]) {
        if (is_whole || number / 700 % 3 != 1)
          expected.push_back({start + span.start, span.length});
      }
      start += distinct[order[number]].size() + 2;
    }
    with_matches += expected.empty() ? 0 : 1;
    SCOPED_TRACE(pattern.text);
    const CorpusPart part(searched.corpus(), std::span(conditions).first(is_whole ? 0 : 1));
    const Search search(part, pattern.text, {.threads = 3});
    ASSERT_TRUE(std::ranges::equal(search.first(), expected));
    ASSERT_EQ(search.count(), expected.size());
    const Search::Sample sample = search.sample(7, trial);
    ASSERT_EQ(sample.total, expected.size());
    ASSERT_EQ(sample.spans, Search(part, pattern.text, {}).sample(7, trial).spans);
    ASSERT_TRUE(std::ranges::includes(expected, sample.spans));
    expected.resize(std::min<std::size_t>(expected.size(), 7));
    ASSERT_EQ(sample.spans.size(), expected.size());
    ASSERT_TRUE(std::ranges::equal(search.first(7), expected));
  }
  EXPECT_GT(with_matches, 40);
}

TEST(CorpusPart, CountsTheTokensOfItsDocuments) {
  const Searched searched("text\tyear\nOne two. Three.\t1\nFour\t2\nFive six\t3\n", {}, "in.tsv");
  EXPECT_EQ(CorpusPart(searched.corpus()).tokens(), 8);
  const CorpusPart part(searched.corpus(), std::vector<bool>{true, false, true});
  EXPECT_EQ(part.tokens(), 7);
  EXPECT_EQ(part.ranges().size(), 2);
  EXPECT_THAT(searched.corpus().document_starts(), testing::ElementsAre(0, 9, 12, 16));
}

}  // namespace
}  // namespace pds::test
