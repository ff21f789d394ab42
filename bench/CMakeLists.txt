find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pds_bench ${sources})
pds_compile_in_units(pds_bench ${sources})
target_link_libraries(pds_bench PRIVATE pds_eval pds_simd benchmark::benchmark_main)

add_executable(pds_sample synthetic/sample_text.cpp synthetic/text_sampler.cpp)
target_link_libraries(pds_sample PRIVATE pds_lm)
