#pragma once

#include <functional>
#include <initializer_list>
#include <optional>

#include "corpus/statements/phrase_reader.hpp"

namespace pds {

/// One of the language's frames, where the text has it.
struct Statement {
  Says says;
  /// The frame's words between X and Y.
  Span cue;
  /// None if no noun phrase stands there, or if Y is not followed as the frame demands.
  std::optional<Span> x;
  std::optional<Span> y;
};

/// Gives those of the wanted kinds, in the order of the corpus.
void read_statements(const PhraseReader& reader, std::initializer_list<Says> wanted,
                     const std::function<void(const Statement&)>& visit);

/// "adenosine triphosphate (ATP)", or the other way round.
struct ShortForm {
  Span full;
  Span brief;
};

/// If one side of the cue spells the initials of the other, after Schwartz and Hearst (2003).
std::optional<ShortForm> abbreviation_at(const PhraseReader& reader, Span cue);

/// An acronym without the s of its plural: "RBC" for "RBCs".
std::string_view singular_acronym(std::string_view written);

}  // namespace pds
