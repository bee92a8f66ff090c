# The module finds the library through a link beside it, both in the build and once installed.
include(GNUInstallDirs)
set(MERELS_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python module is installed")

file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/merels CONFIGURE_DEPENDS
  merels/*.py merels/py.typed)
foreach(file IN LISTS files)
  configure_file(merels/${file} merels/${file} COPYONLY)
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
list(TRANSFORM files PREPEND merels/)
install(FILES ${files} ${link} DESTINATION ${MERELS_PYTHON_DIR}/merels)
