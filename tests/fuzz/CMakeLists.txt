# An ordinary build only compiles the targets, which keeps them up to date.
if(PDS_FUZZ)
  add_executable(pds_fuzz parsers.cpp)
  target_link_options(pds_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(pds_fuzz OBJECT parsers.cpp)
endif()
target_link_libraries(pds_fuzz PRIVATE pds_baselines pds_eval)
