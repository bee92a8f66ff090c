# The checker stands alone, so it gets none of the project's libraries or include paths.
find_package(Threads REQUIRED)
add_executable(check ${PROJECT_SOURCE_DIR}/tools/proof/check.cpp)
target_link_libraries(check PRIVATE Threads::Threads)
# Unlike test code, it runs for longer than it compiles.
target_compile_options(check PRIVATE -O2)

add_test(NAME proof COMMAND
  python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py $<TARGET_FILE:merels> $<TARGET_FILE:check>)
set_tests_properties(proof PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)

add_test_program(checker FOLDERS . LIBRARIES Threads::Threads)
