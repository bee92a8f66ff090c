# The module finds the C headers and a link to the library beside it, both in the build and once
# installed.
include(GNUInstallDirs)
set(MERELS_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python module is installed")

file(GLOB files CONFIGURE_DEPENDS merels/*.py merels/py.typed ../include/*.h)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/merels)
foreach(file IN LISTS files)
  configure_file(${file} merels COPYONLY)
endforeach()
add_custom_target(merels_python ALL
  COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_SONAME_FILE:merels_shared> merels/libmerels)
add_dependencies(merels_python merels_shared)

cmake_path(ABSOLUTE_PATH MERELS_PYTHON_DIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE modules)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${modules}/merels
  OUTPUT_VARIABLE libraries)
set(link ${CMAKE_CURRENT_BINARY_DIR}/libmerels)
install(CODE "file(CREATE_LINK \"${libraries}/$<TARGET_SONAME_FILE_NAME:merels_shared>\"
  \"${link}\" SYMBOLIC)")
install(FILES ${files} ${link} DESTINATION ${MERELS_PYTHON_DIR}/merels)
