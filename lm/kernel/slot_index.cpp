#include "lm/kernel/slot_index.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "lm/kernel/window_model.hpp"
#include "lm/ngram/kept_beside.hpp"
#include "lm/ngram/suffixes.hpp"

namespace pds {
namespace {

struct BuiltLevel {
  BigVector<float> log10_rho;
  BigVector<NodeId> extension_starts;
  BigVector<SlotIndex::Extension> extensions;
};

/// For each n-gram of `length` words, the node of its suffix in the level below.
BigVector<NodeId> suffixes_of(const LanguageModel& model, int length,
                              std::span<const NodeId> prefix_suffixes, int threads,
                              Progress& progress) {
  const TrieLevel& level = model.level(length);
  BigVector<NodeId> suffixes(level.size());
  if (length == 2) {
    level.decode_words({0, level.size()}, suffixes.data());
  } else {
    const std::array levels = {model.level(length - 2), model.level(length - 1), level};
    find_suffixes(levels, prefix_suffixes, {}, suffixes, threads, progress);
  }
  return suffixes;
}

/// Sets rho of the n-grams of `length` words whose prefixes are `prefixes`.
void weigh_children(const LanguageModel& model, int length, NodeRange prefixes,
                    std::span<const NodeId> suffixes, std::span<float> log10_rho) {
  constexpr NodeId kAhead = 32;
  // Copies, which the stores cannot alias.
  const auto [level, below] = std::pair(model.level(length), model.level(length - 1));
  NodeId node = below.first_child(prefixes.begin);
  for (NodeId prefix = prefixes.begin; prefix < prefixes.end; ++prefix) {
    const NodeId end = below.first_child(prefix + 1);
    for (const double backoff = node < end ? below.log10_backoff(prefix) : 0; node < end; ++node) {
      below.prefetch_probability(suffixes[std::min(node + kAhead, level.size() - 1)]);
      if (suffixes[node] >= below.size()) throw DamagedFile("the model lacks an n-gram's suffix");
      log10_rho[node] = static_cast<float>(level.log10_probability(node) - backoff -
                                           below.log10_probability(suffixes[node]));
    }
  }
}

/// The n-grams of `length` words that start with `word`.
/// They lie together, since every level is sorted by its words.
NodeRange descendants(const LanguageModel& model, WordId word, int length) {
  NodeRange nodes{word, word + 1};
  for (int above = 1; above < length; ++above) {
    nodes = {model.level(above).first_child(nodes.begin),
             model.level(above).first_child(nodes.end)};
  }
  return nodes;
}

/// A counting sort of the level by suffix. It is stable, so each suffix's fillers rise.
void list_extensions(const LanguageModel& model, int length, std::span<const NodeId> suffixes,
                     BuiltLevel& built) {
  const auto for_each_ngram = [&](auto&& visit) {
    for (WordId word = 0; word < model.level(1).size(); ++word) {
      if (!is_filler(word)) continue;
      const NodeRange nodes = descendants(model, word, length);
      for (NodeId node = nodes.begin; node < nodes.end; ++node) visit(word, node);
    }
  };
  BigVector<NodeId>& starts = built.extension_starts;
  // Counts go two places up. After the running sum, starts[s + 1] is where suffix s begins, and
  // filling moves it on to where s + 1 begins, so no second array is needed.
  starts.assign(std::size_t{model.level(length - 1).size()} + 2, 0);
  for_each_ngram([&](WordId, NodeId node) { ++starts[suffixes[node] + 2]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  built.extensions.resize(starts.back());
  const TrieLevel& level = model.level(length);
  for_each_ngram([&](WordId filler, NodeId node) {
    built.extensions[starts[suffixes[node] + 1]++] = {
        filler, node, built.log10_rho[node] + level.log10_backoff(node)};
  });
  starts.pop_back();
}

std::string section_name(std::size_t length, const char* part) {
  return "slots." + std::to_string(length) + "." + part;
}

}  // namespace

SlotIndex::SlotIndex(const LanguageModel& model, int extended_length, const Runtime& runtime)
    : levels_(model.order() + 1) {
  const auto built = std::make_shared<std::vector<BuiltLevel>>(levels_.size());
  Progress progress(runtime, "n-gram weights", model.ngram_count() - model.level(1).size());
  BigVector<NodeId> prefix_suffixes;
  for (int length = 2; length <= model.order(); ++length) {
    const TrieLevel& below = model.level(length - 1);
    BuiltLevel& level = (*built)[length];
    level.log10_rho.resize(model.level(length).size());
    BigVector<NodeId> suffixes =
        suffixes_of(model, length, prefix_suffixes, runtime.threads, progress);
    const std::size_t block = length == 2 ? 64 : 1 << 14;
    parallel_blocks(below.size(), block, runtime.threads, [&](NodeId begin, NodeId end, int) {
      weigh_children(model, length, {begin, end}, suffixes, level.log10_rho);
      progress.advance(below.first_child(end) - below.first_child(begin));
    });
    if (length <= extended_length) list_extensions(model, length, suffixes, level);
    levels_[length] = {level.log10_rho, level.extension_starts, level.extensions};
    prefix_suffixes = std::move(suffixes);
  }
  owner_ = built;
}

std::uint64_t SlotIndex::bytes() const {
  std::uint64_t total = 0;
  for (const Level& level : levels_) {
    total += level.log10_rho.size_bytes() + level.extension_starts.size_bytes() +
             level.extensions.size_bytes();
  }
  return total;
}

void SlotIndex::save(const std::filesystem::path& path, std::uint64_t model_fingerprint) const {
  ContainerWriter writer(path, kSlotIndexKind, {"", model_fingerprint});
  for (std::size_t length = 2; length < levels_.size(); ++length) {
    writer.add(section_name(length, "rho"), levels_[length].log10_rho);
    writer.add(section_name(length, "starts"), levels_[length].extension_starts);
    writer.add(section_name(length, "extensions"), levels_[length].extensions);
  }
  writer.commit();
}

SlotIndex::SlotIndex(const Container& container, const LanguageModel& model, int threads)
    : levels_(model.order() + 1), owner_(std::make_shared<Container>(container)) {
  parallel_for(model.order() - 1, threads, [&](std::size_t index, int) {
    const int length = static_cast<int>(index) + 2;
    Level& level = levels_[length];
    level = {container.read<float>(section_name(length, "rho")),
             container.read<NodeId>(section_name(length, "starts")),
             container.read<Extension>(section_name(length, "extensions"))};
    const bool extensions_fit =
        level.extension_starts.size() == std::size_t{model.level(length - 1).size()} + 1 &&
        level.extension_starts.back() == level.extensions.size();
    container.require(level.log10_rho.size() == model.level(length).size() &&
                          (extensions_fit || (length > 2 && !has_extensions(length))),
                      "the index does not fit its model");
  });
}

SlotIndex stored_slot_index(const LanguageModel& model, const std::filesystem::path& model_path,
                            const Runtime& runtime) {
  constexpr std::uint64_t kBuiltAtOnce = 1'000'000;
  if (model.ngram_count() <= kBuiltAtOnce) return {model, SlotIndex::kForSingleContexts, runtime};

  const KeptFile file{.path = model_path.string() + ".slots",
                      .kind = kSlotIndexKind,
                      .model_fingerprint = Container(model_path).fingerprint(),
                      .name = "the slot index"};
  return read_or_keep(
      file, *runtime.observer,
      [&](const Container& container) { return SlotIndex(container, model, runtime.threads); },
      [&] { return SlotIndex(model, SlotIndex::kForSingleContexts, runtime); },
      [&](const SlotIndex& index) { index.save(file.path, file.model_fingerprint); });
}

}  // namespace pds
