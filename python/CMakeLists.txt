find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
# pip puts nanobind in a new folder for each build. A copy at a fixed path lets ccache know it again.
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE installed
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET installed PARENT_PATH installed)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/nanobind)
file(REMOVE_RECURSE ${copy})
file(COPY ${installed}/ DESTINATION ${copy} NO_SOURCE_PERMISSIONS)
find_package(nanobind CONFIG REQUIRED PATHS ${copy} NO_DEFAULT_PATH)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_core NB_STATIC NB_SUPPRESS_WARNINGS ${sources})
pds_compile_in_units(_core ${sources})
target_link_libraries(_core PRIVATE pds_cli)
target_compile_definitions(_core PRIVATE PDS_VERSION="${PROJECT_VERSION}")

install(TARGETS _core LIBRARY DESTINATION pds)
