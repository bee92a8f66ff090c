find_package(Catch2 REQUIRED)

# Catch2 2 is one header. Debian also ships it compiled, which saves half a minute.
if(TARGET Catch2::Catch2WithMain)
  add_library(catch_main INTERFACE)
  target_link_libraries(catch_main INTERFACE Catch2::Catch2WithMain)
else()
  add_library(catch_main STATIC support/catch_main.cpp)
  target_compile_options(catch_main PRIVATE -O0)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
endif()

# Test code takes longer to compile than to run.
add_compile_options(-O0)

add_library(test_support STATIC
  support/errors.cpp
  support/files.cpp)
target_link_libraries(test_support PUBLIC merels_study merels_machine merels_io Catch2::Catch2)
target_compile_definitions(test_support PUBLIC MERELS_DATA_DIR="${PROJECT_SOURCE_DIR}/data")

add_library(test_program STATIC support/program.cpp)
target_link_libraries(test_program PUBLIC test_support)
target_compile_definitions(test_program PRIVATE MERELS_PROGRAM="$<TARGET_FILE:merels>")
add_dependencies(test_program merels)

# Makes test_NAME from the sources in the FOLDERS, linked to the LIBRARIES.
function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "FOLDERS;LIBRARIES")
  list(TRANSFORM test_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${test_FOLDERS})
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE catch_main test_support ${test_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
  # Tests run side by side, so an idle thread must not hold a core.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

set(solvers merels_solver merels_reference)
add_test_program(game FOLDERS game game/*)
add_test_program(db FOLDERS system db/index db/table db/query LIBRARIES ${solvers} merels_xxhash)
add_test_program(pack FOLDERS db/pack LIBRARIES merels_pack merels_verify merels_solver)
add_test_program(verify FOLDERS db/verify LIBRARIES merels_pack merels_verify ${solvers})
add_test_program(api FOLDERS tools/api LIBRARIES merels_solve test_program)
add_test_program(solver
  FOLDERS solver solver/planes solver/simd solver/moves solver/retrograde solver/tables
    solver/schedule
  LIBRARIES ${solvers})
add_test_program(study FOLDERS study/* LIBRARIES merels_solver test_program)
add_test_program(tools FOLDERS system/io tools/report tools/engine tools/cli
  LIBRARIES merels_solver test_program)

enable_language(C)
add_executable(example ${PROJECT_SOURCE_DIR}/docs/examples/example.c)
target_link_libraries(example PRIVATE merels_shared)
add_dependencies(test_api example)
target_compile_definitions(test_api PRIVATE MERELS_EXAMPLE="$<TARGET_FILE:example>")

add_subdirectory(release)
add_subdirectory(docs)
add_subdirectory(tools/proof)

# The longest tests start first, so that both cores finish together.
set_tests_properties(solver tools pack PROPERTIES COST 100)
