#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "base/settings/setting.hpp"
#include "corpus/characters.hpp"
#include "corpus/counting/word_counts.hpp"
#include "corpus/languages/language.hpp"
#include "similarity/change/change.hpp"
#include "thesaurus/queries/counting/counting.hpp"
#include "thesaurus/queries/terminology/reference.hpp"
#include "thesaurus/queries/uses/parts.hpp"

namespace pds {
namespace {

std::vector<std::string> keyword_lists() {
  return {"a", "b", "new", "vanished"};
}

/// In CQL, which takes a regular expression.
std::string pattern_of_lemma(std::string_view lemma) {
  std::string pattern = "[lemma=\"";
  for (const char byte : lemma) {
    if (is_any_of(byte, "\\\".*+?|^$()[]{}")) pattern += '\\';
    pattern += byte;
  }
  return pattern + "\"]";
}

/// Part a against the counts of b, or of general language.
class KeywordTest {
 public:
  KeywordTest(const StoredThesaurus& thesaurus, const KeywordOptions& options)
      : thesaurus_(thesaurus), options_(options), table_(word_table(thesaurus)) {
    const StoredCorpus& corpus = thesaurus.corpus();
    const bool asks_general = options.general || !options.reference.empty();
    if (asks_general && !options.b.empty())
      throw UsageError("b cannot be both a part and general language; leave --b out, or the other");
    if (options.a.empty() && !options.b.empty())
      throw UsageError("b needs a part to be compared with; give it as in --a 'year<1900'");
    const CorpusPart a(corpus, select_documents(corpus.documents(), options.a));
    std::optional<CorpusPart> b;
    if (!options.b.empty()) {
      const CorpusParts both = two_parts(corpus, options.a, options.b);
      std::vector<bool> in_b;
      for (const std::uint8_t part : both.part_of) in_b.push_back(part == 1);
      b.emplace(corpus, std::move(in_b));
    } else if (!asks_general && a.tokens() < CorpusPart(corpus).tokens()) {
      b = rest_of(a);
    } else {
      choose_general_language();
    }
    if (a.tokens() == 0 || (b && b->tokens() == 0))
      throw Error("the documents of one part have no words; choose other conditions");
    a_ = count_words(table_, a, thesaurus.runtime());
    if (b) b_ = count_words(table_, *b, thesaurus.runtime());
  }

  Keywords rank() const {
    std::vector<Tested> tested = test_all();
    const Pos wanted = options_.pos.empty() ? Pos::kNone : parse_typed_pos(options_.pos);
    const Lexicon& lexicon = table_.pages().lexicon();
    std::erase_if(tested, [&](const Tested& one) {
      return (wanted != Pos::kNone &&
              lexicon.lemmas()[table_.words()[one.word].lemma].pos != wanted) ||
             (options_.show == "new" && one.uses_b > 0) ||
             (options_.show == "vanished" && a_.by_word[one.word].uses > 0);
    });
    const bool starts_with_a = options_.show == "a" || options_.show == "new";
    const std::span best = std::span(tested).first(std::min(options_.top, tested.size()));
    std::ranges::partial_sort(tested, tested.begin() + best.size(), {}, [&](const Tested& one) {
      const RateContrast& contrast = one.contrast;
      const double sign = starts_with_a ? -1 : 1;
      return std::tuple(sign * contrast.sure_log_ratio,
                        sign * (contrast.is_commoner_in_a ? 1 - contrast.p : contrast.p - 1),
                        sign * contrast.log_ratio, one.word);
    });

    Keywords found{
        .tokens_a = a_.part.tokens,
        .tokens_b = b_ ? b_->part.tokens : static_cast<std::uint64_t>(general_->tokens()),
        .against = !b_                  ? "general"
                   : options_.b.empty() ? "rest"
                                        : "b"};
    for (const auto& [word, uses_b, contrast, q] : best) {
      const auto [lemma, count] = table_.words()[word];
      found.rows.push_back({word_of_lemma(thesaurus_, lemma, count), a_.by_word[word].uses, uses_b,
                            contrast.log_ratio, q, contrast.sure_log_ratio,
                            a_.by_word[word].documents, std::nullopt,
                            pattern_of_lemma(table_.text(word))});
      if (b_) found.rows.back().documents_b = b_->by_word[word].documents;
    }
    return found;
  }

 private:
  struct Tested {
    std::uint32_t word;
    std::uint64_t uses_b;
    RateContrast contrast;
    double q = 1;
  };

  void choose_general_language() {
    general_ = options_.reference.empty()
                   ? &thesaurus_.index().preprocessor().language().general_counts()
                   : &reference_.emplace(reference_counts(thesaurus_, options_.reference));
    if (general_->tokens() > 0) return;
    throw Error(
        "there are no counts of general text in this language; give such text as --reference, or "
        "compare a part with the rest, as in --a 'year<1900'");
  }

  /// General language has no counts of numbers.
  std::vector<Tested> words_to_test() const {
    std::vector<Tested> words;
    for (std::uint32_t word = 0; word < table_.words().size(); ++word) {
      if (b_ ? table_.words()[word].count < options_.min_frequency
             : !starts_with_letter(table_.text(word)))
        continue;
      const std::uint64_t uses_b =
          b_ ? b_->by_word[word].uses
             : std::llround(general_->share(table_.text(word)) * general_->tokens());
      if (a_.by_word[word].uses + uses_b >= std::max<std::size_t>(1, options_.min_frequency) &&
          table_.is_shown(word))
        words.push_back({word, uses_b});
    }
    return words;
  }

  std::vector<Tested> test_all() const {
    constexpr std::size_t kBlock = 1024;
    std::vector<Tested> tested = words_to_test();
    std::vector<double> p_values(tested.size());
    Progress progress(thesaurus_.runtime(), "comparing the words", tested.size());
    parallel_blocks(tested.size(), kBlock, thesaurus_.runtime().threads,
                    [&](std::size_t begin, std::size_t end, int) {
                      for (std::size_t i = begin; i < end; ++i) {
                        Tested& one = tested[i];
                        one.contrast =
                            b_ ? contrast_rates(a_[one.word], (*b_)[one.word])
                               : contrast_rates(a_[one.word], static_cast<double>(one.uses_b),
                                                general_->tokens());
                        p_values[i] = one.contrast.p;
                      }
                      progress.advance(end - begin);
                    });
    if (a_.part.documents < 2 || (b_ && b_->part.documents < 2)) {
      thesaurus_.runtime().observer->warning(
          "a part of one document cannot show how its documents vary, so every q is 1; the order "
          "still tells what stands out in that document");
      return tested;
    }
    const std::vector<double> rates = false_discovery_rates(p_values);
    for (std::size_t i = 0; i < tested.size(); ++i) tested[i].q = rates[i];
    return tested;
  }

  const StoredThesaurus& thesaurus_;
  const KeywordOptions& options_;
  const WordTable& table_;
  WordCounts a_;
  /// One of the next two is there.
  std::optional<WordCounts> b_;
  const LemmaCounts* general_ = nullptr;
  std::optional<LemmaCounts> reference_;
};

}  // namespace

Keywords Thesaurus::keywords(const KeywordOptions& options) const {
  if (std::ranges::count(keyword_lists(), options.show) == 0)
    throw UsageError("{}", unknown_name("list", options.show, keyword_lists()));
  return KeywordTest(*stored_, options).rank();
}

namespace queries {

template <>
Record record_of(const Keyword& row) {
  return {"Keyword",
          {{"word", row.word},
           {"pos", row.word.pos},
           {"frequency_a", row.frequency_a},
           {"frequency_b", row.frequency_b},
           {"log_ratio", row.log_ratio},
           {"q", row.q},
           {"sure_log_ratio", row.sure_log_ratio},
           {"documents_a", row.documents_a},
           {"documents_b", row.documents_b},
           {"display", row.word.display}},
          {{"pattern", row.pattern}}};
}

Query keywords() {
  const auto given = std::make_shared<KeywordOptions>();
  return {.name = "keywords",
          .help = "Find the words that are commoner in one part of the corpus than in another",
          .options =
              {{"a", &given->a, "CONDITION",
                "The one part: a condition such as 'year<1900', or a path; else the whole corpus"},
               {"b", &given->b, "CONDITION", "The other part; else the rest of the corpus"},
               long_top_option(given->top, "How many words to show"),
               {"pos", &given->pos, "TAG", "Only words that mostly have this tag, such as NOUN"},
               {.name = "show",
                .place = &given->show,
                .help = "The words of a, those of b, or only those that b lacks, or a",
                .choices = keyword_lists()},
               {"general", &given->general, "", "Take general language for the other part"},
               {"reference", &given->reference, "INPUT",
                "Take these files, or this corpus or thesaurus, for general language", kLocal},
               {"min_frequency", &given->min_frequency, "N",
                "Leave out a word that both parts together have less often"}},
          .gives = "rows",
          .answer = [given](const Thesaurus& thesaurus) {
            auto [rows, tokens_a, tokens_b, against] = thesaurus.keywords(*given);
            Answer answer =
                list_answer("rows", std::move(rows),
                            {{"tokens_a", tokens_a}, {"tokens_b", tokens_b}, {"against", against}});
            answer.note = fmt::format(
                "a has {} tokens and b{} has {}{}", tokens_a,
                against == "b"      ? ""
                : against == "rest" ? ", the rest,"
                                    : ", general language,",
                tokens_b,
                given->show == "a" ? "; --show b, new or vanished gives other lists" : "");
            return answer;
          }};
}

}  // namespace queries
}  // namespace pds
