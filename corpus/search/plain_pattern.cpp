#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/lazy.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/spelling_table.hpp"
#include "corpus/search/pattern.hpp"

namespace pds {
namespace {

/// The word of "increase/VERB" and its tag, which may be in any letter case.
TaggedLemma split_tag(std::string_view typed) {
  const std::size_t slash = typed.rfind('/');
  if (slash == std::string_view::npos || slash == 0) return {typed, Pos::kNone};
  for (int tag = 0; tag < kUniversalTags; ++tag) {
    const auto pos = static_cast<Pos>(tag);
    if (ascii_lower(typed.substr(slash + 1)) == ascii_lower(pos_name(pos)))
      return {typed.substr(0, slash), pos};
  }
  return {typed, Pos::kNone};
}

class PlainParser {
 public:
  PlainParser(std::string_view text, const TokenTests& tests) : text_(text), tests_(tests) {}

  Pattern whole() const {
    const std::vector<std::string_view> words = split_words(text_);
    // The marks of this syntax are also words of a text.
    if (words.size() == 1 && is_any_of(split_tag(words[0]).lemma, {"*", "|"}))
      return Pattern::of(tests_.any_form_of(split_tag(words[0]).lemma));
    Pattern phrases{.kind = Pattern::kChoice};
    std::vector<Pattern> phrase;
    for (std::size_t i = 0; i <= words.size(); ++i) {
      if (i < words.size() && words[i] != "|") {
        phrase.push_back(alternatives(words[i]));
      } else {
        if (phrase.empty()) require_word(i < words.size() ? words[i].substr(0, 0) : end());
        phrases.parts.push_back(in_a_row(std::exchange(phrase, {})));
      }
    }
    return phrases;
  }

 private:
  std::string_view end() const { return text_.substr(text_.size()); }
  void require_word(std::string_view word) const {
    if (word.empty())
      throw pattern_error(text_, word.data() - text_.data(), "a word is expected here");
  }

  /// "freedom|liberty"
  Pattern alternatives(std::string_view typed) const {
    Pattern choice{.kind = Pattern::kChoice};
    IdSet single(tests_.lexicon().tokens().size());
    for (const std::string_view alternative : split(typed, '|')) {
      require_word(alternative);
      const auto [word, pos] = split_tag(alternative);
      single |= token(word, pos);
      // A thesaurus spells a term as "red_blood_cell/NOUN".
      std::vector<std::string_view> parts = split(word, '_');
      if (std::ranges::count(parts, "") > 0) parts = {word};
      std::vector<Pattern> pieces;
      bool is_split = parts.size() > 1;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        const Pos tag = i + 1 == parts.size() ? pos : Pos::kNone;
        const std::optional<Pattern> tokens = split_as_text(parts[i], tag);
        is_split |= tokens.has_value();
        if (is_split) pieces.push_back(tokens ? *tokens : Pattern::of(token(parts[i], tag)));
      }
      if (is_split) choice.parts.push_back(in_a_row(std::move(pieces)));
    }
    choice.parts.push_back(Pattern::of(std::move(single)));
    return choice;
  }

  IdSet token(std::string_view word, Pos pos) const {
    IdSet tokens =
        word.find('*') == std::string_view::npos ? tests_.any_form_of(word) : tests_.fitting(word);
    if (pos != Pos::kNone) tokens &= tests_.tagged(pos);
    return tokens;
  }

  /// A word that the language reads as several tokens, such as "don't" and "cease-fire".
  std::optional<Pattern> split_as_text(std::string_view word, Pos pos) const {
    std::string letters(word);
    std::ranges::replace(letters, '*', 'x');
    std::vector<std::string_view> pieces = tests_.preprocessor().language().words(letters);
    const auto share_place = [](auto a, auto b) { return a.data() == b.data(); };
    pieces.erase(std::unique(pieces.begin(), pieces.end(), share_place), pieces.end());
    tests_.preprocessor().spellings().join(pieces);
    if (pieces.size() < 2) return std::nullopt;
    Pattern sequence{.kind = Pattern::kSequence};
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const std::string_view piece =
          word.substr(pieces[i].data() - letters.data(), pieces[i].size());
      IdSet tokens = token(piece, i + 1 == pieces.size() ? pos : Pos::kNone);
      // So "don't" is not "do not". A line may end after a hyphen, and some corpora have no gaps.
      if (i > 0 && pieces[i - 1] != "-" && attached().count() > 0) tokens &= attached();
      sequence.parts.push_back(Pattern::of(std::move(tokens)));
    }
    return sequence;
  }

  /// The tokens without a space before them.
  const IdSet& attached() const {
    return attached_.get([&] {
      const TextId empty = text_id("");
      return tests_.where([&](const Lexicon::Token& token) { return token.gap == empty; });
    });
  }

  /// Where a space was typed, the text may have a hyphen, or the second word of such as "zum".
  Pattern in_a_row(std::vector<Pattern> words) const {
    Pattern sequence{.kind = Pattern::kSequence};
    for (Pattern& word : words) {
      if (!sequence.parts.empty())
        sequence.parts.push_back(between_.get([&] { return between(); }));
      sequence.parts.push_back(std::move(word));
    }
    return sequence;
  }
  Pattern between() const {
    const TextId empty = text_id("");
    const TextId hyphen = text_id("-");
    Pattern optional = Pattern::of(tests_.where([&](const Lexicon::Token& token) {
      return token.gap == empty && (token.form == empty || token.folded == hyphen);
    }));
    optional.least = 0;
    return optional;
  }
  TextId text_id(std::string_view text) const {
    return tests_.lexicon().find_text(text).value_or(tests_.lexicon().texts());
  }

  std::string_view text_;
  const TokenTests& tests_;
  Lazy<IdSet> attached_;
  Lazy<Pattern> between_;
};

}  // namespace

Pattern parse_plain_pattern(std::string_view text, const TokenTests& tests) {
  return PlainParser(text, tests).whole();
}

}  // namespace pds
