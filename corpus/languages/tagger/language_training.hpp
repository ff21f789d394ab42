#pragma once

#include <span>
#include <string>

#include "base/runtime.hpp"
#include "base/store/container.hpp"
#include "corpus/languages/tagger/training.hpp"
#include "corpus/languages/tagger/treebank.hpp"

namespace pds {

/// Learns a language from a treebank, and writes the sections that TrainedLanguage reads. English
/// has rules of its own, so of it only a tagger is learned. With an empty `code`, a treebank is
/// English if the English lemmatiser fits it, and else "und".
void train_language(std::span<const TreebankSentence> sentences, const ListedWords& listed,
                    const std::string& code, const TaggerTraining& settings,
                    ContainerWriter& writer, const Runtime& runtime = {});

}  // namespace pds
