#include "corpus/store/lexicon.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace pds {

Lexicon::Lexicon(std::span<const std::string_view> texts, std::vector<Token> tokens,
                 std::vector<Lemma> lemmas) {
  struct Arrays {
    std::vector<Token> tokens;
    std::vector<Lemma> lemmas;
    std::string bytes;
    std::vector<std::uint32_t> starts = {0};
  };
  const auto own = std::make_shared<Arrays>(Arrays{std::move(tokens), std::move(lemmas)});
  for (const std::string_view text : texts) {
    own->bytes += text;
    if (own->bytes.size() > UINT32_MAX)
      throw Error("the distinct words take over 4 GB; remove what is not text, or use a part");
    own->starts.push_back(own->bytes.size());
  }
  text_bytes_ = own->bytes;
  text_starts_ = own->starts;
  tokens_ = own->tokens;
  lemmas_ = own->lemmas;
  owner_ = own;
}

TextId Lexicon::lower_bound(std::string_view wanted) const {
  TextId first = 0;
  for (auto end = static_cast<TextId>(texts()); first < end;) {
    const TextId middle = first + (end - first) / 2;
    if (text(middle) < wanted) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return first;
}

std::optional<TextId> Lexicon::find_text(std::string_view wanted) const {
  const TextId id = lower_bound(wanted);
  return id < texts() && text(id) == wanted ? std::optional(id) : std::nullopt;
}

void Lexicon::write(ContainerWriter& writer) const {
  writer.add("lexicon.text", text_bytes_);
  writer.add("lexicon.starts", text_starts_);
  writer.add("lexicon.tokens", tokens_);
  writer.add("lexicon.lemmas", lemmas_);
}

Lexicon Lexicon::read(const Container& file) {
  Lexicon lexicon;
  lexicon.text_bytes_ = file.read<char>("lexicon.text");
  const auto starts = lexicon.text_starts_ = file.read<std::uint32_t>("lexicon.starts");
  const auto tokens = lexicon.tokens_ = file.read<Token>("lexicon.tokens");
  const auto lemmas = lexicon.lemmas_ = file.read<Lemma>("lexicon.lemmas");
  lexicon.owner_ = std::make_shared<Container>(file);
  const auto is_sound_token = [&](const Token& token) {
    return token.lemma < lemmas.size() &&
           std::max({token.form, token.folded, token.gap, token.shown}) < lexicon.texts();
  };
  const auto is_sound_lemma = [&](const Lemma& lemma) {
    return lemma.text < lexicon.texts() && lemma.pos <= Pos::kNone;
  };
  file.require(!starts.empty() && std::ranges::is_sorted(starts) &&
                   starts.back() == lexicon.text_bytes_.size() && tokens.size() >= kFirstWord &&
                   tokens[kSentenceStart].lemma == kSentenceStart &&
                   tokens[kSentenceEnd].lemma == kSentenceEnd &&
                   std::ranges::all_of(tokens, is_sound_token) &&
                   std::ranges::all_of(lemmas, is_sound_lemma),
               "the lexicon contradicts itself");
  return lexicon;
}

}  // namespace pds
