#include "corpus/store/token_pages.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/parallel.hpp"

namespace pds {
namespace {

constexpr std::size_t kPagesInTask = 256;

struct BuiltPages {
  BigVector<std::uint64_t> packed;
  std::vector<std::uint32_t> page_checksums, sentences_before, list_checksums;
  std::string lists;
  std::vector<std::uint64_t> list_starts = {0};
};

std::uint32_t short_checksum(std::span<const std::byte> bytes) {
  return static_cast<std::uint32_t>(fingerprint(bytes));
}

/// Pages count from 1 here, so that 0 is "not seen yet".
void list_pages(std::span<const WordId> tokens, std::size_t words, BuiltPages& built) {
  std::vector<std::string> lists(words);
  std::vector<std::uint32_t> last_page(words);
  for (std::uint32_t page = 1; !tokens.empty(); ++page) {
    const auto in_page =
        tokens.first(std::min<std::size_t>(tokens.size(), TokenPages::kPageTokens));
    tokens = tokens.subspan(in_page.size());
    for (const WordId word : in_page) {
      std::uint32_t step = page - std::exchange(last_page[word], page);
      if (step == 0) continue;
      for (; step >= 0x80; step >>= 7) lists[word] += static_cast<char>(step | 0x80);
      lists[word] += static_cast<char>(step);
    }
  }
  std::size_t size = 0;
  for (const std::string& list : lists) size += list.size();
  built.lists.reserve(size);
  for (std::string& list : lists) {
    built.list_checksums.push_back(short_checksum(std::as_bytes(std::span(list))));
    built.lists += std::exchange(list, {});
    built.list_starts.push_back(built.lists.size());
  }
}

}  // namespace

TokenPages::TokenPages(const Corpus& corpus, const Runtime& runtime)
    : shape_{corpus.tokens().size(), corpus.vocabulary().size()},
      checked_(std::make_unique<std::atomic<bool>[]>(pages())) {
  const auto built = std::make_shared<BuiltPages>();
  built->packed.resize(pages() * page_length() + 1);
  std::ranges::fill(
      std::span(built->packed).last(std::min(page_length() + 1, built->packed.size())), 0);
  built->page_checksums.resize(pages());
  built->sentences_before.resize(pages());
  packed_ = built->packed;
  // The first task makes the index, while the other threads pack.
  parallel_for(pages() + 1, runtime.threads, [&](std::size_t task, int /*worker*/) {
    if (task == 0) return list_pages(corpus.tokens(), words(), *built);
    const std::size_t page = task - 1;
    const auto rest = corpus.tokens().subspan(page * kPageTokens);
    const auto in_page = rest.first(std::min<std::size_t>(rest.size(), kPageTokens));
    BitWriter writer(&built->packed[page * page_length()]);
    for (const std::uint32_t width = bits(); const WordId word : in_page) writer.put(word, width);
    writer.finish();
    built->page_checksums[page] = short_checksum(page_bytes(page));
    built->sentences_before[page] = std::ranges::count(in_page, kSentenceStart);
  });
  auto& sentences = built->sentences_before;
  std::exclusive_scan(sentences.begin(), sentences.end(), sentences.begin(), 0U);
  page_checksums_ = built->page_checksums;
  sentences_before_ = sentences;
  lists_ = built->lists;
  list_starts_ = built->list_starts;
  list_checksums_ = built->list_checksums;
  tokens_ = PackedField(packed_.data(), bits(), 0, bits());
  built_ = built;
}

TokenPages::TokenPages(const Container& file)
    : shape_(file.read_value<Shape>("tokens.shape")),
      packed_(file.map<std::uint64_t>("tokens.packed")),
      page_checksums_(file.read<std::uint32_t>("tokens.checksums")),
      sentences_before_(file.read<std::uint32_t>("tokens.sentences")),
      lists_(file.map<char>("occurrences.pages")),
      list_starts_(file.read<std::uint64_t>("occurrences.starts")),
      list_checksums_(file.read<std::uint32_t>("occurrences.checksums")),
      file_(file) {
  require(size() <= Corpus::kMaxTokens && words() >= kFirstWord && words() <= UINT32_MAX &&
          packed_.size() == pages() * page_length() + 1 && page_checksums_.size() == pages() &&
          sentences_before_.size() == pages() && list_checksums_.size() == words() &&
          list_starts_.size() == words() + 1 && std::ranges::is_sorted(list_starts_) &&
          list_starts_.back() == lists_.size());
  tokens_ = PackedField(packed_.data(), bits(), 0, bits());
  checked_ = std::make_unique<std::atomic<bool>[]>(pages());
}

void TokenPages::write(ContainerWriter& writer) const {
  writer.add_value("tokens.shape", shape_);
  writer.add("tokens.packed", packed_);
  writer.add("tokens.checksums", page_checksums_);
  writer.add("tokens.sentences", sentences_before_);
  writer.add("occurrences.pages", lists_);
  writer.add("occurrences.starts", list_starts_);
  writer.add("occurrences.checksums", list_checksums_);
}

std::span<const std::byte> TokenPages::page_bytes(std::size_t page) const {
  return std::as_bytes(packed_.subspan(page * page_length(), page_length()));
}

std::span<const std::byte> TokenPages::list_bytes(WordId word) const {
  require(word < words());
  const auto list = std::as_bytes(
      lists_.subspan(list_starts_[word], list_starts_[word + 1] - list_starts_[word]));
  require(short_checksum(list) == list_checksums_[word]);
  return list;
}

void TokenPages::check_page(std::size_t page, Position wanted) const {
  require(wanted < size() && short_checksum(page_bytes(page)) == page_checksums_[page]);
  checked_[page] = true;
}

void TokenPages::require(bool intact) const {
  if (file_) file_->require(intact, "the tokens are not as they were stored");
  if (!intact) throw DamagedFile("a position lies outside the corpus; make the files again");
}

std::uint64_t TokenPages::sentence_of(Position at) const {
  std::uint64_t starts = (*this)[at] == kSentenceStart ? 1 : 0;
  for (Position before = at - at % kPageTokens; before < at; ++before) {
    starts += tokens_[before] == kSentenceStart ? 1 : 0;
  }
  return sentences_before_[at / kPageTokens] + starts - 1;
}

Position TokenPages::start_of_sentence(std::uint64_t number) const {
  const std::size_t page = std::ranges::upper_bound(sentences_before_.subspan(1), number) -
                           sentences_before_.begin() - 1;
  std::uint64_t next = sentences_before_[page];
  Position at = page * kPageTokens;
  while (at < size() && ((*this)[at] != kSentenceStart || next++ < number)) ++at;
  return at;
}

void TokenPages::find(std::span<const WordId> wanted, const std::function<bool(Position)>& visit,
                      const std::function<bool(std::uint64_t, std::uint64_t)>& may_hold) const {
  std::vector<bool> listed(pages());
  std::vector<std::uint8_t> is_wanted(std::size_t{1} << bits());
  for (const WordId word : wanted) {
    std::uint64_t page = 0;
    int shift = 0;
    for (const std::byte byte : list_bytes(word)) {
      page += std::to_integer<std::uint64_t>(byte & std::byte{0x7f}) << shift;
      shift = byte >= std::byte{0x80} ? shift + 7 : 0;
      require(shift < 32 && page <= pages() && (page > 0 || shift > 0));
      if (shift == 0) listed[page - 1] = true;
    }
    is_wanted[word] = 1;
  }
  for (std::size_t page = 0; page < pages(); ++page) {
    if (!listed[page]) continue;
    if (may_hold && page + 1 < pages() &&
        !may_hold(std::max(sentences_before_[page], 1U) - 1, sentences_before_[page + 1] - 1)) {
      continue;
    }
    const auto begin = static_cast<Position>(page * kPageTokens);
    const auto end = static_cast<Position>(std::min<std::uint64_t>(size(), begin + kPageTokens));
    if (!checked_[page]) check_page(page, begin);
    const PackedField tokens = tokens_;  // A copy that `visit` cannot alias.
    for (Position at = begin; at < end; ++at) {
      if (is_wanted[tokens[at]] != 0 && !visit(at)) return;
    }
  }
}

BigVector<WordId> TokenPages::unpack(const Runtime& runtime) const {
  BigVector<WordId> all(size());
  parallel_blocks(pages(), kPagesInTask, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int) {
                    for (std::size_t page = begin; page < end; ++page) check_page(page, 0);
                    const PackedField tokens = tokens_;  // A copy that the stores cannot alias.
                    const std::size_t last = std::min<std::size_t>(end * kPageTokens, size());
                    for (std::size_t at = begin * kPageTokens; at < last; ++at)
                      all[at] = tokens[at];
                  });
  return all;
}

}  // namespace pds
