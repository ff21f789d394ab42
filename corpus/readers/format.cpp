#include "corpus/readers/format.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/fields/quantities.hpp"

namespace pds {
namespace {

class ReadyPassages : public DocumentReader {
 public:
  explicit ReadyPassages(std::vector<Passage> passages) : passages_(std::move(passages)) {}

 private:
  bool read_more(std::vector<Passage>& passages) override {
    passages = std::exchange(passages_, {});
    return !passages.empty();
  }

  std::vector<Passage> passages_;
};

Error too_many_fields(const Document& document) {
  return error_at(
      document.file, document.line,
      fmt::format(
          "this document has more fields than the limit of {}; remove those that you do not need",
          kMaxDocumentFields));
}

}  // namespace

bool DocumentReader::next(Passage& passage) {
  while (taken_ == ready_.size()) {
    ready_.clear();
    taken_ = 0;
    if (!read_more(ready_)) return false;
  }
  passage = std::move(ready_[taken_++]);
  return true;
}

std::unique_ptr<PassageReader> reader_of(std::vector<Passage> passages) {
  return std::make_unique<ReadyPassages>(std::move(passages));
}

void add_field(Document& document, std::string_view name, std::string_view value) {
  std::string tidy;
  for (const std::string_view word : split_words(value))
    tidy.append(tidy.empty() ? "" : " ").append(word);
  const auto taken = [&](const auto& field) { return field.first == name; };
  if (name.empty() || tidy.empty() || std::ranges::any_of(document.fields, taken)) return;
  if (document.fields.size() == kMaxDocumentFields) throw too_many_fields(document);
  document.fields.emplace_back(name, std::move(tidy));
}

void add_date(Document& document, std::string_view date) {
  add_field(document, "date", date);
  if (const auto year = year_in(date); year && value_of(document.fields, "year").empty())
    add_field(document, "year", std::to_string(*year));
}

Passage start_of(Document document) {
  Passage passage{document.file, document.line};
  passage.document = std::make_shared<const Document>(std::move(document));
  return passage;
}

Passage start_of(Document document, Remarks& remarks) {
  if (document.fields.size() > kMaxDocumentFields) throw too_many_fields(document);
  std::erase_if(document.fields, [&](const auto& field) {
    if (field.second.size() <= kMaxFieldBytes) return false;
    remarks.warn(
        "values that are too long to keep",
        fmt::format(
            "{}:{}: the field '{:.40}' is longer than the limit of {} bytes, and is left out",
            document.file, document.line, field.first, kMaxFieldBytes));
    return true;
  });
  for (auto& [name, value] : document.fields) {
    if (!std::ranges::all_of(value, is_ascii)) value = to_nfc(value);
  }
  return start_of(std::move(document));
}

bool shows_utf8(ByteSource& bytes, std::size_t count) {
  std::string_view start = bytes.peek(count + 1);
  while (count > 0 && count < start.size() && (start[count] & 0xc0) == 0x80) --count;
  start = start.substr(0, count);
  return !std::ranges::all_of(start, is_ascii) && is_utf8(start);
}

}  // namespace pds
