#include "corpus/vocabulary.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "base/fingerprint.hpp"
#include "base/store/container.hpp"

namespace pds {
namespace {

constexpr WordId kFree = std::numeric_limits<WordId>::max();

}  // namespace

std::string rare_class(Pos pos) {
  std::string token(kRareLemma);
  if (pos != Pos::kNone) token.append("/").append(pos_name(pos));
  return token;
}

Vocabulary::Vocabulary() : slots_(16, kFree) {
  for (const std::string_view symbol : {"<unk>", "<s>", "</s>"}) add(symbol);
}

std::size_t Vocabulary::slot_of(std::string_view token) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = fingerprint(token) & mask;
  while (slots_[slot] != kFree && tokens_[slots_[slot]] != token) slot = (slot + 1) & mask;
  return slot;
}

void Vocabulary::rehash(std::size_t tokens) {
  slots_.assign(std::bit_ceil(2 * tokens), kFree);
  for (WordId id = 0; id < size(); ++id) slots_[slot_of(tokens_[id])] = id;
}

WordId Vocabulary::add(std::string_view token, std::uint64_t count) {
  WordId& slot = slots_[slot_of(token)];
  if (slot != kFree) {
    counts_[slot] += count;
    return slot;
  }
  const auto added = static_cast<WordId>(size());
  slot = added;
  tokens_.emplace_back(token);
  counts_.push_back(count);
  if (2 * size() > slots_.size()) rehash(size());
  return added;
}

std::optional<WordId> Vocabulary::find(std::string_view token) const {
  const WordId id = slots_[slot_of(token)];
  if (id == kFree) return std::nullopt;
  return id;
}

Vocabulary Vocabulary::sorted(std::vector<WordId>& new_ids) const {
  std::vector<WordId> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin() + kFirstWord, order.end(), [&](WordId a, WordId b) {
    return count(a) != count(b) ? count(a) > count(b) : token(a) < token(b);
  });
  Vocabulary result;
  new_ids.resize(size());
  for (const WordId id : order) new_ids[id] = result.add(token(id), count(id));
  return result;
}

void Vocabulary::write(ContainerWriter& writer, const std::string& name) const {
  std::string text;
  std::vector<std::uint32_t> lengths;
  for (const std::string& token : tokens_) {
    text += token;
    lengths.push_back(static_cast<std::uint32_t>(token.size()));
  }
  writer.add_compressed(name + ".text", text);
  writer.add_compressed(name + ".lengths", lengths);
  writer.add_compressed(name + ".counts", counts_);
}

Vocabulary Vocabulary::read(const Container& container, const std::string& name) {
  const auto text = container.read_compressed<char>(name + ".text");
  const auto lengths = container.read_compressed<std::uint32_t>(name + ".lengths");
  const auto counts = container.read_compressed<std::uint64_t>(name + ".counts");
  container.require(lengths.size() == counts.size(), "the vocabulary's sections disagree");
  Vocabulary vocabulary;
  // Growing step by step would take most of the time of a query.
  vocabulary.tokens_.reserve(lengths.size());
  vocabulary.counts_.reserve(lengths.size());
  vocabulary.rehash(lengths.size() + kFirstWord);
  std::string_view rest(text.data(), text.size());
  for (WordId id = 0; id < lengths.size(); ++id) {
    container.require(
        lengths[id] <= rest.size() && vocabulary.add(rest.substr(0, lengths[id]), counts[id]) == id,
        "the vocabulary's sections disagree");
    rest.remove_prefix(lengths[id]);
  }
  return vocabulary;
}

}  // namespace pds
