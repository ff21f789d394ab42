find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_core NB_STATIC NB_SUPPRESS_WARNINGS ${sources})
pds_compile_in_units(_core ${sources})
target_link_libraries(_core PRIVATE pds_cli)
target_compile_definitions(_core PRIVATE PDS_VERSION="${PROJECT_VERSION}")

install(TARGETS _core LIBRARY DESTINATION pds)
