add_test(NAME docs
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py $<TARGET_FILE:merels>)
set_tests_properties(docs PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
