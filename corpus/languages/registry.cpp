#include <unicode/locid.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/error.hpp"
#include "corpus/languages/built_in/built_in.hpp"
#include "corpus/languages/english/english.hpp"

namespace pds {

const Language& plain_language(std::string_view code) {
  if (code.empty()) return english();
  static const Language unknown("und");
  if (code == unknown.code()) return unknown;
  std::string tag(code);
  std::ranges::replace(tag, '_', '-');
  UErrorCode status = U_ZERO_ERROR;
  const icu::Locale locale = icu::Locale::forLanguageTag(tag, status);
  const std::string_view name = locale.getLanguage();
  const char* const* listed = icu::Locale::getISOLanguages();
  while (*listed != nullptr && name != *listed) ++listed;
  if (U_FAILURE(status) != 0 || *listed == nullptr)
    throw UsageError("unknown language '{}'; use an ISO 639 code such as de, tr or zh", code);
  if (name == english().code()) return english();
  static std::mutex mutex;
  static std::map<std::string, Language> others;
  const std::scoped_lock lock(mutex);
  return others.try_emplace(locale.getBaseName(), locale.getBaseName()).first->second;
}

const Language& language_of(std::string_view code) {
  const Language& plain = plain_language(code);
  const Language* trained = built_in_language(plain.code().substr(0, plain.code().find('_')));
  return trained != nullptr ? *trained : plain;
}

}  // namespace pds
