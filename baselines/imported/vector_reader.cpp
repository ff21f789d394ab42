#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <utility>

#include "base/io/byte_source.hpp"
#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "baselines/imported/vector_collector.hpp"
#include "baselines/imported/vector_file.hpp"

namespace pds {
namespace {

static_assert(std::endian::native == std::endian::little, "word2vec's floats are little-endian");

using Fields = std::vector<std::string_view>;

/// 793712314, which starts fastText's .bin and .ftz files.
constexpr std::string_view kFastTextMagic = "\xBA\x16\x4F\x2F";

bool is_digits(std::string_view field) {
  return !field.empty() && field.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_number(std::string_view field) {
  return parse_number<double>(field).has_value();
}

std::optional<VectorHeader> header_of(const Fields& fields) {
  if (fields.size() != 2 || !is_digits(fields[0]) || !is_digits(fields[1])) return std::nullopt;
  constexpr auto kTooLarge = ~std::uint64_t{0};
  return VectorHeader{parse_number<std::uint64_t>(fields[0]).value_or(kTooLarge),
                      parse_number<std::uint64_t>(fields[1]).value_or(kTooLarge)};
}

/// The two forms have the same header. Raw floats soon show a control character; in a file too
/// short for that, the first vector has bytes outside ASCII and does not end in a number.
bool is_binary(std::string_view body) {
  const auto is_control = [](unsigned char byte) {
    return byte < '\t' || (byte > '\r' && byte < ' ');
  };
  const std::string_view first_line = body.substr(0, body.find_first_of("\r\n"));
  const Fields fields = split_words(first_line);
  if (fields.size() > 2 && is_number(fields.back()) && is_utf8(first_line)) return false;
  if (std::ranges::any_of(body, is_control)) return true;
  return fields.size() > 1 && !is_number(fields.back()) && !is_utf8(first_line);
}

/// Each vector is its key, a space and its floats. The word2vec tool adds a line end.
Embeddings read_binary(ByteSource& source, VectorHeader header, const Runtime& runtime) {
  VectorCollector collector(source.name(), header.dimensions, header.vectors, runtime);
  std::vector<float> vector(header.dimensions);
  const std::span bytes(reinterpret_cast<char*>(vector.data()), vector.size() * sizeof(float));
  const auto error = [&](std::string_view problem) {
    return Error(
        "{}: vector {} {}; the header says {} vectors of {} dimensions, so either it is wrong or "
        "the file is damaged",
        source.name(), collector.count() + 1, problem, header.vectors, header.dimensions);
  };
  for (;;) {
    std::string key;
    for (char byte = 0; source.read({&byte, 1}) == 1 && byte != ' ';) {
      if (!key.empty() || byte != '\n') key += byte;
      if (key.size() > VectorCollector::kMaxKeyBytes) {
        throw error(fmt::format("has a key of over {} bytes", VectorCollector::kMaxKeyBytes));
      }
    }
    const std::size_t filled = source.read(bytes);
    if (key.empty() && filled == 0) return std::move(collector).finish();
    if (filled < bytes.size()) {
      throw error(fmt::format("ends after {} values", filled / sizeof(float)));
    }
    if (key.find_first_of(std::string_view("\n\0", 2)) != std::string::npos) {
      throw error("does not start with a key");
    }
    if (!std::ranges::all_of(vector, [](float value) { return std::isfinite(value); })) {
      throw error("has a value that is not a finite number");
    }
    // The word2vec tool cuts long words, even inside a character.
    is_utf8(key) ? collector.add(to_nfc(key), vector) : collector.add_unreadable();
  }
}

/// Reads lines of a key and its values. The values are counted from the end of the line, since a
/// key may have spaces in it.
class TextReader {
 public:
  explicit TextReader(std::unique_ptr<ByteSource> source) : lines_(std::move(source)) {
    lines_.mark_invalid_bytes();
  }

  Embeddings read(const Runtime& runtime) {
    if (!next_fields()) throw Error("{}: the file has no vectors", lines_.name());
    const auto header = header_of(fields_);
    const std::uint64_t dimensions = header ? header->dimensions : values_in_line();
    if (!header && dimensions == 0) {
      throw lines_.error(
          "expected word2vec's header (two counts), or a word and its values with spaces between "
          "them and a decimal point");
    }
    source_of_dimensions_ =
        header ? "the header says" : fmt::format("line {} has", lines_.line_number());
    VectorCollector collector(lines_.name(), dimensions,
                              header ? std::optional(header->vectors) : std::nullopt, runtime);
    vector_.resize(dimensions);
    for (bool more = !header || next_fields(); more; more = next_fields()) {
      std::string key = parse_line();
      const bool is_cut = key.find("\uFFFD") != std::string::npos;
      is_cut ? collector.add_unreadable() : collector.add(std::move(key), vector_);
    }
    return std::move(collector).finish();
  }

 private:
  bool next_fields() {
    // Far above any real line, and low enough that its fields take little memory.
    constexpr std::size_t kMaxLineBytes = Embeddings::kMaxDimensions * 64;
    for (std::string_view line; lines_.next(line);) {
      if (line.size() > kMaxLineBytes) {
        throw lines_.error(fmt::format("the line is too long for a vector of at most {} dimensions",
                                       Embeddings::kMaxDimensions));
      }
      fields_ = split_words(line);
      if (fields_.empty()) continue;
      // A key of white space leaves a line that starts with some and has only the values.
      const bool only_values =
          vector_.empty() ? !is_digits(fields_[0]) && std::ranges::all_of(fields_, is_number)
                          : fields_.size() == vector_.size();
      if (only_values && fields_[0].data() != line.data())
        fields_.insert(fields_.begin(), line.substr(0, 0));
      return true;
    }
    return false;
  }

  /// The numbers at the end of the line, after a key of one field or more.
  std::size_t values_in_line() const {
    return std::find_if_not(fields_.rbegin(), fields_.rend() - 1, is_number) - fields_.rbegin();
  }

  /// "route 66" is a key where the values are written with decimals. Otherwise a number in a key's
  /// last place is a value too many.
  bool key_ends_in_value(std::size_t key_fields) const {
    if (key_fields == 1 || !is_number(fields_[key_fields - 1])) return false;
    const auto has_decimals = [](std::string_view field) {
      return field.find('.') != std::string_view::npos;
    };
    return !is_digits(fields_[key_fields - 1]) ||
           !std::ranges::all_of(std::span(fields_).subspan(key_fields), has_decimals);
  }

  /// Fills `vector_` and returns the key.
  std::string parse_line() {
    if (fields_.size() <= vector_.size()) throw wrong_length();
    const std::size_t key_fields = fields_.size() - vector_.size();
    if (key_ends_in_value(key_fields)) throw wrong_length();
    for (std::size_t i = 0; i < vector_.size(); ++i) vector_[i] = value_of(fields_[key_fields + i]);
    const std::string_view last = fields_[key_fields - 1];
    std::string key(fields_.front().data(), last.data() + last.size());
    if (key.size() > VectorCollector::kMaxKeyBytes) {
      throw lines_.error(fmt::format("the key is longer than the limit of {} bytes",
                                     VectorCollector::kMaxKeyBytes));
    }
    return key;
  }

  float value_of(std::string_view field) const {
    auto value = parse_number<float>(field);
    if (!value && std::abs(parse_number<double>(field).value_or(1)) < 1) value = 0;  // Underflow.
    if (!value || !std::isfinite(*value)) {
      throw lines_.error(fmt::format(
          "'{:.40}' is not a finite number; a line must end in {} numbers with a decimal point",
          field, vector_.size()));
    }
    return *value;
  }

  Error wrong_length() const {
    return lines_.error(fmt::format("this vector has {} values, but {} {}; correct one of them",
                                    values_in_line(), source_of_dimensions_, vector_.size()));
  }

  LineReader lines_;
  Fields fields_;
  std::vector<float> vector_;
  std::string source_of_dimensions_;
};

}  // namespace

Embeddings read_vector_file(const std::filesystem::path& path, const Runtime& runtime) {
  // Enough for the first vector, however long.
  constexpr std::size_t kSampleBytes = Embeddings::kMaxDimensions * 32;
  auto source = std::make_unique<ByteSource>(path);
  const std::string_view sample = source->peek(kSampleBytes);
  if (sample.starts_with(kFastTextMagic)) {
    throw Error(
        "{}: this is a fastText model, not a file of word vectors; give the .vec file that comes "
        "with it, or make one with 'fasttext print-word-vectors MODEL < WORDS'",
        source->name());
  }
  const std::size_t header_bytes = sample.find('\n') + 1;
  const auto header = header_of(split_words(sample.substr(0, header_bytes)));
  if (!header || !is_binary(sample.substr(header_bytes))) {
    return TextReader(std::move(source)).read(runtime);
  }
  std::vector<char> header_line(header_bytes);
  source->read(header_line);
  return read_binary(*source, *header, runtime);
}

}  // namespace pds
