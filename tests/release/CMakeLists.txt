add_executable(release_client client.c abi.c)
target_link_libraries(release_client PRIVATE merels_shared)

# A Python from elsewhere may come first on the path, and cannot see Debian's NumPy.
execute_process(COMMAND python3 -c "import numpy" RESULT_VARIABLE no_numpy OUTPUT_QUIET ERROR_QUIET)
set(python python3)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(python "")  # An ordinary Python cannot load a library that needs a sanitizer.
elseif(no_numpy)
  set(python /usr/bin/python3)
endif()

add_test(NAME release COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh
  $<TARGET_FILE:merels> $<TARGET_FILE:check> $<TARGET_FILE:release_client> ${python})
set_tests_properties(release PROPERTIES
  ENVIRONMENT "OMP_WAIT_POLICY=passive;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
