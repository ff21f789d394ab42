#include "corpus/statements/statements.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace pds {
namespace {

/// One place of a frame, in the texts of one lexicon.
struct FramePlace {
  std::vector<TextId> choices;
  bool is_optional = false;
  bool is_stop = false;

  bool has(TextId folded) const { return std::ranges::find(choices, folded) != choices.end(); }
};

struct BoundFrame {
  Says says;
  std::vector<FramePlace> cue;
  std::vector<FramePlace> tail;
};

BoundFrame bind_frame(const Frame& frame, const Lexicon& lexicon) {
  BoundFrame bound{frame.says};
  std::vector<FramePlace>* places = &bound.cue;
  for (std::string_view word : split_words(frame.words)) {
    if (word == "Y") places = &bound.tail;
    if (word == "X" || word == "Y") continue;
    FramePlace& place = places->emplace_back();
    place.is_stop = word == "$";
    place.is_optional = word.ends_with('?');
    if (place.is_optional) word.remove_suffix(1);
    for (const std::string_view choice : split(word, '|')) {
      if (const auto text = lexicon.find_text(choice)) place.choices.push_back(*text);
    }
  }
  return bound;
}

/// Where the places end, if the text has them from `at` on.
std::optional<Position> end_of_places(const PhraseReader& reader,
                                      std::span<const FramePlace> places, Position at) {
  for (const FramePlace& place : places) {
    if (place.is_stop) return reader.is_stop(at) ? std::optional(at) : std::nullopt;
    if (place.has(reader.token(at).folded) && !reader.is_boundary(at)) {
      ++at;
    } else if (!place.is_optional) {
      return std::nullopt;
    }
  }
  return at;
}

/// The phrase after a cue that the frame's tail follows. "of" may link two there: "also called the
/// circle of Willis."
std::optional<Span> phrase_before_tail(const PhraseReader& reader, const BoundFrame& frame,
                                       Position at) {
  const auto phrase = reader.after(at);
  if (!phrase) return std::nullopt;
  const bool is_name = frame.says == Says::kAlias || frame.says == Says::kIsNamed ||
                       frame.says == Says::kNamed || !frame.tail.empty();
  const Span whole = is_name ? reader.with_genitive(*phrase) : *phrase;
  return end_of_places(reader, frame.tail, reader.closing(whole)) ? std::optional(whole)
                                                                  : std::nullopt;
}

}  // namespace

void read_statements(const PhraseReader& reader, std::initializer_list<Says> wanted,
                     const std::function<void(const Statement&)>& visit) {
  const TokenPages& text = reader.corpus().tokens();
  const Lexicon& lexicon = text.lexicon();
  std::vector<BoundFrame> frames;
  std::vector<bool> starts_cue(lexicon.texts());
  for (const Frame& frame : reader.cues().frames) {
    for (const FramePlace& place : frames.emplace_back(bind_frame(frame, lexicon)).cue) {
      for (const TextId choice : place.choices) starts_cue[choice] = true;
      if (!place.is_optional) break;
    }
  }
  for (Position at = 1; at < text.size(); ++at) {
    if (!starts_cue[reader.token(at).folded] || reader.is_boundary(at - 1)) continue;
    for (const BoundFrame& frame : frames) {
      const auto end = end_of_places(reader, frame.cue, at);
      if (!end) continue;
      const auto y = phrase_before_tail(reader, frame, *end);
      // Brackets count without a phrase, since an acronym may have any tag.
      if (!y && !frame.tail.empty() && frame.says != Says::kAside) continue;
      if (std::find(wanted.begin(), wanted.end(), frame.says) != wanted.end())
        visit({frame.says, span_between(at, *end), reader.before(at), y});
      at = *end - 1;
      break;
    }
  }
}

}  // namespace pds
