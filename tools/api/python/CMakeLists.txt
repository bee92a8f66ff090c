# The module finds the C headers and links to the libraries beside it, both in the build and once
# installed.
include(GNUInstallDirs)
set(MERELS_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python module is installed")

file(GLOB files CONFIGURE_DEPENDS merels/*.py merels/py.typed ../include/*.h)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/merels)
foreach(file IN LISTS files)
  configure_file(${file} merels COPYONLY)
endforeach()
install(FILES ${files} DESTINATION ${MERELS_PYTHON_DIR}/merels)

cmake_path(ABSOLUTE_PATH MERELS_PYTHON_DIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE modules)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${modules}/merels
  OUTPUT_VARIABLE libraries)

add_custom_target(merels_python ALL)
function(link_to_library library name)
  add_dependencies(merels_python ${library})
  add_custom_command(TARGET merels_python POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_SONAME_FILE:${library}> merels/${name})
  set(link ${CMAKE_CURRENT_BINARY_DIR}/${name})
  install(CODE "file(CREATE_LINK \"${libraries}/$<TARGET_SONAME_FILE_NAME:${library}>\"
    \"${link}\" SYMBOLIC)")
  install(FILES ${link} DESTINATION ${MERELS_PYTHON_DIR}/merels)
endfunction()

link_to_library(merels_shared libmerels)
if(NOT MERELS_LOOKUP_ONLY)
  link_to_library(merels_solve libmerels_solve)
endif()
