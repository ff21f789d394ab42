#include "corpus/store/sources.hpp"

#include <algorithm>
#include <mutex>

#include "base/error.hpp"
#include "base/text.hpp"

// A block is a run of records, each ended by a zero byte: "@" and the name of a file, or a
// sentence as "N text", where N is the distance in lines from the file's last sentence in the
// block. The places of the tokens may follow N: "=" if they are the runs between spaces, or else
// ",size" for each, as ",gap:size" unless it starts one byte after the last, and with "-" at the
// end if it is broken.
namespace pds {
namespace {

void write_places(std::string_view text, std::span<const SourcePlace> places, std::string& record) {
  if (places.empty()) return;
  const auto is_at = [&](const SourcePlace& place, std::string_view word) {
    return !place.broken && text.data() + place.begin == word.data() && place.size == word.size();
  };
  if (std::ranges::equal(places, split_words(text), is_at)) return record.push_back('=');
  std::int64_t end = -1;
  for (const SourcePlace& place : places) {
    record += ',';
    if (place.begin != end + 1) record.append(std::to_string(place.begin - end)).push_back(':');
    record.append(std::to_string(place.size)).append(place.broken ? "-" : "");
    end = place.begin + place.size;
  }
}

/// False if the list is not as `write_places` makes it for this text.
bool read_places(std::string_view list, std::string_view text, std::vector<SourcePlace>& places) {
  const auto add = [&](std::int64_t begin, std::size_t size, bool broken) {
    places.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(size), broken});
  };
  if (list == "=") {
    for (const std::string_view word : split_words(text))
      add(word.data() - text.data(), word.size(), false);
    return true;
  }
  std::int64_t end = -1;
  for (std::string_view item : split(list.substr(1), ',')) {
    const bool broken = item.ends_with('-');
    if (broken) item.remove_suffix(1);
    const std::size_t colon = item.find(':');
    const auto gap = colon == std::string_view::npos ? 1 : parse_number<int>(item.substr(0, colon));
    const auto size = parse_number<std::uint32_t>(item.substr(colon + 1));
    if (!gap || !size || end + *gap < 0 || end + *gap + *size > std::ssize(text)) return false;
    add(end + *gap, *size, broken);
    end += *gap + std::int64_t{*size};
  }
  return true;
}

}  // namespace

struct Sources::Block {
  struct Sentence {
    std::string_view file;
    std::uint64_t line;
    std::string_view places;
    std::string_view text;
  };
  std::size_t number;
  std::string records;
  std::vector<Sentence> sentences;  ///< Views of `records`.
};

/// A concordance reads sentences in order, many of them from one block.
struct Sources::LastBlock {
  std::mutex mutex;
  std::shared_ptr<const Block> block;
};

void SourceBlock::add(std::string_view file, std::uint64_t line, std::string_view text,
                      std::span<const SourcePlace> places) {
  if (sentences_ == 0 || file != file_ || line < line_) {
    file_ = file;
    line_ = 0;
    text_.append("@").append(file).push_back('\0');
  }
  text_.append(std::to_string(line - line_));
  write_places(text, places, text_);
  text_.append(" ").append(text).push_back('\0');
  line_ = line;
  ++sentences_;
}

void SourceBlock::compress() {
  text_ = TextBlocks::compress(text_);
}

void Sources::add(const SourceBlock& block) {
  if (block.sentences_ == 0) return;
  blocks_.add(block.text_);
  last_ = std::make_shared<LastBlock>();
  ends_.push_back((empty() ? 0 : ends_.back()) + block.sentences_);
}

std::shared_ptr<const Sources::Block> Sources::open_block(std::size_t number) const {
  if (const std::scoped_lock lock(last_->mutex); last_->block && last_->block->number == number) {
    return last_->block;
  }
  auto block = std::make_shared<Block>(Block{number, blocks_.text(number), {}});
  std::string_view file;
  std::uint64_t line = 0;
  for (const std::string_view record : split(block->records, '\0')) {
    if (record.starts_with('@')) {
      file = record.substr(1);
      line = 0;
    } else if (const std::size_t space = record.find(' '); space != std::string_view::npos) {
      const std::size_t digits = record.find_first_of(" ,=");
      line += parse_number<std::uint64_t>(record.substr(0, digits)).value_or(0);
      block->sentences.push_back(
          {file, line, record.substr(digits, space - digits), record.substr(space + 1)});
    }
  }
  const std::scoped_lock lock(last_->mutex);
  return last_->block = std::move(block);
}

SourceSentence Sources::sentence(std::uint64_t number) const {
  const std::size_t index = std::upper_bound(ends_.begin(), ends_.end(), number) - ends_.begin();
  if (index == ends_.size()) throw Error("the corpus keeps no text for sentence {}", number);
  const std::shared_ptr<const Block> block = open_block(index);
  number -= index == 0 ? 0 : ends_[index - 1];
  blocks_.require(number < block->sentences.size());
  const auto& [file, line, places, text] = block->sentences[number];
  SourceSentence found{std::string(file), line, std::string(text), {}};
  blocks_.require(places.empty() || read_places(places, text, found.places));
  std::replace(found.text.begin(), found.text.end(), '\n', ' ');
  return found;
}

std::vector<std::pair<std::string, std::uint64_t>> Sources::files() const {
  std::vector<std::pair<std::string, std::uint64_t>> runs;
  std::uint64_t sentences = 0;
  for (std::size_t number = 0; number < blocks_.size(); ++number) {
    const std::shared_ptr<const Block> block = open_block(number);
    for (const Block::Sentence& sentence : block->sentences) {
      if (runs.empty() || runs.back().first != sentence.file) runs.emplace_back(sentence.file, 0);
      runs.back().second = ++sentences;
    }
  }
  return runs;
}

void Sources::write(ContainerWriter& writer) const {
  blocks_.write(writer, "sources");
  writer.add("sources.sentences", ends_);
}

Sources Sources::read(const Container& container) {
  Sources sources;
  sources.last_ = std::make_shared<LastBlock>();
  sources.blocks_ = TextBlocks::read(container, "sources");
  const auto ends = container.read<std::uint64_t>("sources.sentences");
  sources.blocks_.require(ends.size() == sources.blocks_.size() &&
                          std::is_sorted(ends.begin(), ends.end()));
  sources.ends_.assign(ends.begin(), ends.end());
  return sources;
}

}  // namespace pds
