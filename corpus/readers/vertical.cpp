#include <unordered_map>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/passage.hpp"

namespace pds {
namespace {

/// A Universal POS tag, or the nearest to a tag of the Penn Treebank or of TreeTagger's variant.
std::optional<Pos> parse_tag(std::string_view name) {
  static const auto penn_tags = [] {
    const std::pair<Pos, std::string_view> groups[] = {
        {Pos::kAdj, "JJ JJR JJS AFX"},
        {Pos::kAdp, "IN RP"},
        {Pos::kAdv, "RB RBR RBS WRB"},
        {Pos::kAux, "MD"},
        {Pos::kCconj, "CC CONJ"},
        {Pos::kDet, "DT PDT WDT"},
        {Pos::kIntj, "UH"},
        {Pos::kNoun, "NN NNS NNZ NNSZ"},
        {Pos::kNum, "CD CDZ"},
        {Pos::kPart, "TO POS"},
        {Pos::kPron, "PRP PRP$ PP PP$ PPZ WP WP$ WPZ EX"},
        {Pos::kPropn, "NNP NNPS NP NPS NPZ NPSZ"},
        {Pos::kPunct, "SENT . , : ( ) `` '' \" -LRB- -RRB- HYPH NFP"},
        {Pos::kSconj, "IN/that"},
        {Pos::kSym, "$ #"},
        {Pos::kVerb, "VB VBD VBG VBN VBP VBZ VH VHD VHG VHN VHP VHZ VV VVD VVG VVN VVP VVZ"},
        {Pos::kX, "FW LS ADD GW XX"}};
    std::unordered_map<std::string_view, Pos> tags;
    for (const auto& [pos, names] : groups) {
      for (const std::string_view tag : split_words(names)) tags[tag] = pos;
    }
    return tags;
  }();
  const auto found = penn_tags.find(name);
  return found != penn_tags.end() ? found->second : parse_pos(name);
}

/// Without the "-n" or "-v" of a Sketch Engine "lempos", and empty if the tagger gave none.
std::string_view plain_lemma(std::string_view lemma, std::string_view form) {
  if (is_any_of(lemma, {"<unknown>", "_", "@card@", "@ord@", "[number]-m"})) return {};
  const auto has_suffix = [](std::string_view word) {
    return word.size() > 2 && word[word.size() - 2] == '-' && is_letter(word.back());
  };
  const bool own_suffix = has_suffix(form) && lemma.size() <= form.size();
  return has_suffix(lemma) && !own_suffix ? lemma.substr(0, lemma.size() - 2) : lemma;
}

/// The Corpus Workbench writes these as XML does.
std::string without_entities(std::string_view field) {
  constexpr std::pair<std::string_view, char> kEntities[] = {
      {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}};
  std::string text(field);
  for (std::size_t at = 0; (at = text.find('&', at)) != std::string::npos; ++at) {
    for (const auto& [entity, character] : kEntities) {
      if (text.compare(at, entity.size(), entity) != 0) continue;
      text.replace(at, entity.size(), 1, character);
      break;
    }
  }
  return text;
}

/// A word a line, as "form tag lemma" or "form lemma tag", between structure lines such as <s>.
class VerticalReader : public PassageReader {
 public:
  VerticalReader(const std::filesystem::path& path, const CorpusSettings& settings)
      : lines_(path, settings.encoding), tagging_(settings.tagging) {}

  bool next(Passage& passage) override {
    passage.file = lines_.name();
    // The bound is for a file without sentence marks; the encoder splits further, and says so.
    for (std::string_view line;
         passage.words.size() < 2 * kMaxSentenceTokens && lines_.next(line);) {
      line = trim(line);
      const bool structure = line.size() > 2 && line.front() == '<' && line.back() == '>' &&
                             line.find('\t') == std::string_view::npos;
      const bool ends =
          line.empty() || (structure ? read_structure(line) : read_word(line, passage));
      if (ends && !passage.words.empty()) break;
    }
    return !passage.words.empty();
  }

  std::uint64_t stored_bytes_read() const override { return lines_.stored_bytes_read(); }

 private:
  /// These two return whether the sentence has ended.
  bool read_structure(std::string_view line) {
    const std::size_t begin = line[1] == '/' ? 2 : 1;
    const std::string name =
        ascii_lower(line.substr(begin, line.find_first_of(" />", begin) - begin));
    glued_ = glued_ || name == "g";
    const bool sentence = name == "s" || name == "sentence";
    marks_sentences_ = marks_sentences_ || sentence;
    return sentence || is_any_of(name, {"p", "doc", "text", "head"});
  }

  bool read_word(std::string_view line, Passage& passage) {
    auto fields = split(line, '\t');
    if (fields.size() == 1 && split_words(line).size() > 1) {
      throw lines_.error(
          "expected a word, its tag and its lemma, separated by tabs; for another kind of file, "
          "set --input-format");
    }
    fields.resize(3);
    for (std::string_view& field : fields) field = trim(field);
    const std::string_view form = fields[0];
    if (parse_tag(fields[2]) && (!parse_tag(fields[1]) || fields[1] == form)) {
      std::swap(fields[1], fields[2]);
    }
    const auto pos = parse_tag(fields[1]);
    if (!pos && tagging_) {
      throw lines_.error(
          "neither the second nor the third column holds a Universal or Penn Treebank tag; convert "
          "the tags, or use the words alone with --no-tagging");
    }
    if (passage.words.empty()) {
      passage.line = lines_.line_number();
    } else if (!glued_) {
      passage.text += ' ';
    }
    glued_ = false;
    std::string text = without_entities(form);
    passage.text += text;
    passage.words.push_back({std::move(text), without_entities(plain_lemma(fields[2], form)),
                             pos.value_or(Pos::kNone)});
    return !marks_sentences_ && fields[1] == "SENT";
  }

  LineReader lines_;
  bool tagging_;
  bool glued_ = false;
  bool marks_sentences_ = false;
};

}  // namespace

std::unique_ptr<PassageReader> open_vertical(const std::filesystem::path& path,
                                             const CorpusSettings& settings) {
  return std::make_unique<VerticalReader>(path, settings);
}

}  // namespace pds
