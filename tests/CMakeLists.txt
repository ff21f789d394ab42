find_package(GTest REQUIRED)
include(GoogleTest)

# Test code is not hot, and compiles several times faster unoptimised.
add_compile_options(-O0)
if(PDS_SANITIZE)
  # UBSan makes assertions slow to compile, and it is the libraries that are under test.
  add_compile_options(-fno-sanitize=undefined)
endif()

set(program ${PROJECT_BINARY_DIR}/pds)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT emulated-pds CONTENT "#!/bin/sh\nexec '${emulator}' '${program}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated-pds)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC pds_corpus GTest::gtest_main)
target_compile_definitions(test_support PRIVATE PDS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                PDS_PROGRAM="${program}")

add_custom_target(thread_tests)

# One test program a folder: tests/lm is lm_tests. tests/cli runs the real executable.
foreach(folder IN LISTS PDS_FOLDERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  pds_compile_in_units(${folder}_tests ${sources})
  if(folder STREQUAL cli)
    add_dependencies(cli_tests pds)
  else()
    target_link_libraries(${folder}_tests PRIVATE pds_${folder})
  endif()
  # What starts threads or is shared between them, for ThreadSanitizer.
  if(folder MATCHES "^(base|corpus|lm|similarity|baselines|thesaurus)$")
    add_dependencies(thread_tests ${folder}_tests)
  endif()
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 120)
endforeach()
target_sources(lm_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench/synthetic/text_sampler.cpp)

add_subdirectory(fuzz)
