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
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O1>)

add_library(test_support STATIC
  support/errors.cpp
  support/files.cpp)
target_link_libraries(test_support PUBLIC merels_random Catch2::Catch2 OpenMP::OpenMP_CXX)
target_compile_definitions(test_support PUBLIC MERELS_DATA_DIR="${PROJECT_SOURCE_DIR}/data")

add_library(test_program STATIC support/program.cpp)
target_link_libraries(test_program PUBLIC test_support)
target_compile_definitions(test_program PRIVATE MERELS_PROGRAM="$<TARGET_FILE:merels>")
add_dependencies(test_program merels)

# Makes test_FOLDER from FOLDER/*.cpp, linked to the libraries that follow.
function(add_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE catch_main test_support ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder})
  # Tests run side by side, so an idle thread must not hold a core.
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

set(solvers merels_solver merels_reference)
add_test_folder(game merels_game)
add_test_folder(db merels_db ${solvers} PkgConfig::xxhash)
add_test_folder(solver merels_db ${solvers})
add_test_folder(verify merels_verify merels_db ${solvers})
add_test_folder(pack merels_pack merels_verify merels_solver)
add_test_folder(tools merels_solver merels_sample nlohmann_json::nlohmann_json test_program)
add_test_folder(api merels_shared test_program)

enable_language(C)
add_executable(example ${PROJECT_SOURCE_DIR}/docs/example.c)
target_link_libraries(example PRIVATE merels_shared)
add_dependencies(test_api example)
target_compile_definitions(test_api PRIVATE MERELS_EXAMPLE="$<TARGET_FILE:example>")

add_subdirectory(release)
