// A thesaurus with a pretrained model, in a program that can run the model and in one that cannot.

#include <algorithm>
#include <array>
#include <set>

#include "similarity/plug_ins.hpp"
#include "tests/thesaurus/planted.hpp"

namespace pds::test {
namespace {

/// Knows the four planted topics. A slot's vector counts each topic's nouns in its text, and a word
/// fits the slots that are like its own.
class TopicEncoder final : public Encoder {
 public:
  std::size_t dimensions() const override { return topics_.size(); }

  std::vector<float> encode(std::span<const MarkedText> texts, int /*threads*/) const override {
    std::vector<float> vectors;
    for (const MarkedText& one : texts) {
      for (std::size_t slot = 0; slot < one.slots.size(); ++slot) {
        for (const planted::Topic& topic : topics_) {
          vectors.push_back(
              static_cast<float>(std::ranges::count_if(topic.nouns, [&](const auto& noun) {
                return one.text.find(noun) != std::string::npos;
              })));
        }
      }
    }
    return vectors;
  }

  UseVectors encode_uses(std::span<const MarkedText> texts, int threads) const override {
    return {encode(texts, threads), true};
  }

  std::vector<WordOutputs> outputs(std::span<const WrittenForm> /*forms*/,
                                   std::span<const float> means) const override {
    std::vector<WordOutputs> words;
    for (; !means.empty(); means = means.subspan(dimensions())) {
      words.push_back({{means.data(), means.data() + dimensions()}});
      words.back().rows.push_back(0);
    }
    return words;
  }

 private:
  std::array<planted::Topic, 4> topics_{planted::kRiver, planted::kMoney, planted::kMusic,
                                        planted::kFarm};
};

/// Takes the place of the Python package while it lasts.
class TopicPlugIns final : public PlugIns {
 public:
  TopicPlugIns() { install_plug_ins(this); }
  ~TopicPlugIns() override { install_plug_ins(nullptr); }

  std::string revision(const std::string& /*model*/) const override { return "1"; }
  std::unique_ptr<Encoder> encoder(const MaskedModel& /*model*/) const override {
    return std::make_unique<TopicEncoder>();
  }
  std::string fit_map(const std::string& /*model*/, const std::filesystem::path& /*semcor*/,
                      int /*threads*/) const override {
    throw Error("it fits no maps");
  }
  Weigh fit(const UserFunction& /*function*/, const Corpus& /*corpus*/) const override {
    throw Error("it runs no functions");
  }
  void score(const UserFunction& /*function*/, const Corpus& /*corpus*/,
             const TargetSet& /*targets*/, std::span<float> /*scores*/) const override {
    throw Error("it runs no functions");
  }
};

constexpr std::string_view kAtTheRiver = "The [boat] crossed the stream near the willow.";
const CompareOptions kOldAndNew{.a = {"old"}, .b = {"new"}};

void expect_planted_answers(const Thesaurus& thesaurus) {
  const std::vector<Sense> senses = thesaurus.senses("bank").senses;
  ASSERT_EQ(senses.size(), 2);
  EXPECT_NE(planted::kRiver.has(senses[0].examples.at(0)),
            planted::kRiver.has(senses[1].examples.at(0)));
  const std::vector<Change> changes = thesaurus.compare(kOldAndNew);
  EXPECT_EQ((std::set{changes.at(0).word.lemma, changes.at(1).word.lemma}),
            (std::set<std::string>{"violin", "tractor"}));
  EXPECT_EQ(changes.at(0).measure, "meaning");
  EXPECT_LT(thesaurus.compare_word("violin", kOldAndNew).parts.at(1).change.value().q, 0.01);
  EXPECT_TRUE(planted::kRiver.has(thesaurus.substitute(kAtTheRiver).entries.at(0).word.lemma));
}

TEST(OutsideModel, AnswersOrSaysThatPythonIsNeeded) {
  for (BuildOptions options :
       {BuildOptions{.set = {"cbow.weight=0"}, .model = "some/model"},
        BuildOptions{.set = {"model=pretrained", "name=some/model", "cbow.weight=0"}},
        BuildOptions{.method = "pds", .model = "some/model"},
        BuildOptions{.method = "pretrained", .model = "some/model"}}) {
    SCOPED_TRACE(options.method);
    options.pos = {"NOUN"};
    const TempDir dir;
    {
      const TopicPlugIns plug_ins;
      expect_planted_answers(Thesaurus(planted::build(dir, options), {.threads = 2}));
    }
    const Thesaurus plain(dir / "thesaurus");
    EXPECT_TRUE(planted::kRiver.has(plain.similar("boat").at(0).entries.at(0).word.lemma));
    for (const std::string& message :
         {error_of([&] { plain.senses("bank"); }), error_of([&] { plain.compare(kOldAndNew); }),
          error_of([&] { plain.compare_word("violin", kOldAndNew); }),
          error_of([&] { plain.substitute(kAtTheRiver); })}) {
      EXPECT_TRUE(contains(message, "must run some/model"));
      EXPECT_TRUE(contains(message, "the pds of the Python package"));
    }
    if (options.method == "pds-plus" && options.model == "some/model") {
      EXPECT_EQ(plain.compare({.a = {"old"}, .b = {"new"}, .from_scratch = true}).at(0).measure,
                "use");
    }
  }
}

}  // namespace
}  // namespace pds::test
