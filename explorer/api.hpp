#pragma once

#include <string_view>

#include "base/json.hpp"
#include "explorer/request.hpp"
#include "thesaurus/queries/query.hpp"

namespace pds::explorer {

/// The HTTP method that asks it.
std::string_view method_of(const queries::Query& query);
/// An object. The query's options are the request's parameters and body.
Json answer_of(queries::Query query, const Thesaurus& thesaurus, const Request& request);

}  // namespace pds::explorer
