cmake_minimum_required(VERSION 3.25)
project(pds VERSION 0.1.0 DESCRIPTION "Probabilistic Distributional Similarity" LANGUAGES C CXX)

option(PDS_BUILD_TESTS "Build the tests" ON)
option(PDS_BUILD_BENCHMARKS "Build the micro-benchmarks" ON)
set(PDS_UNITY folder CACHE STRING "What is compiled as one unit: folder, library or none")
set(PDS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(PDS_FUZZ "Instrument for libFuzzer, with Clang; see scripts/fuzz" OFF)

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# In dependency order: a folder includes only from those before it.
set(PDS_FOLDERS base corpus lm similarity baselines methods eval thesaurus report experiments explorer
                cli)
foreach(folder IN LISTS PDS_FOLDERS)
  add_subdirectory(${folder})
endforeach()

if(SKBUILD)
  add_subdirectory(python)
else()
  include(cmake/install.cmake)
endif()
if(PDS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PDS_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
