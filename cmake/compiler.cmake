set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The libraries also go into the Python module. Hidden symbols keep that from slowing calls.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # With paths relative to the project, two checkouts share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
                                  ${CCACHE})
endif()

# Several times faster than the default linker, which counts with ten test programs.
find_program(MOLD ld.mold)
if(MOLD AND NOT SKBUILD AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=mold)
endif()

# The hot loops are vectorised explicitly, so -O3 would only lengthen the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # False alarms inside std::variant and std::string.
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict)
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # As on x86-64, so that plain code gives the same numbers on both.
  add_compile_options(-fsigned-char -ffp-contract=off)
endif()

if(PDS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(PDS_SANITIZE)
  add_compile_options(-fsanitize=${PDS_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS PDS_SANITIZED)
  add_link_options(-fsanitize=${PDS_SANITIZE})
endif()
