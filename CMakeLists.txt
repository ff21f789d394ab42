cmake_minimum_required(VERSION 3.25)
project(pds VERSION 0.1.0 DESCRIPTION "Probabilistic Distributional Similarity" LANGUAGES C CXX)

option(PDS_BUILD_TESTS "Build the tests" ON)
option(PDS_BUILD_BENCHMARKS "Build the micro-benchmarks" ON)
option(PDS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# In dependency order: a folder includes only from those before it.
foreach(folder base corpus lm similarity baselines eval thesaurus experiments cli)
  add_subdirectory(${folder})
endforeach()

if(PDS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PDS_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
