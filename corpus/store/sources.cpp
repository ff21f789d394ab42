#include "corpus/store/sources.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

// A block is a run of records, each ended by a zero byte: "@" and the name of a file, or a
// sentence as "N text", where N is the distance in lines from the file's last sentence in the
// block.
namespace pds {

void SourceBlock::add(std::string_view file, std::uint64_t line, std::string_view text) {
  if (sentences_ == 0 || file != file_ || line < line_) {
    file_ = file;
    line_ = 0;
    text_.append("@").append(file).push_back('\0');
  }
  text_.append(std::to_string(line - line_)).append(" ").append(text).push_back('\0');
  line_ = line;
  ++sentences_;
}

void SourceBlock::compress() {
  text_ = TextBlocks::compress(text_);
}

void Sources::add(const SourceBlock& block) {
  if (block.sentences_ == 0) return;
  blocks_.add(block.text_);
  ends_.push_back((empty() ? 0 : ends_.back()) + block.sentences_);
}

SourceSentence Sources::sentence(std::uint64_t number) const {
  const std::size_t block = std::upper_bound(ends_.begin(), ends_.end(), number) - ends_.begin();
  if (block == ends_.size()) throw Error("the corpus keeps no text for sentence {}", number);
  std::uint64_t next = block == 0 ? 0 : ends_[block - 1];
  const std::string text = blocks_.text(block);
  SourceSentence found{};
  for (const std::string_view record : split(text, '\0')) {
    if (record.starts_with('@')) {
      found = {std::string(record.substr(1)), 0, ""};
      continue;
    }
    const std::size_t space = record.find(' ');
    found.line += parse_number<std::uint64_t>(record.substr(0, space)).value_or(0);
    if (next++ == number) {
      found.text = record.substr(space + 1);
      break;
    }
  }
  blocks_.require(!found.text.empty());
  std::replace(found.text.begin(), found.text.end(), '\n', ' ');
  return found;
}

std::vector<std::pair<std::string, std::uint64_t>> Sources::files() const {
  std::vector<std::pair<std::string, std::uint64_t>> runs;
  std::uint64_t sentences = 0;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    const std::string text = blocks_.text(block);
    blocks_.require(text.starts_with('@'));
    for (const std::string_view record : split(text, '\0')) {
      if (record.starts_with('@')) {
        if (runs.empty() || runs.back().first != record.substr(1))
          runs.emplace_back(record.substr(1), sentences);
      } else if (!record.empty()) {
        runs.back().second = ++sentences;
      }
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
  sources.blocks_ = TextBlocks::read(container, "sources");
  const auto ends = container.read<std::uint64_t>("sources.sentences");
  sources.blocks_.require(ends.size() == sources.blocks_.size() &&
                          std::is_sorted(ends.begin(), ends.end()));
  sources.ends_.assign(ends.begin(), ends.end());
  return sources;
}

}  // namespace pds
