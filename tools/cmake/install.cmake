# What `cmake --install` and CPack deliver. No installed file holds an absolute path.
include(CMakePackageConfigHelpers)
if(WIN32)  # The programs stand where someone who opens the zip will see them.
  set(CMAKE_INSTALL_BINDIR .)
endif()
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Merels)
install(TARGETS merels_shared merels_static EXPORT Merels
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY tools/api/include/ TYPE INCLUDE PATTERN merels_solve.* EXCLUDE)
install(EXPORT Merels NAMESPACE Merels:: FILE MerelsTargets.cmake DESTINATION ${package_folder})
get_target_property(system_libraries merels_static MERELS_SYSTEM_LIBRARIES)
configure_file(tools/cmake/MerelsConfig.cmake.in MerelsConfig.cmake @ONLY)
write_basic_package_version_file(MerelsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/MerelsConfig.cmake ${PROJECT_BINARY_DIR}/MerelsConfigVersion.cmake
  DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE headers_from_libraries)
get_target_property(runtime merels_static MERELS_RUNTIME)
set(static_needs ${system_libraries} ${runtime})
list(JOIN static_needs " -l" static_needs)
configure_file(tools/cmake/merels.pc.in merels.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/merels.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/merels)
install(FILES CHANGELOG.md CITATION.cff LICENSE README.md TYPE DOC)
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences TYPE DOC OPTIONAL)  # of libraries that are built in
install(DIRECTORY docs TYPE DOC PATTERN *.1 EXCLUDE)
if(NOT MERELS_LOOKUP_ONLY)
  install(TARGETS merels_solve EXPORT Merels)
  install(DIRECTORY ${private_libraries} TYPE LIB)
  install(DIRECTORY tools/api/include/ TYPE INCLUDE FILES_MATCHING PATTERN merels_solve.*)
  configure_file(tools/cmake/merels_solve.pc.in merels_solve.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/merels_solve.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

  install(TARGETS merels)
  # A hard link to the installed program, which has been stripped if that was asked for.
  install(CODE "set(bin \"${CMAKE_INSTALL_BINDIR}\")")
  install(CODE [[
    cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
    set(engine "${bin}/merels-engine$<TARGET_FILE_SUFFIX:merels>")
    file(CREATE_LINK "$ENV{DESTDIR}${bin}/$<TARGET_FILE_NAME:merels>" "$ENV{DESTDIR}${engine}"
      COPY_ON_ERROR)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${engine}")
  ]])
  foreach(page merels.1 merels-engine.1)
    install(FILES docs/merels.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${page})
  endforeach()
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ DEB)
endif()
set(CPACK_PACKAGE_NAME merels)
set(CPACK_PACKAGE_VENDOR "The Merels project")
set(CPACK_PACKAGE_CONTACT "The Merels project")
set(CPACK_PACKAGE_DESCRIPTION
  "Solves Nine Men's Morris and its variants, and looks positions up in the result.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS python3-numpy)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
