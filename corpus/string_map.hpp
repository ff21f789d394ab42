#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/fingerprint.hpp"
#include "base/memory.hpp"

namespace pds {

/// A hash map of at most `capacity` strings that never moves its values. `Key` is std::string, or
/// std::string_view for text that outlives the map.
template <class Key, class Value>
class StringMap {
 public:
  explicit StringMap(std::size_t capacity) : slots_(std::bit_ceil(2 * capacity), Slot{}) {
    entries_.reserve(capacity);
  }

  /// How many more keys fit.
  std::size_t room() const { return entries_.capacity() - entries_.size(); }

  const Value* find(std::string_view key) const {
    const Slot slot = slots_[slot_of(key, hash(key))];
    return slot.entry == 0 ? nullptr : &entries_[slot.entry - 1].value;
  }

  /// The key's value, which `make()` gives if the key is new. There must be room.
  template <class Make>
  Value& find_or_add(std::string_view key, const Make& make) {
    return find_or_add(key, hash(key), make);
  }
  /// The same, with the hash that `announce` gave.
  template <class Make>
  Value& find_or_add(std::string_view key, std::uint32_t key_hash, const Make& make) {
    Slot& slot = slots_[slot_of(key, key_hash)];
    if (slot.entry == 0) {
      entries_.push_back({Key(key), make()});
      slot = {key_hash, static_cast<std::uint32_t>(entries_.size())};
    }
    return entries_[slot.entry - 1].value;
  }

  /// Starts fetching the key's slot from memory, and returns its hash.
  std::uint32_t announce(std::string_view key) const {
    const std::uint32_t key_hash = hash(key);
    __builtin_prefetch(&slots_[key_hash & (slots_.size() - 1)]);
    return key_hash;
  }
  /// A little later, starts fetching the entry that the slot leads to.
  void prefetch_entry(std::uint32_t key_hash) const {
    const std::uint32_t entry = slots_[key_hash & (slots_.size() - 1)].entry;
    if (entry == 0) return;
    const char* bytes = reinterpret_cast<const char*>(&entries_[entry - 1]);
    for (std::size_t at = 0; at < sizeof(Entry); at += 64) __builtin_prefetch(bytes + at);
  }

  void clear() {
    slots_.assign(slots_.size(), Slot{});
    entries_.clear();
  }

 private:
  struct Slot {
    std::uint32_t hash;
    std::uint32_t entry;  ///< From 1; 0 is a free slot.
  };
  struct Entry {
    Key key;
    Value value;
  };

  static std::uint32_t hash(std::string_view key) {
    return static_cast<std::uint32_t>(fingerprint(key));
  }
  std::size_t slot_of(std::string_view key, std::uint32_t key_hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = key_hash & mask;; at = (at + 1) & mask) {
      const Slot slot = slots_[at];
      if (slot.entry == 0 || (slot.hash == key_hash && entries_[slot.entry - 1].key == key)) {
        return at;
      }
    }
  }

  WorkVector<Slot> slots_;
  WorkVector<Entry> entries_;
};

}  // namespace pds
