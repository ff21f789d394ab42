#include <algorithm>
#include <map>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/languages/english/embedded.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/languages/english/lemmatizer.hpp"
#include "corpus/languages/english/word_lists.hpp"
#include "corpus/languages/tagger/scoring.hpp"
#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/spelling.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using Words = std::vector<std::string_view>;

Words split_english(std::string_view text) {
  return english().words(text);
}

Words sentences_of(std::string_view text) {
  Words tokens;
  std::vector<std::size_t> lengths;
  english().split(text, tokens, lengths);
  Words sentences;
  for (std::span<const std::string_view> rest = tokens; const std::size_t length : lengths) {
    sentences.push_back(text_of(rest.first(length)));
    rest = rest.subspan(length);
  }
  return sentences;
}

TEST(Tokenizer, SplitsAsTheTreebankDoes) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"I don't, can't and cannot.", "I do n't , ca n't and can not ."},
      {"“Don’t”—she’s Tom's…", "“ Do n’t ” — she ’s Tom 's …"},
      {"Mr. Li of the U.S. paid $1,200.50 (5%).", "Mr. Li of the U.S. paid $ 1,200.50 ( 5 % ) ."},
      {"a well-known non-profit and/or AT&T", "a well - known non-profit and / or AT&T"},
      {"year-over-year, 1990-95, at 10:30am", "year - over - year , 1990 - 95 , at 10:30 am"},
      {"See http://a.org/b?c=1, or me@a.org.", "See http://a.org/b?c=1 , or me@a.org ."},
      {"No. 5 said no. Café\u00a0noir", "No. 5 said no . Café noir"},
      {"<s> _ </s>", "< s > _ < / s >"}};
  for (const auto& [text, tokens] : cases) EXPECT_EQ(split_english(text), split_words(tokens));
}

TEST(Tokenizer, LosesNothingButSpace) {
  const Words pieces = split("a|B|n't|0|.|,|-|'|’|\"|@|://|:|)|&|é|—|…|/|s| |www.|Mr|_|語", '|');
  Random random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (int piece = 0; piece < 10; ++piece) text += pieces[random.below(pieces.size())];
    std::string joined;
    for (const std::string_view token : split_english(text)) {
      ASSERT_TRUE(!token.empty() && is_utf8(token)) << text;
      joined += token;
    }
    std::string sentences;
    for (const std::string_view sentence : sentences_of(text)) sentences += sentence;
    std::erase(text, ' ');
    std::erase(sentences, ' ');
    ASSERT_EQ(joined, text);
    ASSERT_EQ(sentences, text);
  }
}

TEST(Sentences, EndAtMarksButNotAtAbbreviations) {
  EXPECT_EQ(
      sentences_of("Dr. J. Smith left the U.S. The rest stayed. Why? Ask Acme Inc. today."),
      (Words{"Dr. J. Smith left the U.S.", "The rest stayed.", "Why?", "Ask Acme Inc. today."}));
  EXPECT_EQ(sentences_of("“Go!” she said. “Now.” He went... and ran. \""),
            (Words{"“Go!” she said.", "“Now.”", "He went... and ran. \""}));
}

TEST(Lemmatizer, FollowsTheTag) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"Shines/VERB", "shine/VERB"},
      {"us/PRON", "us/PRON"},
      {"hopes/VERB", "hope/VERB"},
      {"hoping/VERB", "hope/VERB"},
      {"hopping/VERB", "hop/VERB"},
      {"leaves/VERB", "leave/VERB"},
      {"leaves/NOUN", "leaf/NOUN"},
      {"saw/VERB", "see/VERB"},
      {"saw/NOUN", "saw/NOUN"},
      {"boss/NOUN", "boss/NOUN"},
      {"need/VERB", "need/VERB"},
      {"bigger/ADJ", "big/ADJ"},
      {"was/AUX", "be/VERB"},
      {"’ve/AUX", "have/VERB"},
      {"could/AUX", "could/AUX"},
      {"n’t/PART", "not/PART"},
      {"Jobs/PROPN", "jobs/PROPN"},
      {"vlogged/VERB", "vlog/VERB"},
      {"fulfilled/VERB", "fulfill/VERB"},
      {"controlled/VERB", "control/VERB"},
      {"co-wrote/VERB", "co-write/VERB"}};
  for (const auto& [word, token] : cases) {
    EXPECT_EQ(english().tokens(split_token(word).lemma, split_token(word).pos).front(), token);
  }
}

TEST(WordLists, TheIndexAgreesWithBisection) {
  for (std::size_t list = 0; list < kOpenClasses.size(); ++list) {
    const Words lines = split(embedded_word_lists()[list].index, '\n');
    for (std::size_t line = 0; line < lines.size(); line += line + 30 < lines.size() ? 7 : 1) {
      const std::string_view word = lines[line].substr(0, lines[line].find(' '));
      const bool listed = !word.empty() && word.find('_') == std::string_view::npos;
      ASSERT_EQ(familiarity_by_search(word, kOpenClasses[list]) > 0, listed) << word;
      for (const Pos pos : kOpenClasses) {
        ASSERT_EQ(familiarity(word, pos), familiarity_by_search(word, pos)) << word;
      }
    }
  }
}

/// The tagger's definition: every feature looked up afresh, and summed in plain integers.
class PlainTagger {
 public:
  explicit PlainTagger(const TaggerModel& model) : morphology_(model.morphology.get()) {
    for (const auto& word : model.lexicon) lexicon_[word.key] = word;
    for (std::size_t row = 0; row < model.features.size(); ++row) {
      weights_[model.features[row]] = &model.weights[row * kUniversalTags];
    }
  }

  std::vector<Pos> tag(Words forms) {
    forms.insert(forms.begin(), kReach, "");
    forms.insert(forms.end(), kReach, "");
    std::vector<WordFeatures> words(forms.size());
    std::vector<WordTraits> traits;
    for (std::size_t at = 0; at < forms.size(); ++at) {
      describe_word(forms[at], lexicon_[cased_key(forms[at])].tags,
                    lexicon_[caseless_key(forms[at])].tags, morphology_, words[at]);
      traits.push_back(words[at].traits);
    }
    std::vector<Pos> tags;
    TagHistory history;
    for (std::size_t at = kReach; at + kReach < forms.size(); ++at) {
      std::array<int, kUniversalTags> scores{};
      for (const Feature feature : joint_features(&traits[at])) add(feature, scores);
      for (const Feature feature : history_features(&traits[at], history)) add(feature, scores);
      for (int place = 0; place < kWindow; ++place) {
        for (const Feature feature : words[at + place - kReach].by_place[place])
          add(feature, scores);
      }
      const TaggerModel::Word known = lexicon_[cased_key(forms[at])];
      const bool sure = known.key != 0 && known.only_tag != kUniversalTags;
      tags.push_back(static_cast<Pos>(
          sure ? known.only_tag : std::max_element(scores.begin(), scores.end()) - scores.begin()));
      history.push(tags.back());
    }
    return tags;
  }

 private:
  void add(Feature feature, std::array<int, kUniversalTags>& scores) {
    const std::int8_t* weights = weights_[feature];
    for (int tag = 0; weights != nullptr && tag < kUniversalTags; ++tag)
      scores[tag] += weights[tag];
  }

  const Morphology* morphology_;
  std::map<Feature, TaggerModel::Word> lexicon_;
  std::map<Feature, const std::int8_t*> weights_;
};

TEST(Tagger, AgreesWithThePlainSum) {
  const Words words = split_words(
      "the The that to can saw run runs running Paris blorked quickly 1990 , . 's her back like "
      "is");
  for (const char* code : {"en", "fr"}) {
    const Tagger& tagger = language_of(code).tagger();
    PlainTagger plain(tagger.model());
    Random random(2);
    for (int round = 0; round < 300; ++round) {
      Words sentence(1 + random.below(12));
      for (std::string_view& word : sentence) word = words[random.below(words.size())];
      ASSERT_EQ(tagger.tag(sentence), plain.tag(sentence)) << code;
    }
  }
}

TEST(Tagger, TellsAWordsUsesApart) {
  using enum Pos;
  EXPECT_EQ(english().tagger().tag(split_words("They will book the book .")),
            (std::vector{kPron, kAux, kVerb, kDet, kNoun, kPunct}));
  EXPECT_LE(file_size(source_path("corpus/languages/english/ewt.tagger")), 3'000'000);
}

TEST(Tagger, ReachesItsTargetsOnTheEnglishWebTreebank) {
  SKIP_WITHOUT_SHARED();
  const std::vector files = {shared_path("data/treebank/en_ewt-ud-test.conllu.zst")};
  const TreebankScores scores = score_on_treebank(Preprocessor(), read_treebank(files));
  EXPECT_GE(scores.tags.f1(), 0.95);
  EXPECT_GE(scores.lemmas.f1(), 0.96);
  EXPECT_GE(scores.tokens.f1(), 0.97);
  EXPECT_GE(scores.sentences.f1(), 0.8);
}

}  // namespace
}  // namespace pds::test
