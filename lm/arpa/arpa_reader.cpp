#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "base/fingerprint.hpp"
#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/arpa/backoff_table.hpp"

namespace pds {
namespace {

constexpr std::uint64_t kMaxPreambleLines = 10'000;
constexpr std::uint64_t kMaxWords = 1'000'000'000;
constexpr std::uint64_t kMaxNgramsAnOrder = 4'000'000'000;
constexpr std::size_t kMaxLineBytes = 65'536;
constexpr std::uint64_t kBytesAWord = 200;
constexpr std::uint64_t kLinesAStep = 1 << 14;
/// For a symbol that the file lacks: what KenLM gives a missing <unk>.
constexpr float kLog10Missing = -100;

/// The start of a piece of the file, for a message.
std::string excerpt(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return std::string(text);
  while ((text[length] & 0xc0) == 0x80) --length;  // Not within a character.
  return std::string(text.substr(0, length)) + "...";
}

/// Only spaces and tabs separate fields, as in KenLM: a word may hold any other white space.
bool separates_fields(char byte) {
  return byte == ' ' || byte == '\t';
}

void split_fields(std::string_view line, std::vector<std::string_view>& fields) {
  fields.clear();
  for (const auto* end = line.begin();;) {
    const auto* start = std::find_if_not(end, line.end(), separates_fields);
    if (start == line.end()) return;
    end = std::find_if(start, line.end(), separates_fields);
    fields.emplace_back(start, end);
  }
}

using Values = BackoffTable::Values;

class ArpaReader {
 public:
  ArpaReader(const std::filesystem::path& path, const Runtime& runtime)
      : lines_(path), runtime_(runtime) {
    lines_.keep_unnormalised();
  }

  LanguageModel read() {
    read_header();
    const int order = static_cast<int>(counts_.size());
    const std::uint64_t total = std::reduce(counts_.begin(), counts_.end());
    require_memory(fmt::format("reading the {} n-grams that {} announces", total, lines_.name()),
                   total * BackoffTable::kPeakBytesAnNgram + counts_[0] * kBytesAWord,
                   "prune the model");
    BackoffTable table(order);
    Progress progress(runtime_, "Reading the ARPA file", total);
    read_words(table, progress);
    for (int length = 2; length <= order; ++length) read_ngrams(length, table, progress);
    expect("\\end\\");
    while (advance()) {
      if (!line_.starts_with('#')) fail("there is text after \\end\\; a file holds one model");
    }
    return {std::move(vocabulary_),
            table.pack(runtime_),
            {fmt::format("order={} source=arpa", order), fingerprint_}};
  }

 private:
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw lines_.error(fmt::format(format, std::forward<Args>(args)...));
  }
  [[noreturn]] void fail_as_repeated(std::uint64_t line) const {
    throw error_at(lines_.name(), line, "an earlier line has the same n-gram; remove one");
  }

  /// To the next line that is not blank.
  bool advance() {
    while (lines_.next(line_)) {
      if (line_.size() > kMaxLineBytes)
        fail("the line is longer than the limit of {} bytes", kMaxLineBytes);
      if (trim(line_).empty()) continue;
      split_fields(line_, fields_);
      line_ = trim(line_);
      return true;
    }
    line_ = {};
    return false;
  }
  /// The same within the model, where comments are skipped too and the file must go on.
  void advance_within() {
    do {
      if (!advance()) fail("the file ends before \\end\\, so it is cut short; copy it again");
    } while (line_.starts_with('#'));
    fingerprint_ = fingerprint(line_, fingerprint_);
  }
  void expect(std::string_view marker) const {
    if (to_lower(line_) != marker) {
      fail("expected {} here, as the header lists {} orders, but found '{}'", marker,
           counts_.size(), excerpt(line_));
    }
  }

  /// IRSTLM's own formats have the layout of ARPA and other numbers; a first word names them.
  void refuse_irstlm() const {
    const std::string_view mark = fields_.front();
    const bool quantised = mark == "qARPA" || mark == "Qblmt";
    if (!quantised && mark != "iARPA" && mark != "blmt") return;
    fail(
        "this is IRSTLM's {} format, not ARPA; convert {} with IRSTLM's 'compile-lm --text=yes IN "
        "OUT'",
        mark, quantised ? "the model that it was quantised from" : "it");
  }

  void read_header() {
    do {
      if (!advance()) throw Error("{} is not an ARPA file: it has no \\data\\ line", lines_.name());
      if (lines_.line_number() > kMaxPreambleLines + 1) {
        fail("more lines than the limit of {} come before \\data\\; is this an ARPA file?",
             kMaxPreambleLines);
      }
      refuse_irstlm();
    } while (!line_.starts_with('\\') || to_lower(line_) != "\\data\\");
    for (advance_within(); counts_.empty() || !line_.starts_with('\\'); advance_within()) {
      const std::size_t length = counts_.size() + 1;
      const std::string line = to_lower(line_);
      const auto sides = split(line, '=');
      if (sides.size() != 2 || !line.starts_with("ngram") ||
          parse_number<std::size_t>(trim(sides[0].substr(5))) != length) {
        fail("expected 'ngram {}=COUNT', but found '{}'", length, excerpt(line_));
      }
      if (length > kMaxOrder) fail("the model's order is above the limit of {}", kMaxOrder);
      const std::uint64_t most = length == 1 ? kMaxWords : kMaxNgramsAnOrder;
      const auto count = parse_number<std::uint64_t>(trim(sides[1]));
      if (!count || *count > most || (length == 1 && count == 0U)) {
        fail("the number of {}-grams must be from {} to the limit of {}, not '{}'", length,
             length == 1 ? 1 : 0, most, excerpt(sides[1]));
      }
      counts_.push_back(*count);
    }
  }

  float parse_value(std::string_view text, std::string_view name, float most) const {
    auto value = parse_number<float>(text);
    // A number too close to 0 for a float.
    if (!value && std::abs(parse_number<double>(text).value_or(1)) < 1) value = 0;
    if (!value || !(*value <= most)) {
      fail("'{}' is not a log10 {}: expected a number of at most {}, with a decimal point",
           excerpt(text), name, most);
    }
    return std::isinf(*value) ? kLog10Zero : *value;
  }

  /// Passes each n-gram to `take`, and stops on the line after the last. The header's count is
  /// checked, never trusted.
  template <class Take>
  void read_section(int length, Progress& progress, const Take& take) {
    const std::uint64_t announced = counts_[length - 1];
    const std::string marker = fmt::format("\\{}-grams:", length);
    if (announced == 0 && to_lower(line_) != marker) return;
    expect(marker);
    std::uint64_t found = 0;
    for (advance_within(); !line_.starts_with('\\'); advance_within()) {
      if (++found % kLinesAStep == 0) progress.advance(kLinesAStep);
      if (found > announced) continue;
      const std::span<const std::string_view> fields = fields_;
      const int extra = static_cast<int>(fields.size()) - length;
      if (extra != 1 && extra != 2) {
        fail("expected a log10 probability, a {}-gram and perhaps a back-off, but found '{}'",
             length, excerpt(line_));
      }
      take(fields.subspan(1, length),
           {parse_value(fields.front(), "probability", 0),
            extra == 2 ? parse_value(fields.back(), "back-off", -kLog10Zero) : 0});
    }
    if (found != announced) {
      fail(
          "the header announces {} {}-grams, but the section that ends here has {}; correct the "
          "header, or copy the file again",
          announced, length, found);
    }
    progress.advance(found % kLinesAStep);
  }

  void read_words(BackoffTable& table, Progress& progress) {
    Vocabulary listed;
    std::vector<std::optional<Values>> values(kFirstWord);
    read_section(1, progress, [&](std::span<const std::string_view> words, Values read) {
      const WordId id = listed.add(words.front());
      values.resize(listed.size());
      if (values[id]) fail_as_repeated(lines_.line_number());
      values[id] = read;
    });
    if (const auto capitals = listed.find("<UNK>"); capitals && !values[kUnknownWord]) {
      values[kUnknownWord].swap(values[*capitals]);
    }
    std::vector<WordId> ids;
    for (WordId id = 0; id < listed.size(); ++id) {
      if (id < kFirstWord || values[id]) ids.push_back(id);
    }
    std::sort(ids.begin() + kFirstWord, ids.end(), [&](WordId a, WordId b) {
      const float difference = values[a]->log10_probability - values[b]->log10_probability;
      return difference != 0 ? difference > 0 : listed.token(a) < listed.token(b);
    });
    for (const WordId id : ids) {
      if (!values[id]) {
        runtime_.observer->warning(fmt::format("{} has no {}, which gets a log10 probability of {}",
                                               lines_.name(), listed.token(id), kLog10Missing));
      }
      // Queries are in NFC, so a word gets that form, unless another word has it.
      const std::string normal = to_nfc(listed.token(id));
      const bool taken = listed.find(normal) || vocabulary_.find(normal);
      vocabulary_.add(taken ? listed.token(id) : normal);
      table.add_word(values[id].value_or(Values{kLog10Missing, 0}), !values[id]);
    }
  }

  void read_ngrams(int length, BackoffTable& table, Progress& progress) {
    constexpr std::size_t kBatch = 128;
    std::vector<WordId> ids;
    std::vector<Values> values;
    std::vector<std::uint64_t> lines;
    const auto add_batch = [&] {
      const std::size_t added = table.add(length, ids, values);
      if (added < values.size()) fail_as_repeated(lines[added]);
      ids.clear();
      values.clear();
      lines.clear();
    };
    read_section(length, progress, [&](std::span<const std::string_view> words, Values read) {
      for (const std::string_view word : words) ids.push_back(id_of(word));
      values.push_back(read);
      lines.push_back(lines_.line_number());
      if (values.size() == kBatch) add_batch();
    });
    add_batch();
  }

  WordId id_of(std::string_view word) const {
    if (const auto id = vocabulary_.find(word)) return *id;
    if (const auto id = vocabulary_.find(to_nfc(word))) return *id;
    if (word != "<UNK>") fail("'{}' is not among the 1-grams; list it there", excerpt(word));
    return kUnknownWord;
  }

  LineReader lines_;
  const Runtime& runtime_;
  std::string_view line_;
  std::vector<std::string_view> fields_;
  std::uint64_t fingerprint_ = 0;
  std::vector<std::uint64_t> counts_;
  Vocabulary vocabulary_;
};

}  // namespace

LanguageModel read_arpa(const std::filesystem::path& path, const Runtime& runtime) {
  return ArpaReader(path, runtime).read();
}

}  // namespace pds
