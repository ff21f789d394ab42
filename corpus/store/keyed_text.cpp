#include "corpus/store/keyed_text.hpp"

#include <algorithm>
#include <tuple>

#include "base/fingerprint.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace pds {

KeyedText::KeyedText(std::span<const Entry> entries, int threads) {
  constexpr std::size_t kEntriesPerBucket = 1024;
  std::vector<std::vector<const Entry*>> buckets((entries.size() + kEntriesPerBucket - 1) /
                                                 kEntriesPerBucket);
  for (const Entry& entry : entries) {
    buckets[fingerprint(entry.key) % buckets.size()].push_back(&entry);
  }
  std::vector<std::string> blocks(buckets.size());
  parallel_for(buckets.size(), threads, [&](std::size_t index, int /*worker*/) {
    std::sort(buckets[index].begin(), buckets[index].end(), [](const Entry* a, const Entry* b) {
      return std::tie(a->key, a->value) < std::tie(b->key, b->value);
    });
    std::string text;
    for (const Entry* entry : buckets[index]) {
      text.append(entry->key).append("\t").append(entry->value).append("\n");
    }
    blocks[index] = TextBlocks::compress(text);
  });
  for (const std::string& block : blocks) buckets_.add(block);
}

std::vector<std::string> KeyedText::find(std::string_view key) const {
  if (buckets_.size() == 0) return {};
  const std::string text = buckets_.text(fingerprint(key) % buckets_.size());
  const std::string start = std::string(key) + '\t';
  std::vector<std::string> values;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with(start)) values.emplace_back(line.substr(start.size()));
  }
  return values;
}

void KeyedText::for_each_key(const std::function<void(std::string_view)>& visit) const {
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    for (const std::string text = buckets_.text(bucket); const auto line : split(text, '\n')) {
      if (!line.empty()) visit(line.substr(0, line.find('\t')));
    }
  }
}

KeyedText KeyedText::read(const Container& container, const std::string& name) {
  KeyedText text;
  text.buckets_ = TextBlocks::read(container, name);
  return text;
}

}  // namespace pds
