#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "corpus/readers/passage.hpp"

namespace pds {

struct InputFile;

/// What CoNLL-U says of a word that a corpus has no use for, and training does.
struct ConlluDetails {
  std::string features;  ///< "Case=Dat|Number=Plur"
  /// Of the first word of a multiword token: that token, and how many words it has.
  std::string contraction;
  std::size_t parts = 1;
  /// The index of the verb whose separated particle this is.
  std::optional<std::size_t> particle_of;
};

/// Each sentence that is read replaces `details` with those of its words.
std::unique_ptr<PassageReader> open_conllu_with_details(InputFile& input,
                                                        std::vector<ConlluDetails>& details);

}  // namespace pds
