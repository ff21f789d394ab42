#pragma once

#include <filesystem>
#include <functional>

#include "base/settings/settings_reader.hpp"
#include "corpus/occurrence.hpp"
#include "eval/senses/fuzzy_scores.hpp"

// Public sets of words in their sentences, labelled with senses or periods.
namespace pds {

struct GoldUse {
  WrittenSlot text;
  /// Empty for a use without a label.
  GradedSenses senses;
  /// Whether it is of the later period.
  bool is_later = false;
  /// How related people found it to some earlier uses of its word, by their places.
  std::map<std::size_t, double> judged;
};

/// By token, such as "add/VERB".
using GoldUses = std::map<std::string, std::vector<GoldUse>>;

/// "semeval2013", "senseval3", "coarsewsd" and "dwug".
const std::vector<std::string>& sense_set_formats();
/// The key `data`: a folder or an archive, which must be there unless it `may_be_absent`.
std::filesystem::path read_data_path(SettingsReader& settings, bool may_be_absent);
/// From a folder or an archive, laid out as its authors published it.
GoldUses read_sense_set(const std::filesystem::path& path, std::string_view format);

/// The file `gold` of SemEval-2020 task 1: by token, how much each word changed.
std::map<std::string, double> read_graded_changes(const std::filesystem::path& file);

/// The token of "add.v" or "attack_nn".
std::string token_of_item(std::string_view item);
/// From lines "ITEM ID SENSE[/WEIGHT]...", by id.
std::map<std::string, GradedSenses> parse_sense_key(std::string_view text, std::string_view name);
/// The text of each file of a folder or an archive whose name is `wanted`, by name.
std::map<std::string, std::string> read_files_of(
    const std::filesystem::path& path, const std::function<bool(std::string_view)>& wanted,
    const std::string& encoding = "UTF-8");

}  // namespace pds
