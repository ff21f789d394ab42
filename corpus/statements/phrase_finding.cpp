// The occurrences of many phrases, in one pass over the corpus.

#include <algorithm>
#include <numeric>
#include <utility>

#include "corpus/languages/language.hpp"
#include "corpus/statements/phrase_reader.hpp"

namespace pds {
namespace {

constexpr TextId kNoText = UINT32_MAX;

/// A word matches one of a phrase if it has either of its texts.
struct WordTexts {
  TextId folded;
  TextId lemma;
};

struct SoughtPhrase {
  std::vector<WordTexts> words;
  /// The place of its rarest word, from which it is sought, since its first may be very common.
  std::size_t anchor = 0;

  bool starts(std::span<const WordTexts> text) const {
    return words.size() <= text.size() &&
           std::equal(words.begin(), words.end(), text.begin(), [](WordTexts own, WordTexts other) {
             return own.folded == other.folded || own.lemma == other.lemma;
           });
  }
};

class PhraseFinder {
 public:
  PhraseFinder(const PhraseReader& reader, std::span<const Span> phrases)
      : reader_(reader), lexicon_(reader.corpus().tokens().lexicon()) {
    std::vector<std::pair<TextId, std::uint32_t>> anchors;
    for (const Span phrase : phrases) {
      const SoughtPhrase& sought = sought_.emplace_back(sought_of(phrase));
      const auto [folded, lemma] = sought.words[sought.anchor];
      anchors.emplace_back(folded, sought_.size() - 1);
      if (lemma != folded && lemma != kNoText) anchors.emplace_back(lemma, sought_.size() - 1);
    }
    std::ranges::sort(anchors);
    starts_.resize(lexicon_.texts() + 1);
    for (const auto& [text, phrase] : anchors) {
      ++starts_[text + 1];
      anchored_.push_back(phrase);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Lexicon::Token& token : lexicon_.tokens()) {
      const WordTexts texts{token.folded, lexicon_.lemmas()[token.lemma].text};
      tokens_.push_back({texts,
                         !anchored_at(texts.folded).empty() || !anchored_at(texts.lemma).empty(),
                         PhraseReader::is_hyphen(lexicon_.text(token.folded))});
    }
  }

  /// The number of the phrase and its place, for whole sentences that start at `first`.
  std::vector<std::pair<std::size_t, Span>> find(std::span<const TokenId> tokens,
                                                 Position first) const {
    std::vector<WordTexts> text;
    std::vector<Position> places;
    std::vector<std::size_t> anchors;
    for (Position at = 0; at < tokens.size(); ++at) {
      const KnownToken& token = tokens_[tokens[at]];
      if (token.is_hyphen && reader_.is_link(first + at)) continue;
      if (token.is_anchor) anchors.push_back(text.size());
      text.push_back(token.texts);
      places.push_back(first + at);
    }
    std::vector<std::pair<std::size_t, Span>> found;
    std::vector<std::uint32_t> either;
    for (const std::size_t at : anchors) {
      std::span<const std::uint32_t> candidates = anchored_at(text[at].folded);
      if (text[at].lemma != text[at].folded) {
        either.clear();
        std::ranges::set_union(candidates, anchored_at(text[at].lemma), std::back_inserter(either));
        candidates = either;
      }
      for (const std::uint32_t phrase : candidates) {
        const SoughtPhrase& sought = sought_[phrase];
        const std::size_t begin = at - sought.anchor;
        if (at >= sought.anchor && sought.starts(std::span(text).subspan(begin))) {
          found.emplace_back(
              phrase, span_between(places[begin], places[begin + sought.words.size() - 1] + 1));
        }
      }
    }
    return found;
  }

 private:
  struct KnownToken {
    WordTexts texts;
    bool is_anchor;
    bool is_hyphen;
  };

  SoughtPhrase sought_of(Span phrase) const {
    SoughtPhrase sought;
    const Position head = reader_.head(phrase);
    std::uint32_t fewest = UINT32_MAX;
    for (Position at = phrase.start; at < end_of(phrase); ++at) {
      if (reader_.is_link(at)) continue;
      const Lexicon::Lemma& lemma = lexicon_.lemmas()[reader_.token(at).lemma];
      if (lemma.count < fewest) sought.anchor = sought.words.size();
      fewest = std::min(fewest, lemma.count);
      const bool inflects = at == head || reader_.function_words().adjectives_agree;
      sought.words.push_back({reader_.token(at).folded, inflects ? lemma.text : kNoText});
    }
    if (sought.words.empty()) sought.words.push_back({reader_.token(head).folded, kNoText});
    return sought;
  }

  std::span<const std::uint32_t> anchored_at(TextId text) const {
    return std::span(anchored_).subspan(starts_[text], starts_[text + 1] - starts_[text]);
  }

  const PhraseReader& reader_;
  const Lexicon& lexicon_;
  std::vector<SoughtPhrase> sought_;
  /// The phrases by the texts of their anchors, and where those of each text start.
  std::vector<std::uint32_t> anchored_;
  std::vector<std::uint32_t> starts_;
  std::vector<KnownToken> tokens_;
};

}  // namespace

void PhraseReader::find(std::span<const Span> phrases,
                        const std::function<void(std::size_t, Span)>& visit) const {
  const PhraseFinder finder(*this, phrases);
  scan([&](std::span<const TokenId> tokens, Position first) {
    return [&, found = finder.find(tokens, first)] {
      for (const auto& [phrase, span] : found) visit(phrase, span);
    };
  });
}

}  // namespace pds
