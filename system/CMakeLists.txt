# This part is in libmerels, so it needs no OpenMP and knows no terminal.
add_folder_library(merels_system)
target_include_directories(merels_system PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(merels_system PUBLIC Threads::Threads)
if(NOT WIN32)
  target_link_libraries(merels_system PUBLIC Iconv::Iconv)
endif()
