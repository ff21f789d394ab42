#include <re2/re2.h>

#include <optional>
#include <utility>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/markup.hpp"
#include "corpus/readers/prose.hpp"
#include "corpus/readers/whole_document.hpp"

// SubRip and WebVTT. A cue is a line of two times, perhaps below its number or name, and then its
// text. A sentence may run over many cues.
namespace pds {
namespace {

struct CueTimes {
  double start = 0;
  double end = 0;
};

std::optional<CueTimes> cue_times(std::string_view line) {
  static const RE2 kTimes(R"(^\s*([\d:.,]+)\s*--?>\s*([\d:.,]+))");
  std::string start;
  std::string end;
  if (!RE2::PartialMatch({line.data(), line.size()}, kTimes, &start, &end) ||
      start.find(':') == std::string::npos)
    return std::nullopt;
  const auto seconds = [](std::string_view time) {
    double sum = 0;
    for (const std::string_view part : split(time.substr(0, time.find_first_of(".,")), ':'))
      sum = 60 * sum + parse_number<double>(part).value_or(0);
    return sum;
  };
  return CueTimes{seconds(start), seconds(end)};
}

/// Without tags, readings of ruby, positions and sounds such as "[music]".
std::string spoken_text(std::string_view line) {
  static const RE2 kMarkup(
      R"(<rt>[^<>]*</rt>|</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|[♪♫])");
  std::string text(line);
  RE2::GlobalReplace(&text, kMarkup, "");
  return std::string(trim(without_entities(text)));
}

class CueText {
 public:
  explicit CueText(Prose& prose) : prose_(prose) {}

  void start_cue(CueTimes times) {
    constexpr double kLongestPause = 3;
    const bool is_paused = times.start - times_.end > kLongestPause;
    const bool has_stop =
        !last_.empty() && is_any_of(last_.back(), ".!?") && !last_.ends_with("...");
    if (is_paused || has_stop) prose_.end_paragraph();
    // Automatic captions scroll, so that a cue starts with the last line of the one before.
    may_repeat_ = !has_stop && times.start == times_.end;
    times_ = times;
  }

  void add(std::string_view line, std::uint64_t number) {
    const std::string text = spoken_text(line);
    if (text.empty() || (std::exchange(may_repeat_, false) && text == last_)) return;
    std::string_view words = last_ = text;
    // A dash or a voice's tag is for another speaker.
    const std::size_t size = words.size();
    for (const std::string_view mark : {">>", "--", "-", "–", "—"}) {
      if (words.starts_with(mark)) words.remove_prefix(mark.size());
    }
    const std::size_t tag = std::min(line.find("<v "), line.size());
    const std::string_view voice = line.substr(tag, line.find('>', tag) - tag);
    const bool is_other_voice = !voice.empty() && voice != std::exchange(voice_, voice);
    if (words.size() < size || is_other_voice) prose_.end_paragraph();
    prose_.add(words, number);
    prose_.add_gap(Gap::kLineEnd);
  }

 private:
  Prose& prose_;
  CueTimes times_;
  std::string last_;
  std::string_view voice_;
  bool may_repeat_ = false;
};

}  // namespace

bool is_subtitles(std::string_view start, std::string_view extension) {
  static const RE2 kStart(R"(^(\xef\xbb\xbf)?(WEBVTT\s|\s*\d+\s+\d\d:\d\d:\d\d,\d+ --> ))",
                          RE2::Latin1);
  return (extension.empty() || extension == "txt") &&
         RE2::PartialMatch({start.data(), start.size()}, kStart);
}

std::unique_ptr<PassageReader> open_subtitles(InputFile& input) {
  ByteSource whole = whole_document(input.bytes, kMaxPageBytes, kBytesOfXmlMark);
  const std::string text =
      LineReader(whole, input.settings.encoding).read_all(kMaxPageBytes, "a file of subtitles");
  const std::vector<std::string_view> lines = split(text, '\n');
  const bool is_vtt = trim(text).starts_with("WEBVTT");
  std::vector<Passage> passages;
  Prose prose(start_of({input.name()}), passages);
  CueText cues(prose);
  bool in_cue = false;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool is_number = parse_number<unsigned>(trim(lines[at])) && at + 1 < lines.size() &&
                           cue_times(lines[at + 1]);
    if (const auto times = cue_times(lines[at])) {
      cues.start_cue(*times);
      in_cue = true;
    } else if (is_vtt && lines[at].empty()) {
      in_cue = false;  // What follows may be a name, a note or a style.
    } else if (in_cue && !is_number) {
      cues.add(lines[at], at + 1);
    } else if (!is_vtt && !is_number && !trim(lines[at]).empty()) {
      throw error_at(input.name(), at + 1,
                     "expected the times of a subtitle, as in 00:00:01,000 --> 00:00:03,200; for "
                     "another kind of "
                     "file, set --input-format");
    }
  }
  prose.end_paragraph();
  return reader_of(std::move(passages));
}

}  // namespace pds
