#include "corpus/store/token_pages.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/parallel.hpp"
#include "base/store/number_stream.hpp"
#include "corpus/store/written_tokens.hpp"

namespace pds {
namespace {

constexpr std::size_t kPagesInTask = 256;

struct BuiltPages {
  BigVector<std::uint16_t> codes;
  BigVector<TokenId> rare;
  std::vector<std::uint32_t> rare_starts, page_checksums, sentences_before, list_checksums;
  std::string lists;
  std::vector<std::uint64_t> list_starts = {0};
};

std::uint32_t short_checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0) {
  return static_cast<std::uint32_t>(fingerprint(bytes, seed));
}

template <class T>
std::span<const T> page_of(std::span<const T> all, std::size_t page) {
  const auto rest = all.subspan(page * TokenPages::kPageTokens);
  return rest.first(std::min<std::size_t>(rest.size(), TokenPages::kPageTokens));
}

/// Pages count from 1 here, so that 0 is "not seen yet".
void list_pages(std::span<const TokenId> tokens, const Lexicon& lexicon, BuiltPages& built) {
  std::vector<LemmaId> lemmas(lexicon.tokens().size());
  std::ranges::transform(lexicon.tokens(), lemmas.begin(), &Lexicon::Token::lemma);
  std::vector<std::string> lists(lexicon.lemmas().size());
  std::vector<std::uint32_t> last_page(lists.size());
  struct Entry {
    LemmaId lemma;
    std::uint32_t step;
  };
  std::vector<Entry> entries(TokenPages::kPageTokens);
  for (std::uint32_t page = 1; page <= built.page_checksums.size(); ++page) {
    // The lemmas that are new in the page are picked out without a branch.
    const auto own = page_of(tokens, page - 1);
    for (std::size_t at = 0; at < own.size(); ++at) entries[at].lemma = lemmas[own[at]];
    std::size_t count = 0;
    for (std::size_t at = 0; at < own.size(); ++at) {
      const LemmaId lemma = entries[at].lemma;
      entries[count] = {lemma, page - std::exchange(last_page[lemma], page)};
      count += entries[count].step != 0 ? 1 : 0;
    }
    const auto fresh = std::span(entries).first(count);
    for (const Entry& entry : fresh) __builtin_prefetch(&lists[entry.lemma]);
    for (const Entry& entry : fresh)
      __builtin_prefetch(lists[entry.lemma].data() + lists[entry.lemma].size(), 1);
    for (const Entry& entry : fresh) append_number_to(lists[entry.lemma], entry.step);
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

TokenPages pages_of_lemmas(const Corpus& corpus, const Runtime& runtime) {
  std::vector<TokenId> ids;
  Lexicon lexicon = lexicon_of_lemmas(corpus.vocabulary(), corpus.language(), ids);
  // A prepared corpus has its words in the order of a lexicon already.
  if (std::ranges::adjacent_find(ids, std::greater_equal()) == ids.end())
    return {std::move(lexicon), corpus.tokens(), runtime};
  BigVector<TokenId> tokens(corpus.tokens().size());
  std::ranges::transform(corpus.tokens(), tokens.begin(), [&](WordId word) { return ids[word]; });
  return {std::move(lexicon), tokens, runtime};
}

constexpr Position kCodesAtOnce = 32;

/// Whether so many codes have one that is wanted. Every processor compares eight at a time.
bool has_any(const std::uint16_t* codes, std::span<const std::uint16_t> wanted) {
  using Eight = std::uint16_t __attribute__((vector_size(16)));
  Eight some[kCodesAtOnce / 8];
  std::memcpy(some, codes, sizeof some);
  Eight equal = {};
  for (const std::uint16_t code : wanted)
    equal |= (some[0] == code) | (some[1] == code) | (some[2] == code) | (some[3] == code);
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(equal);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace

TokenPages::TokenPages(Lexicon lexicon, std::span<const TokenId> tokens, const Runtime& runtime)
    : lexicon_(std::move(lexicon)) {
  const auto built = std::make_shared<BuiltPages>();
  built->codes.resize(tokens.size());
  codes_ = built->codes;
  built->page_checksums.resize(pages());
  built->sentences_before.resize(pages());
  built->rare_starts.resize(pages() + 1);
  parallel_for(pages(), runtime.threads, [&](std::size_t page, int /*worker*/) {
    built->rare_starts[page] = std::ranges::count_if(
        page_of(tokens, page), [](TokenId token) { return token >= kCommonTokens; });
    built->sentences_before[page] = std::ranges::count(page_of(tokens, page), kSentenceStart);
  });
  for (auto* counts : {&built->rare_starts, &built->sentences_before})
    std::exclusive_scan(counts->begin(), counts->end(), counts->begin(), 0U);
  built->rare.resize(built->rare_starts.back());
  rare_ = built->rare;
  rare_starts_ = built->rare_starts;
  // The first task makes the index, while the other threads make the codes.
  parallel_for(pages() + 1, runtime.threads, [&](std::size_t task, int /*worker*/) {
    if (task == 0) return list_pages(tokens, lexicon_, *built);
    const std::size_t page = task - 1;
    std::uint16_t* code = &built->codes[page * kPageTokens];
    std::uint32_t rare = 0;
    for (const TokenId token : page_of(tokens, page)) {
      *code++ = token < kCommonTokens ? token : kCommonTokens + rare;
      if (token >= kCommonTokens) built->rare[rare_starts_[page] + rare++] = token;
    }
    built->page_checksums[page] = checksum_of(page);
  });
  page_checksums_ = built->page_checksums;
  sentences_before_ = built->sentences_before;
  lists_ = built->lists;
  list_starts_ = built->list_starts;
  list_checksums_ = built->list_checksums;
  built_ = built;
  set_up();
}

TokenPages::TokenPages(const Corpus& corpus, const Runtime& runtime)
    : TokenPages(pages_of_lemmas(corpus, runtime)) {}

TokenPages::TokenPages(const Container& file)
    : lexicon_(Lexicon::read(file)),
      codes_(file.map<std::uint16_t>("tokens.codes")),
      rare_(file.map<TokenId>("tokens.rare")),
      rare_starts_(file.read<std::uint32_t>("tokens.rare_starts")),
      page_checksums_(file.read<std::uint32_t>("tokens.checksums")),
      sentences_before_(file.read<std::uint32_t>("tokens.sentences")),
      lists_(file.map<char>("occurrences.pages")),
      list_starts_(file.map<std::uint64_t>("occurrences.starts")),
      list_checksums_(file.map<std::uint32_t>("occurrences.checksums")),
      file_(file) {
  const std::size_t lemmas = lexicon_.lemmas().size();
  require(size() > 0 && size() <= Corpus::kMaxTokens && page_checksums_.size() == pages() &&
          rare_starts_.size() == pages() + 1 && std::ranges::is_sorted(rare_starts_) &&
          rare_starts_.back() == rare_.size() && sentences_before_.size() == pages() &&
          list_checksums_.size() == lemmas && list_starts_.size() == lemmas + 1);
  set_up();
}

void TokenPages::set_up() {
  checked_ = std::make_unique<std::atomic<bool>[]>(pages());
  for (const Lexicon::Lemma& lemma : lexicon_.lemmas())
    words_ = std::max(words_, std::uint64_t{lemma.word} + 1);
}

void TokenPages::write(ContainerWriter& writer) const {
  lexicon_.write(writer);
  writer.add("tokens.codes", codes_);
  writer.add("tokens.rare", rare_);
  writer.add("tokens.rare_starts", rare_starts_);
  writer.add("tokens.checksums", page_checksums_);
  writer.add("tokens.sentences", sentences_before_);
  writer.add("occurrences.pages", lists_);
  writer.add("occurrences.starts", list_starts_);
  writer.add("occurrences.checksums", list_checksums_);
}

std::span<const std::uint16_t> TokenPages::codes_of(std::size_t page) const {
  return page_of(codes_, page);
}

std::span<const TokenId> TokenPages::rare_of(std::size_t page) const {
  return rare_.subspan(rare_starts_[page], rare_starts_[page + 1] - rare_starts_[page]);
}

std::uint32_t TokenPages::checksum_of(std::size_t page) const {
  return short_checksum(std::as_bytes(codes_of(page)), fingerprint(std::as_bytes(rare_of(page))));
}

void TokenPages::check_page(std::size_t page, Position wanted) const {
  require(wanted < size());
  if (checked_[page]) return;
  require(checksum_of(page) == page_checksums_[page]);
  const std::size_t tokens = lexicon_.tokens().size();
  std::uint16_t last_code = 0;
  for (const std::uint16_t code : codes_of(page)) last_code = std::max(last_code, code);
  require(last_code < (tokens > kCommonTokens ? kCommonTokens + rare_of(page).size() : tokens) &&
          std::ranges::all_of(rare_of(page), [&](TokenId token) { return token < tokens; }));
  checked_[page] = true;
}

void TokenPages::require(bool intact) const {
  if (file_) file_->require(intact, "the tokens are not as they were stored");
  if (!intact) throw DamagedFile("a position lies outside the corpus; make the files again");
}

void TokenPages::read(Position begin, Position end, TokenId* tokens) const {
  require(end <= size());
  while (begin < end) {
    const std::size_t page = begin / kPageTokens;
    check_page(page, begin);
    const auto stop = static_cast<Position>(std::min<std::uint64_t>(end, (page + 1) * kPageTokens));
    const TokenId* const rare = rare_of(page).data();
    for (const TokenId code : codes_.subspan(begin, stop - begin))
      *tokens++ = code < kCommonTokens ? code : rare[code - kCommonTokens];
    begin = stop;
  }
}

BigVector<WordId> TokenPages::unpack(const Runtime& runtime) const {
  std::vector<WordId> words(lexicon_.tokens().size());
  for (TokenId id = 0; id < words.size(); ++id) words[id] = lexicon_.lemma_of(id).word;
  BigVector<WordId> all(size());
  parallel_blocks(size(), kPagesInTask * kPageTokens / 16, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int) {
                    read(begin, end, &all[begin]);
                    for (std::size_t at = begin; at < end; ++at) all[at] = words[all[at]];
                  });
  return all;
}

std::uint64_t TokenPages::sentence_of(Position at) const {
  const std::size_t page = at / kPageTokens;
  check_page(page, at);
  const auto so_far = codes_of(page).first(at % kPageTokens + 1);
  return sentences_before_[page] + std::ranges::count(so_far, kSentenceStart) - 1;
}

Position TokenPages::seek_sentence(std::uint64_t number, std::uint64_t known,
                                   Position known_start) const {
  std::size_t page = known_start / kPageTokens;
  if (known > number || (page + 1 < pages() && sentences_before_[page + 1] <= number)) {
    page = std::ranges::upper_bound(sentences_before_.subspan(1), number) -
           sentences_before_.begin() - 1;
    known = sentences_before_[page];
    known_start = page * kPageTokens;
  }
  Position at = known_start;
  while (at < size() && (token(at) != kSentenceStart || known++ < number)) ++at;
  return at;
}

IdSet TokenPages::pages_with(const IdSet& tokens) const {
  IdSet lemmas(lexicon_.lemmas().size());
  tokens.for_each([&](TokenId id) { lemmas.add(lexicon_.tokens()[id].lemma); });
  IdSet listed(pages());
  lemmas.for_each([&](LemmaId lemma) {
    const std::uint64_t begin = list_starts_[lemma];
    const std::uint64_t end = list_starts_[lemma + 1];
    require(begin <= end && end <= lists_.size());
    const auto list = std::as_bytes(lists_.subspan(begin, end - begin));
    require(short_checksum(list) == list_checksums_[lemma]);
    std::uint64_t page = 0;
    int shift = 0;
    for (const std::byte byte : list) {
      page += std::to_integer<std::uint64_t>(byte & std::byte{0x7f}) << shift;
      shift = byte >= std::byte{0x80} ? shift + 7 : 0;
      if (shift >= 32 || page > pages() || (page == 0 && shift == 0)) require(false);
      if (shift == 0) listed.add(page - 1);
    }
  });
  return listed;
}

TokenPages::Finder::Finder(const TokenPages& pages, const IdSet& tokens)
    : pages_(pages), tokens_(tokens), is_wanted_(kCommonTokens + kPageTokens) {
  const std::size_t common = std::min<std::size_t>(kCommonTokens, pages.lexicon().tokens().size());
  for (TokenId id = 0; id < common; ++id) {
    if (!tokens.has(id)) continue;
    is_wanted_[id] = 1;
    wanted_codes_.push_back(id);
  }
}

void TokenPages::Finder::find(Position begin, Position end, std::vector<Position>& found) const {
  // With more, comparing each takes longer than looking every code up.
  constexpr std::size_t kFewCodes = 16;
  const std::size_t page = begin / kPageTokens;
  pages_.check_page(page, begin);
  const std::size_t before = found.size();
  const std::uint16_t* const codes = pages_.codes_.data();
  const std::uint8_t* const is_wanted = is_wanted_.data();
  for (Position at = begin; at < end; at += kCodesAtOnce) {
    std::uint32_t wanted = 0;
    if (end - at >= kCodesAtOnce) {
      const std::uint16_t* const some = codes + at;
      if (wanted_codes_.size() <= kFewCodes && !has_any(some, wanted_codes_)) continue;
#pragma GCC unroll 32
      for (Position i = kCodesAtOnce; i > 0; --i) wanted = 2 * wanted + is_wanted[some[i - 1]];
    } else {
      for (Position i = end; i > at; --i) wanted = 2 * wanted + is_wanted[codes[i - 1]];
    }
    for (; wanted != 0; wanted &= wanted - 1) found.push_back(at + std::countr_zero(wanted));
  }
  const std::span<const TokenId> rare = pages_.rare_of(page);
  if (std::ranges::none_of(rare, [&](TokenId id) { return tokens_.has(id); })) return;
  const std::size_t common = found.size();
  for (Position at = begin; at < end; ++at) {
    if (codes[at] >= kCommonTokens && tokens_.has(rare[codes[at] - kCommonTokens]))
      found.push_back(at);
  }
  std::inplace_merge(found.data() + before, found.data() + common, found.data() + found.size());
}

void TokenPages::find(std::span<const WordId> wanted, const std::function<bool(Position)>& visit,
                      const std::function<bool(std::uint64_t, std::uint64_t)>& may_hold) const {
  if (wanted.empty()) return;
  IdSet own_words(words());
  for (const WordId word : wanted) {
    require(word < words());
    own_words.add(word);
  }
  const std::size_t ids = lexicon_.tokens().size();
  const IdSet tokens = IdSet::of(
      ids, 0, ids, 1, [&](TokenId id, int) { return own_words.has(lexicon_.lemma_of(id).word); });
  const IdSet listed = pages_with(tokens);
  const Finder finder(*this, tokens);
  std::vector<Position> found;
  for (std::size_t page = 0; page < pages(); ++page) {
    if (!listed.has(page)) continue;
    if (may_hold && page + 1 < pages() &&
        !may_hold(std::max(sentences_before_[page], 1U) - 1, sentences_before_[page + 1] - 1)) {
      continue;
    }
    found.clear();
    finder.find(page * kPageTokens, page * kPageTokens + codes_of(page).size(), found);
    if (!std::ranges::all_of(found, std::cref(visit))) return;
  }
}

}  // namespace pds
