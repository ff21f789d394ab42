#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/prose.hpp"
#include "corpus/readers/tag_sets.hpp"
#include "corpus/readers/xml.hpp"

// The elements are those of the TEI P5 Guidelines.
namespace pds {
namespace {

/// Notes, page furniture, lists of contents, and the editor's apparatus.
bool is_apparatus(pugi::xml_node element, std::string_view name) {
  if (name.starts_with("div")) {
    return is_any_of(element.attribute("type").value(),
                     {"contents", "index", "notes", "titlepage", "imprint"});
  }
  return is_any_of(name, {"note",    "fw",        "figure",  "formula",  "del",       "surplus",
                          "gap",     "desc",      "speaker", "castList", "titlePage", "listBibl",
                          "listWit", "witDetail", "index",   "metamark", "certainty", "interpGrp",
                          "spanGrp", "linkGrp",   "fs",      "teiHeader"});
}

bool is_tei_block(std::string_view name) {
  return name.starts_with("div") ||
         is_any_of(name, {"p",        "ab",       "head",   "lg",     "sp",       "u",
                          "s",        "stage",    "item",   "label",  "cell",     "trailer",
                          "opener",   "closer",   "salute", "signed", "dateline", "byline",
                          "epigraph", "argument", "text",   "front",  "body",     "back"});
}

/// Of the alternatives in a <choice> or an <app>, the editor's.
pugi::xml_node preferred_reading(pugi::xml_node alternatives) {
  for (const std::string_view name : {"corr", "reg", "expan", "lem"}) {
    if (const pugi::xml_node reading = child_named(alternatives, name)) return reading;
  }
  return alternatives.find_child(
      [](pugi::xml_node child) { return child.type() == pugi::node_element; });
}

std::optional<Pos> tag_of_word(pugi::xml_node word) {
  for (const char* name : {"upos", "pos", "type"}) {
    const pugi::xml_attribute tag = word.attribute(name);
    if (const auto pos = tag.empty() ? std::nullopt : parse_tag(tag.value())) return pos;
  }
  // ParlaMint writes msd="UPosTag=NOUN|Number=Sing".
  const std::string_view features = word.attribute("msd").value();
  if (features.starts_with("UPosTag="))
    return parse_pos(features.substr(8, features.find('|') - 8));
  return std::nullopt;
}

/// Whether most of the first words have tags that we know.
bool has_known_tags(pugi::xml_node text, InputFile& input) {
  constexpr int kSampleWords = 200;
  int words = 0;
  int known = 0;
  std::string_view unknown;
  text.find_node([&](pugi::xml_node node) {
    if (local_name(node) != "w") return false;
    if (tag_of_word(node)) {
      ++known;
    } else if (unknown.empty()) {
      unknown = node.attribute("pos").value();
    }
    return ++words == kSampleWords;
  });
  if (2 * known <= words && !unknown.empty() && input.settings.tagging) {
    input.remarks.warn("files with unknown tags",
                       fmt::format("{}: '{:.40}' is not a Universal, Penn Treebank or "
                                   "Stuttgart-Tübingen tag, so the file is read as raw text",
                                   input.name(), unknown));
  }
  return 2 * known > words;
}

/// Reads one <text>, as paragraphs of raw text or, if `tagged`, as sentences of <w> and <pc>.
class TeiText {
 public:
  TeiText(const XmlFile& xml, const Passage& model, bool tagged, std::vector<Passage>& passages)
      : xml_(xml), model_(model), tagged_(tagged), passages_(passages), prose_(model, passages) {}

  void read(pugi::xml_node node) {
    if (is_text_node(node)) return add_text(node.value(), node);
    const std::string_view name = local_name(node);
    const bool is_token = name == "w" || name == "pc";
    if (is_token && tagged_) return add_token(node);
    if (is_token && local_name(node.previous_sibling()) == "w" && name == "w") prose_.add_space();
    if (is_apparatus(node, name)) return;
    if (name == "choice" || name == "app") {
      if (const pugi::xml_node reading = preferred_reading(node)) read(reading);
      return;
    }
    if (name.size() == 2 && name[1] == 'b' &&
        std::string_view(node.attribute("break").value()) == "no")
      return prose_.join();
    if (name == "lb" || name == "l" || name == "space") prose_.add_space();
    const bool block = is_tei_block(name);
    if (block) end_block();
    marks_sentences_ = marks_sentences_ || name == "s";
    for (const pugi::xml_node child : node) read(child);
    if (block) end_block();
  }

 private:
  void end_block() {
    prose_.end_paragraph();
    in_sentence_ = false;
  }

  /// In a tagged text, what lies between the words is mostly punctuation.
  void add_text(std::string_view text, pugi::xml_node node) {
    if (!tagged_) return prose_.add(text, xml_.line_of(node));
    for (const std::string_view word : split_words(text)) {
      add_word(
          {to_nfc(word), "", std::ranges::any_of(word, is_alphanumeric) ? Pos::kX : Pos::kPunct},
          node);
    }
  }

  /// The letters of a word, which may be broken across lines or corrected.
  static std::string spelling_of(pugi::xml_node node) {
    if (is_text_node(node)) return std::string(trim(node.value()));
    const std::string_view name = local_name(node);
    if (is_apparatus(node, name)) return {};
    if (name == "choice" || name == "app") return spelling_of(preferred_reading(node));
    std::string text;
    for (const pugi::xml_node child : node) text += spelling_of(child);
    return text;
  }

  void add_token(pugi::xml_node token) {
    const std::optional<Pos> tag = tag_of_word(token);
    // A contraction, such as French "du", holds the words that it stands for.
    if (!tag && tag_of_word(child_named(token, "w"))) {
      for (const pugi::xml_node part : token) {
        if (local_name(part) == "w") add_token(part);
      }
      return;
    }
    std::string form = spelling_of(token);
    if (form.empty()) form = token.attribute("norm").value();
    if (form.empty()) return;
    const Pos pos = tag.value_or(local_name(token) == "pc" ? Pos::kPunct : Pos::kX);
    add_word({on_a_line(form), on_a_line(plain_lemma(token.attribute("lemma").value())), pos},
             token);
  }

  static std::string on_a_line(std::string_view text) {
    std::string result = std::ranges::all_of(text, is_ascii) ? std::string(text) : to_nfc(text);
    std::ranges::replace_if(result, is_blank, ' ');
    return result;
  }

  void add_word(AnnotatedWord word, pugi::xml_node node) {
    const std::string_view join = node.attribute("join").value();
    if (!std::exchange(in_sentence_, true)) {
      passages_.emplace_back(model_).line = xml_.line_of(node);
    } else if (!glued_ && join != "left" && join != "both" &&
               !is_any_of(word.form, {",", ".", ";", ":", "!", "?", ")"})) {
      passages_.back().text += ' ';
    }
    glued_ = join == "right" || join == "both" || word.form == "(";
    in_sentence_ = marks_sentences_ || !is_any_of(word.form, {".", "!", "?"});
    passages_.back().text += word.form;
    passages_.back().words.push_back(std::move(word));
  }

  const XmlFile& xml_;
  const Passage& model_;
  bool tagged_;
  std::vector<Passage>& passages_;
  Prose prose_;
  bool in_sentence_ = false;
  bool marks_sentences_ = false;
  bool glued_ = false;
};

/// A <teiCorpus> holds <TEI> elements and other corpora, and a <TEI> its <text>.
void read_tei_element(pugi::xml_node element, const XmlFile& xml, InputFile& input,
                      std::vector<Passage>& passages) {
  for (const pugi::xml_node child : element) {
    const std::string_view name = local_name(child);
    if (name.starts_with("TEI") || name.starts_with("teiCorpus"))
      read_tei_element(child, xml, input, passages);
    if (name != "text") continue;
    Document document{input.name(), element == xml.root() ? 1 : xml.line_of(element)};
    add_tei_fields(document, element);
    const Passage model = start_of(std::move(document), input.remarks);
    TeiText(xml, model, has_known_tags(child, input), passages).read(child);
  }
}

}  // namespace

std::vector<Passage> read_tei(const XmlFile& xml, InputFile& input) {
  std::vector<Passage> passages;
  // The whole file, since files that were joined have several roots.
  read_tei_element(xml.root().parent(), xml, input, passages);
  return passages;
}

}  // namespace pds
