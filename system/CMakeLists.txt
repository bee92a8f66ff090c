# This part is in libmerels, so it starts no threads and knows no terminal.
add_folder_library(merels_system)
target_include_directories(merels_system PUBLIC ${PROJECT_SOURCE_DIR})

# iconv is part of the C library, but macOS keeps it in a file of its own.
if(APPLE)
  target_link_libraries(merels_system PUBLIC iconv)
endif()
