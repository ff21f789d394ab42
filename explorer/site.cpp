#include "explorer/site.hpp"

#include "explorer/api.hpp"
#include "explorer/limits.hpp"
#include "explorer/page_files.hpp"
#include "thesaurus/edits/sheets.hpp"

namespace pds::explorer {
namespace {

std::string media_type(std::string_view path) {
  return path.ends_with(".html")  ? "text/html; charset=utf-8"
         : path.ends_with(".css") ? "text/css; charset=utf-8"
         : path.ends_with(".js")  ? "text/javascript; charset=utf-8"
                                  : "image/svg+xml";
}

Response page_response(const Request& request) {
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  const std::string_view file = page_file(path);
  if (file.empty()) return error_response(404, "there is no such page or call; start at /");
  if (request.method != "GET") return error_response(405, "ask for this with GET");
  return {200, media_type(path), std::string(file)};
}

Response catching_failures(const std::function<Response()>& respond) {
  try {
    return respond();
  } catch (const UsageError& error) {
    return error_response(400, error.what());
  } catch (const UnknownWord& error) {
    return error_response(404, error.what());
  } catch (const WorkStopped& error) {
    return error_response(503, error.what());
  } catch (const DamagedFile& error) {
    return error_response(500, error.what());
  } catch (const Error& error) {
    return error_response(422, error.what());
  } catch (const std::bad_alloc&) {
    return error_response(503, "out of memory; ask for less");
  } catch (const std::exception& error) {
    return error_response(500, error.what());
  }
}

Response call(queries::QueryMaker make, const Edition& edition, const Request& request,
              Work& work) {
  Response response = catching_failures([&] {
    Json answer;
    work.run([&] { answer = answer_of(make(), edition.thesaurus, request); });
    answer["warnings"] = work.warnings();
    return Response{200, "application/json", json_line(answer)};
  });
  // Neither an answer nor a failure can be trusted then.
  if (const auto file = edition.files.overwritten()) {
    return error_response(
        500, fmt::format("{}: the file was changed while it was read; ask again", file->string()));
  }
  return response;
}

}  // namespace

Site::Site(const std::filesystem::path& folder, int threads, bool is_suspect, bool is_read_only)
    : is_read_only_(is_read_only),
      folder_(folder, {.threads = threads, .observer = &work_observer()}, is_suspect) {}

Response Site::respond(const Request& request) {
  constexpr std::string_view kApi = "/api/";
  const queries::QueryMaker make = request.path.starts_with(kApi)
                                       ? queries::find_query(request.path.substr(kApi.size()))
                                       : nullptr;
  if (make == nullptr) return page_response(request);
  const queries::Query query = make();
  if (request.method != method_of(query))
    return error_response(405, fmt::format("ask for this with {}", method_of(query)));
  if (query.saves && is_read_only_)
    return error_response(403, "this server was started as read-only, so it saves no edits");

  return catching_failures([&] {
    const std::shared_ptr<const Edition> edition = folder_.edition();
    if (query.is_slow) {
      const std::uint64_t edits = state_of_edits(edition->thesaurus.folder(), query.obeys);
      return jobs_.answer(request, edition->number ^ edits,
                          [=](Work& work) { return call(make, *edition, request, work); });
    }
    Work work(kRequestTime);
    return call(make, *edition, request, work);
  });
}

}  // namespace pds::explorer
