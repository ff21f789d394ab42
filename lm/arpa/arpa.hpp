#pragma once

#include <filesystem>

#include "base/runtime.hpp"
#include "base/table.hpp"
#include "lm/ngram/language_model.hpp"

// The ARPA text format of back-off models. docs/language-model.md lists the variants that we read.
namespace pds {

/// Reads a plain or compressed file; "-" is standard input. Words are numbered by falling
/// probability, and their counts are 0. A prefix or suffix that the file lacks is added with its
/// backed-off probability, which changes no score.
LanguageModel read_arpa(const std::filesystem::path& path, const Runtime& runtime = {});

/// Writes every value with the digits that give the same float back, and leaves out the n-grams
/// that `read_arpa` added.
void write_arpa(const LanguageModel& model, const TextSink& sink, const Runtime& runtime = {});

}  // namespace pds
