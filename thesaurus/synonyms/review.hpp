#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace pds {

/// Two lemmas in the order of their bytes. A search engine knows no parts of speech.
using LemmaPair = std::pair<std::string, std::string>;
LemmaPair lemma_pair(std::string_view a, std::string_view b);

/// Whether each marked pair was accepted.
using Decisions = std::map<LemmaPair, bool>;

/// From a sheet with the columns "decision", "word" and "synonym". No file gives no decisions.
Decisions read_review(const std::filesystem::path& file);

}  // namespace pds
