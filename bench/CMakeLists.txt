find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  add_executable(pds_bench ${sources})
  pds_compile_in_units(pds_bench ${sources})
  get_property(libraries GLOBAL PROPERTY PDS_LIBRARIES)
  target_link_libraries(pds_bench PRIVATE ${libraries} pds_simd benchmark::benchmark_main)
endif()

add_executable(pds_sample synthetic/sample_text.cpp)
target_link_libraries(pds_sample PRIVATE pds_lm)
