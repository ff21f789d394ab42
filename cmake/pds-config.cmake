# find_package(pds) gives the target pds::pds. Its libraries are static, so it needs theirs.
include(CMakeFindDependencyMacro)
foreach(dependency Threads PkgConfig fmt hwy LibArchive pugixml ZLIB zstd)
  find_dependency(${dependency})
endforeach()
find_dependency(ICU COMPONENTS uc)
pkg_check_modules(xxhash REQUIRED QUIET IMPORTED_TARGET libxxhash)
include(${CMAKE_CURRENT_LIST_DIR}/pds-targets.cmake)
