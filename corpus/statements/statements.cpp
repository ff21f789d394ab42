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

/// The frames of a language, and which of them can start with two tokens.
class FrameIndex {
 public:
  explicit FrameIndex(const PhraseReader& reader)
      : reader_(reader), lexicon_(reader.corpus().tokens().lexicon()), by_text_(lexicon_.texts()) {
    for (const Frame& frame : reader.cues().frames) {
      const std::uint32_t bit = bit_of(frames_.size());
      const std::span<const FramePlace> cue = frames_.emplace_back(bind_frame(frame, lexicon_)).cue;
      for (std::size_t first = 0; first < cue.size(); ++first) {
        for (const TextId choice : cue[first].choices) by_text_[choice].as_first |= bit;
        note_seconds(cue.subspan(first + 1), bit);
        if (!cue[first].is_optional) break;
      }
    }
  }

  /// Of whole sentences that start at `first`.
  std::vector<Statement> statements(std::span<const TokenId> tokens, Position first,
                                    std::initializer_list<Says> wanted) const {
    std::vector<Statement> found;
    const auto frames_with = [&](Position at) {
      return by_text_[lexicon_.tokens()[tokens[at - first]].folded];
    };
    for (Position at = first + 1; at + 1 < first + tokens.size(); ++at) {
      if (frames_with(at).as_first == 0 || tokens[at - first - 1] == kSentenceStart) continue;
      const std::uint32_t possible =
          frames_with(at).as_first & (frames_with(at + 1).as_second | with_any_second_);
      for (std::size_t number = 0; possible != 0 && number < frames_.size(); ++number) {
        const BoundFrame& frame = frames_[number];
        const auto end =
            (possible & bit_of(number)) != 0 ? end_of_places(reader_, frame.cue, at) : std::nullopt;
        if (!end) continue;
        const bool is_wanted = std::ranges::count(wanted, frame.says) > 0;
        const auto y = is_wanted || !frame.tail.empty() ? phrase_before_tail(reader_, frame, *end)
                                                        : std::nullopt;
        // Brackets count without a phrase, since an acronym may have any tag.
        if (!y && !frame.tail.empty() && frame.says != Says::kAside) continue;
        if (is_wanted) found.push_back({frame.says, span_between(at, *end), reader_.before(at), y});
        at = *end - 1;
        break;
      }
    }
    return found;
  }

 private:
  /// Frames may share a bit, since it only rules them out.
  static std::uint32_t bit_of(std::size_t frame) { return 1U << frame % 32; }

  void note_seconds(std::span<const FramePlace> rest, std::uint32_t bit) {
    for (const FramePlace& place : rest) {
      if (place.is_stop) break;
      for (const TextId choice : place.choices) by_text_[choice].as_second |= bit;
      if (!place.is_optional) return;
    }
    with_any_second_ |= bit;
  }

  struct FramesOfText {
    std::uint32_t as_first = 0;
    std::uint32_t as_second = 0;
  };

  const PhraseReader& reader_;
  const Lexicon& lexicon_;
  std::vector<BoundFrame> frames_;
  std::vector<FramesOfText> by_text_;
  std::uint32_t with_any_second_ = 0;
};

}  // namespace

void read_statements(const PhraseReader& reader, std::initializer_list<Says> wanted,
                     const std::function<void(const Statement&)>& visit) {
  const FrameIndex frames(reader);
  reader.scan([&](std::span<const TokenId> tokens, Position first) {
    return [&, found = frames.statements(tokens, first, wanted)] {
      for (const Statement& statement : found) visit(statement);
    };
  });
}

}  // namespace pds
