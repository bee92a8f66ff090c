add_folder_library(merels_machine)
target_link_libraries(merels_machine PUBLIC merels_system OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
