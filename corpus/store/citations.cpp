#include "corpus/store/citations.hpp"

#include <algorithm>
#include <mutex>

#include "base/error.hpp"
#include "base/text.hpp"

// A block is a run of records, each ended by a zero byte: "@" and the name of a file, "#" and the
// page of the sentences that follow in that file, or for a sentence its distance in lines from the
// file's last sentence in the block.
namespace pds {

struct Citations::Block {
  std::size_t number;
  std::string text;
  std::vector<Record> records;  ///< Views of `text`.
};

/// A concordance reads sentences in order, many of them from one block.
struct Citations::LastBlock {
  std::mutex mutex;
  std::shared_ptr<const Block> block;
};

void CitationBlock::add(std::string_view file, std::uint64_t line, std::string_view page) {
  if (sentences_ == 0 || file != file_ || line < line_) {
    file_ = file;
    line_ = 0;
    page_.clear();
    text_.append("@").append(file).push_back('\0');
  }
  if (page != page_) text_.append("#").append(page_ = page).push_back('\0');
  text_.append(std::to_string(line - line_)).push_back('\0');
  line_ = line;
  ++sentences_;
}

void Citations::add(const CitationBlock& block) {
  if (block.sentences_ == 0) return;
  blocks_.add(block.text_);
  last_ = std::make_shared<LastBlock>();
  ends_.push_back(start_of(blocks()) + block.sentences_);
}

std::shared_ptr<const Citations::Block> Citations::open_block(std::size_t number) const {
  if (const std::scoped_lock lock(last_->mutex); last_->block && last_->block->number == number) {
    return last_->block;
  }
  auto block = std::make_shared<Block>(Block{number, blocks_.text(number), {}});
  std::string_view file;
  std::string_view page;
  std::uint64_t line = 0;
  for (const std::string_view record : split(block->text, '\0')) {
    if (record.starts_with('@')) {
      file = record.substr(1);
      line = 0;
      page = {};
    } else if (record.starts_with('#')) {
      page = record.substr(1);
    } else if (!record.empty()) {
      const std::size_t digits = std::min(record.find_first_of(" ,="), record.size());
      line += parse_number<std::uint64_t>(record.substr(0, digits)).value_or(0);
      block->records.push_back({file, line, record.substr(digits), page});
    }
  }
  blocks_.require(block->records.size() == ends_[number] - start_of(number));
  const std::scoped_lock lock(last_->mutex);
  return last_->block = std::move(block);
}

Citation Citations::of(std::uint64_t sentence) const {
  const std::size_t index = std::ranges::upper_bound(ends_, sentence) - ends_.begin();
  if (index == ends_.size()) throw Error("the corpus keeps no text for sentence {}", sentence);
  const std::shared_ptr<const Block> block = open_block(index);
  const Record& record = block->records[sentence - start_of(index)];
  return {std::string(record.file), record.line, std::string(record.page)};
}

void Citations::read_block(std::size_t block,
                           const std::function<void(std::uint64_t, const Record&)>& visit) const {
  std::uint64_t number = start_of(block);
  for (const auto open = open_block(block); const Record& record : open->records)
    visit(number++, record);
}

void Citations::write(ContainerWriter& writer) const {
  blocks_.write(writer, "sources");
  writer.add("sources.sentences", ends_);
}

Citations Citations::read(const Container& container) {
  Citations citations;
  citations.last_ = std::make_shared<LastBlock>();
  citations.blocks_ = TextBlocks::read(container, "sources");
  const auto ends = container.read<std::uint64_t>("sources.sentences");
  citations.blocks_.require(ends.size() == citations.blocks_.size() &&
                            std::ranges::is_sorted(ends));
  citations.ends_.assign(ends.begin(), ends.end());
  return citations;
}

}  // namespace pds
