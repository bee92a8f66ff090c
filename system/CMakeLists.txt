# This part is in libmerels, so it starts no threads and knows no terminal.
add_folder_library(merels_system)
target_include_directories(merels_system PUBLIC ${PROJECT_SOURCE_DIR})
if(NOT WIN32)
  target_link_libraries(merels_system PUBLIC Iconv::Iconv)
endif()
