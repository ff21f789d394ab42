#pragma once

#include <span>

#include "thesaurus/thesaurus.hpp"

// What `pds compare` finds, as one HTML page that needs no other file.
namespace pds {

/// The ranking that `options` gave, and a closer look at its first words.
std::string changes_page(const Thesaurus& thesaurus, const CompareOptions& options,
                         std::span<const Change> changes);
/// `axis` names what the parts differ in.
std::string word_page(const WordComparison& comparison, const std::string& axis);

/// "2: river, stream, grass"
std::string sense_label(const Sense& sense);
std::string list_words(std::span<const Word> words);

}  // namespace pds
