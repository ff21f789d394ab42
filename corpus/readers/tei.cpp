#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/prose.hpp"
#include "corpus/readers/tag_sets.hpp"
#include "corpus/readers/tei_elements.hpp"

namespace pds {
namespace {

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
    if ((name == "w" || name == "pc") && tagged_) return add_token(node);
    if (is_tei_marker(node, name)) return prose_.skip_marker();
    if (is_apparatus(node, name)) return pass_over(node, name);
    if (name == "choice" || name == "app") {
      if (const pugi::xml_node reading = preferred_reading(node)) read(reading);
      return;
    }
    if (name == "pb") turn_page(node);
    const bool block = is_tei_block(node, name);
    const auto [before, after] = gaps_around(node, name);
    block ? end_block() : prose_.add_gap(before);
    marks_sentences_ = marks_sentences_ || name == "s";
    const bool was_raised =
        std::exchange(is_raised_, !block && (is_raised_ || is_rendered_raised(node)));
    for (const pugi::xml_node child : node) {
      // The white space between what was deleted and what was added is only layout.
      if (name != "subst" || !is_text_node(child) || !trim(child.value()).empty()) read(child);
    }
    is_raised_ = was_raised;
    block ? end_block() : prose_.add_gap(after);
  }

 private:
  void pass_over(pugi::xml_node apparatus, std::string_view name) {
    prose_.add_gap(gap_in_place_of(apparatus, name));
    // A note that runs on repeats the page breaks of its text.
    if (name == "note") return;
    apparatus.find_node([&](pugi::xml_node node) {
      if (local_name(node) == "pb") turn_page(node);
      return false;
    });
  }

  void turn_page(pugi::xml_node page_break) {
    prose_.turn_page(page_break.attribute("n").value());
    if (in_sentence_)
      passages_.back().pages.push_back({passages_.back().text.size(), prose_.page()});
  }

  void end_block() {
    prose_.end_paragraph();
    in_sentence_ = false;
  }

  /// In a tagged text, what lies between the words is mostly punctuation.
  void add_text(std::string_view text, pugi::xml_node node) {
    if (!tagged_ && is_raised_) return prose_.add_raised(text, xml_.line_of(node));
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
      if (!prose_.page().empty()) passages_.back().pages = {{0, prose_.page()}};
    } else if (!glued_ && join != "left" && join != "both" &&
               !is_any_of(word.form, {",", ".", ";", ":", "!", "?", ")"})) {
      passages_.back().text += ' ';
    }
    glued_ = join == "right" || join == "both" || word.form == "(";
    in_sentence_ = marks_sentences_ || !is_any_of(word.form, {".", "!", "?"});
    passages_.back().text += word.form;
    passages_.back().words.push_back(std::move(word));
    if (const pugi::xml_node page_break = find_below(node, "pb")) turn_page(page_break);
  }

  const XmlFile& xml_;
  const Passage& model_;
  bool tagged_;
  std::vector<Passage>& passages_;
  Prose prose_;
  bool is_raised_ = false;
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
