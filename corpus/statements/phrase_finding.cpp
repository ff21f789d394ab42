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

bool matches(WordTexts own, WordTexts other) {
  return own.folded == other.folded || own.lemma == other.lemma;
}

struct SoughtPhrase {
  std::vector<WordTexts> words;
  /// The place of its rarest word, from which it is sought, since its first may be very common.
  std::size_t anchor = 0;

  bool starts(std::span<const WordTexts> text) const {
    return words.size() <= text.size() &&
           std::equal(words.begin(), words.end(), text.begin(), matches);
  }
};

/// A phrase, with the word beside its anchor, by which nearly all places are ruled out.
struct AnchoredPhrase {
  std::uint32_t number;
  int step;  ///< To that word: 1 or -1, or 0 in a phrase of one word.
  WordTexts beside;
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
      const auto& [words, anchor] = sought_[phrase];
      const int step = anchor > 0 ? -1 : words.size() > 1 ? 1 : 0;
      anchored_.push_back({phrase, step, words[anchor + step]});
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
    std::vector<WordTexts> text(tokens.size());
    std::vector<Position> places(tokens.size());
    std::vector<std::uint32_t> anchors(tokens.size());
    std::size_t words = 0;
    std::size_t anchor_count = 0;
    for (Position at = 0; at < tokens.size(); ++at) {
      __builtin_prefetch(&tokens_[tokens[std::min<std::size_t>(at + 32, tokens.size() - 1)]]);
      const KnownToken& token = tokens_[tokens[at]];
      if (token.is_hyphen && reader_.is_link(first + at)) continue;
      anchors[anchor_count] = words;
      anchor_count += token.is_anchor ? 1 : 0;
      text[words] = token.texts;
      places[words++] = first + at;
    }
    text.resize(words);
    std::vector<std::pair<std::size_t, Span>> found;
    for (const std::size_t at : std::span(anchors).first(anchor_count)) {
      const auto before = std::ssize(found);
      const auto try_phrases = [&](TextId anchor) {
        for (const auto& [phrase, step, beside] : anchored_at(anchor)) {
          if (at + step >= words || !matches(beside, text[at + step])) continue;
          const SoughtPhrase& sought = sought_[phrase];
          const std::size_t begin = at - sought.anchor;
          if (at >= sought.anchor && sought.starts(std::span(text).subspan(begin))) {
            found.emplace_back(
                phrase, span_between(places[begin], places[begin + sought.words.size() - 1] + 1));
          }
        }
      };
      try_phrases(text[at].folded);
      if (text[at].lemma == text[at].folded) continue;
      try_phrases(text[at].lemma);
      std::sort(found.begin() + before, found.end());
      found.erase(std::unique(found.begin() + before, found.end()), found.end());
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

  std::span<const AnchoredPhrase> anchored_at(TextId text) const {
    return std::span(anchored_).subspan(starts_[text], starts_[text + 1] - starts_[text]);
  }

  const PhraseReader& reader_;
  const Lexicon& lexicon_;
  std::vector<SoughtPhrase> sought_;
  /// The phrases by the texts of their anchors, and where those of each text start.
  std::vector<AnchoredPhrase> anchored_;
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
