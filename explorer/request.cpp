#include "explorer/request.hpp"

#include "base/json.hpp"

namespace pds::explorer {

Response error_response(int status, std::string_view message) {
  return {status, "application/json", json_line({{"error", message}})};
}

}  // namespace pds::explorer
