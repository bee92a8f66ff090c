# libmerels_solve holds the same objects of the solver as the program does.
set_target_properties(merels_solver merels_machine PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
add_library(merels_solve SHARED
  solver.cpp $<TARGET_OBJECTS:merels_solver> $<TARGET_OBJECTS:merels_machine>)
add_library(Merels::solve ALIAS merels_solve)
export_only_the_api(merels_solve)
set_target_properties(merels_solve PROPERTIES EXPORT_NAME solve)
target_compile_definitions(merels_solve PRIVATE MERELS_EXPORTS)
target_link_libraries(merels_solve PUBLIC merels_shared PRIVATE merels_db merels_highway)

# It finds libmerels beside itself, wherever the two are installed.
if(APPLE)
  set_property(TARGET merels_solve APPEND PROPERTY INSTALL_RPATH @loader_path)
elseif(NOT WIN32)
  set_property(TARGET merels_solve APPEND PROPERTY INSTALL_RPATH $ORIGIN)
  target_link_options(merels_solve PRIVATE LINKER:--as-needed)  # as for the program
endif()

if(WIN32 OR NOT MERELS_STATIC_RUNTIME)
  target_link_libraries(merels_solve PRIVATE OpenMP::OpenMP_CXX)
  return()
endif()

# The thread-local variables of libgomp.a work only in a program. So a copy of the shared libgomp is
# installed too, in a folder of its own, where it replaces that of no other program.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libgomp.so
  OUTPUT_VARIABLE shared_libgomp OUTPUT_STRIP_TRAILING_WHITESPACE)
set(private_libraries ${CMAKE_CURRENT_BINARY_DIR}/merels.libs)
configure_file(${shared_libgomp} ${private_libraries}/libgomp.so.1 COPYONLY)
configure_file(libgomp.txt ${PROJECT_BINARY_DIR}/licences/libgomp.txt COPYONLY)
find_package(Threads REQUIRED)
target_link_libraries(merels_solve PRIVATE gomp Threads::Threads)
set_property(TARGET merels_solve APPEND PROPERTY INSTALL_RPATH $ORIGIN/merels.libs)
set(private_libraries ${private_libraries} PARENT_SCOPE)
