#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/markup.hpp"
#include "corpus/readers/record_source.hpp"

// WikiExtractor writes articles either between <doc> lines or as JSON Lines. In both, each line is
// a paragraph, escaped as in HTML, which may still hold some of the article's own tags and
// entities.
namespace pds {
namespace {

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The length of the tag, or of the switch such as __NOTOC__, that `text` starts with, or 0.
std::size_t wiki_markup_length(std::string_view text) {
  constexpr std::size_t kLongestTag = 1000;
  text = text.substr(0, kLongestTag);
  if (text.starts_with("__")) {
    const std::size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 2);
    return end > 2 && end != std::string_view::npos && text.substr(end, 2) == "__" ? end + 2 : 0;
  }
  const std::size_t end = text.find_first_of("<>", 1);
  if (text[0] != '<' || end == std::string_view::npos || text[end] != '>') return 0;
  const std::string_view inside = text.substr(1, end - 1).substr(text[1] == '/' ? 1 : 0);
  const std::string_view rest(std::ranges::find_if_not(inside, is_alphanumeric), inside.end());
  // "x<y and y>z" is no tag.
  const bool tag =
      !inside.empty() && is_letter(inside[0]) &&
      (trim(rest).empty() || trim(rest) == "/" || (rest[0] == ' ' && holds(rest, "=")));
  return tag ? end + 1 : 0;
}

std::string without_wiki_markup(std::string_view escaped) {
  const std::string text = without_entities(escaped);
  std::string result;
  std::string_view rest = text;
  for (std::size_t at = 0;
       (at = std::ranges::find_if(rest, [](char byte) { return byte == '<' || byte == '_'; }) -
             rest.begin()) < rest.size();) {
    const std::size_t length = wiki_markup_length(rest.substr(at));
    result += rest.substr(0, length > 0 ? at : at + 1);
    if (length > 0 && rest.substr(at).starts_with("<br")) result += ' ';
    rest.remove_prefix(at + std::max<std::size_t>(length, 1));
  }
  return without_entities(result.append(rest));
}

class WikiReader : public DocumentReader {
 public:
  explicit WikiReader(InputFile& input)
      : input_(input), lines_(input.bytes, input.settings.encoding) {
    if (holds(input.bytes.peek(4), "{")) json_ = json_lines_records(lines_, "text");
  }

 private:
  bool read_more(std::vector<Passage>& passages) override {
    return json_ ? read_record(passages) : read_line(passages);
  }

  bool read_record(std::vector<Passage>& passages) {
    Document record{input_.name()};
    if (!json_->next(record)) return false;
    std::string text;
    for (auto& [name, value] : record.fields) {
      if (name == "title") value = without_entities(value);
      if (name == "text") text = std::move(value);
    }
    std::erase_if(record.fields, [](const auto& field) { return field.first == "text"; });
    start_article(std::move(record));
    for (const std::string_view line : split(text, '\n')) add_paragraph(line, passages);
    return true;
  }

  bool read_line(std::vector<Passage>& passages) {
    std::string_view line;
    const bool more = lines_.next(line);
    const bool opens = more && line.starts_with("<doc ");
    if (model_.document && (!more || opens)) {
      throw error_at(input_.name(), model_.document->line,
                     "this <doc> is not closed; the file may be cut short");
    }
    if (opens) {
      Document article{input_.name(), lines_.line_number()};
      add_attributes(article, trim(line));
      start_article(std::move(article));
    } else if (more && trim(line) == "</doc>") {
      model_ = {};
    } else if (more && !trim(line).empty()) {
      if (!model_.document)
        throw lines_.error(
            "expected WikiExtractor's <doc>; for another kind of file, set --input-format");
      model_.line = lines_.line_number();
      add_paragraph(line, passages);
    }
    return more;
  }

  void start_article(Document article) {
    title_.clear();
    for (const auto& [name, value] : article.fields) {
      if (name == "title") title_ = value;
    }
    model_ = start_of(std::move(article), input_.remarks);
    model_.on_one_line = true;
  }

  /// An article's first line may repeat its title, which is a field.
  void add_paragraph(std::string_view line, std::vector<Passage>& passages) {
    const std::string text = without_wiki_markup(line);
    if (trim(text) != std::exchange(title_, {}))
      append_plain_text(text, model_, LineEnds::kBreak, passages);
  }

  InputFile& input_;
  LineReader lines_;
  std::unique_ptr<RecordSource> json_;
  Passage model_;
  std::string title_;
};

}  // namespace

bool is_wiki(std::string_view start, std::string_view extension) {
  if (start.starts_with("\uFEFF")) start.remove_prefix(3);
  const bool plain = extension.empty() || extension == "txt";
  const std::string_view line = start.substr(0, start.find('\n'));
  // A vertical file starts in the same way, and has tabs.
  if (line.starts_with("<doc id="))
    return plain && holds(line, " title=") && !holds(start.substr(0, 1024), "\t");
  if (!line.starts_with("{\"") || !holds(line, "\"id\":") || !holds(line, "\"title\":") ||
      !holds(line, "\"text\":"))
    return false;
  return plain || (extension.starts_with("json") && holds(line, "?curid="));
}

std::unique_ptr<PassageReader> open_wiki(InputFile& input) {
  return std::make_unique<WikiReader>(input);
}

}  // namespace pds
