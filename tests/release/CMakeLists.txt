# A Python from elsewhere may come first on the path, and cannot see Debian's NumPy.
execute_process(COMMAND python3 -c "import numpy" RESULT_VARIABLE no_numpy OUTPUT_QUIET ERROR_QUIET)
set(python python3)
if(no_numpy)
  set(python /usr/bin/python3)
endif()

add_test(NAME release
  COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${PROJECT_BINARY_DIR})
