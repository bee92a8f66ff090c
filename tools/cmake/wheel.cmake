# What goes into the Python wheel, beside the module's own files, which pyproject.toml names.

# A wheel cannot hold a link, so each library itself has the name that the module looks for.
set(libraries merels_shared merels_solve)
set_target_properties(${libraries} PROPERTIES SUFFIX "")
set_property(TARGET ${libraries} PROPERTY VERSION)
set_property(TARGET ${libraries} PROPERTY SOVERSION)
# A library that was found outside the system's folders must be found there again.
set_target_properties(${libraries} merels PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS ${libraries} LIBRARY DESTINATION merels)
install(DIRECTORY ${private_libraries} DESTINATION merels)
install(DIRECTORY tools/api/include/ DESTINATION merels FILES_MATCHING PATTERN *.h)
install(TARGETS merels DESTINATION ${SKBUILD_SCRIPTS_DIR})
install(PROGRAMS ${PROJECT_BINARY_DIR}/merels-engine DESTINATION ${SKBUILD_SCRIPTS_DIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences/ DESTINATION ${SKBUILD_METADATA_DIR}/licenses OPTIONAL)
