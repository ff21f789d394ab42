#include "baselines/imported/vector_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <memory>
#include <optional>
#include <unordered_set>
#include <utility>

#include "base/budget.hpp"
#include "base/io/byte_source.hpp"
#include "base/io/line_reader.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

static_assert(std::endian::native == std::endian::little, "word2vec's floats are little-endian");

using Fields = std::vector<std::string_view>;

/// 793712314, which starts fastText's .bin and .ftz files.
constexpr std::string_view kFastTextMagic = "\xBA\x16\x4F\x2F";

/// The first line of a word2vec file.
struct VectorHeader {
  std::uint64_t vectors;
  std::uint64_t dimensions;
};

/// Gathers the vectors of a file in any form, and holds them against the limits and its header.
/// Memory follows what has been read, not what the header claims.
class VectorCollector {
 public:
  static constexpr std::size_t kMaxKeyBytes = 4096;

  VectorCollector(std::string file, std::uint64_t dimensions, std::optional<std::uint64_t> claimed,
                  const Runtime& runtime)
      : file_(std::move(file)),
        dimensions_(dimensions),
        claimed_(claimed),
        runtime_(runtime),
        // `add` asks the budget itself, and can name the amount.
        progress_(runtime, "reading vectors", claimed.value_or(0)) {
    if (dimensions < 1 || dimensions > Embeddings::kMaxDimensions) {
      throw Error("{}: the vectors have {} dimensions; the limits are 1 and {}", file_, dimensions,
                  Embeddings::kMaxDimensions);
    }
  }

  /// Vectors given so far, those left out included.
  std::uint64_t count() const { return count_; }
  /// `key` is UTF-8 in NFC. The vector is left out, and counted, if it is blank or has come before.
  void add(std::string key, std::span<const float> vector) {
    constexpr std::uint64_t kProgressStep = 256;
    if (++count_ % kProgressStep == 0) progress_.advance(kProgressStep);
    if (trim(key).empty()) {
      ++blank_;
      return;
    }
    if (!seen_.insert(key).second) {
      if (first_repeated_.empty()) first_repeated_ = key;
      return;
    }
    check_memory(key.size());
    keys_.push_back(std::move(key));
    const std::size_t filled = values_.size();
    // A header that has proved an eighth true saves the last, largest copies.
    if (claimed_ && *claimed_ <= 8 * count_) values_.reserve(*claimed_ * dimensions_);
    values_.resize(filled + dimensions_);
    std::ranges::copy(vector, values_.data() + filled);
  }

  /// Counts a vector whose key is not text.
  void add_unreadable() {
    ++count_;
    ++unreadable_;
  }

  Embeddings finish() && {
    if (claimed_ && *claimed_ != count_) {
      throw error_at(file_, 1,
                     fmt::format("the header says {} vectors, but the file has {}; get the whole "
                                 "file again, or correct the header",
                                 *claimed_, count_));
    }
    std::string left_out;
    const auto report = [&](std::uint64_t count, std::string_view problem) {
      if (count == 0) return;
      left_out += fmt::format("{} {} vector(s) whose key {}",
                              left_out.empty() ? "left out" : ", and", count, problem);
    };
    report(blank_, "is blank");
    report(unreadable_, "is not UTF-8 (cut inside a character, or in another encoding)");
    report(count_ - blank_ - unreadable_ - keys_.size(),
           fmt::format("had come before, first '{}'", first_repeated_));
    if (!left_out.empty()) runtime_.observer->warning(fmt::format("{}: {}", file_, left_out));
    if (keys_.empty()) throw Error("{}: the file has no vectors", file_);
    return {std::move(keys_), dimensions_, std::move(values_)};
  }

 private:
  // The size of a compressed file says little, so the budget is asked every few megabytes. It must
  // have room for one copy of the values, and for the vectors that the header says are still to
  // come.
  void check_memory(std::size_t key_bytes) {
    constexpr std::uint64_t kStep = 4 << 20;
    constexpr std::uint64_t kBytesAKey = 160;
    const std::uint64_t vector_bytes = dimensions_ * sizeof(float);
    const std::uint64_t before =
        std::exchange(bytes_, bytes_ + vector_bytes + 2 * key_bytes + kBytesAKey);
    if (before / kStep == bytes_ / kStep) return;
    const std::uint64_t total =
        std::max(count_, std::min<std::uint64_t>(claimed_.value_or(0), UINT32_MAX));
    require_memory(fmt::format("reading {}{} vectors of {}", claimed_ ? "the " : "just the first ",
                               total, file_),
                   kStep + total * vector_bytes + (total - count_) * (bytes_ / count_),
                   "keep fewer vectors");
  }

  std::string file_;
  std::size_t dimensions_;
  std::optional<std::uint64_t> claimed_;
  const Runtime& runtime_;
  Progress progress_;
  std::vector<std::string> keys_;
  std::unordered_set<std::string> seen_;
  BigVector<float> values_;
  std::uint64_t count_ = 0;
  /// About what the keys and the values take.
  std::uint64_t bytes_ = 0;
  std::uint64_t unreadable_ = 0;
  std::uint64_t blank_ = 0;
  std::string first_repeated_;
};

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

void write_vectors(const Embeddings& embeddings, VectorFormat format, const TextSink& sink) {
  sink(fmt::format("{} {}\n", embeddings.size(), embeddings.dimensions()));
  std::string line;
  for (std::size_t row = 0; row < embeddings.size(); ++row) {
    line = embeddings.keys()[row];
    std::ranges::replace_if(
        line, [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }, '_');
    line += ' ';
    const auto vector = embeddings.vector(row);
    if (format == VectorFormat::kText) {
      fmt::format_to(std::back_inserter(line), "{}", fmt::join(vector, " "));
    } else {
      line.append(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
    }
    line += '\n';
    sink(line);
  }
}

}  // namespace pds
