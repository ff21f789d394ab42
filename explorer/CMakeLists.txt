pds_library(explorer PUBLIC pds_thesaurus PRIVATE nlohmann_json::nlohmann_json Boost::headers)
# The one file that includes Boost.Beast, which is slow to compile.
set_source_files_properties(http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB_RECURSE page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS embed_page.cmake ${page} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/page "-DFILES=${page}"
          -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake)
target_sources(pds_explorer PRIVATE ${embedded})
