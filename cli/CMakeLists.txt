file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(pds_cli STATIC ${sources})
get_property(libraries GLOBAL PROPERTY PDS_LIBRARIES)
target_link_libraries(pds_cli PUBLIC ${libraries} PRIVATE CLI11::CLI11)
target_compile_definitions(pds_cli PRIVATE PDS_VERSION="${PROJECT_VERSION}")
# command.cpp alone includes CLI11, and rarely changes.
list(FILTER sources EXCLUDE REGEX "/command\\.cpp$")
pds_compile_in_units(pds_cli ${sources})
pds_optimize_lightly(pds_cli)

add_executable(pds main.cpp)
target_link_libraries(pds PRIVATE pds_cli)
set_target_properties(pds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
