# `cmake --install` and the Debian package: the program, the examples, the docs and the library.
include(CMakePackageConfigHelpers)

install(TARGETS pds RUNTIME)
file(GLOB experiments ${PROJECT_SOURCE_DIR}/experiments/*.yaml)
install(FILES ${experiments} DESTINATION ${CMAKE_INSTALL_DATADIR}/pds/experiments)
install(PROGRAMS scripts/fetch-data DESTINATION ${CMAKE_INSTALL_DATADIR}/pds/scripts)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# pds.hpp and all that it includes.
foreach(header pds.hpp base/error.hpp base/runtime.hpp base/table.hpp corpus/settings.hpp
               thesaurus/answers.hpp thesaurus/corpus_info.hpp thesaurus/options.hpp
               thesaurus/thesaurus.hpp)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pds/${folder})
endforeach()

add_library(pds_public INTERFACE)
set_target_properties(pds_public PROPERTIES EXPORT_NAME pds)
target_link_libraries(pds_public INTERFACE pds_thesaurus)
target_compile_features(pds_public INTERFACE cxx_std_20)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/pds)
install(TARGETS pds_public pds_thesaurus pds_methods pds_baselines pds_similarity pds_lm
                pds_corpus pds_base pds_simd
        EXPORT pds-targets
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/pds
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${CMAKE_INSTALL_INCLUDEDIR}/pds)
install(EXPORT pds-targets NAMESPACE pds:: DESTINATION ${package})
write_basic_package_version_file(pds-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/pds-config.cmake ${PROJECT_BINARY_DIR}/pds-config-version.cmake
        DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME pds-similarity)
set(CPACK_PACKAGE_CONTACT "The pds maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "poppler-utils, wordnet-base")
# What find_package(pds) looks for.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libarchive-dev, libcmark-dev, libfmt-dev, libgumbo-dev, \
libhwy-dev, libicu-dev, libpugixml-dev, libre2-dev, libsimdjson-dev, libstemmer-dev, \
libxxhash-dev, libzstd-dev, pkgconf, zlib1g-dev")
include(CPack)
