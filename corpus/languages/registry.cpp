#include <unicode/locid.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/error.hpp"
#include "corpus/languages/english/english.hpp"

namespace pds {
namespace {

using BuiltInLanguage = std::pair<std::string_view, const Language& (*)()>;
constexpr BuiltInLanguage kBuiltInLanguages[] = {
    {"en", english},
};

}  // namespace

const Language& language_of(std::string_view code) {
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
  for (const auto& [built_in, language] : kBuiltInLanguages) {
    if (name == built_in) return language();
  }
  static std::mutex mutex;
  static std::map<std::string, Language> others;
  const std::scoped_lock lock(mutex);
  return others.try_emplace(locale.getBaseName(), locale.getBaseName()).first->second;
}

}  // namespace pds
