add_folder_library(merels_db SUBFOLDERS index table compact query)
target_link_libraries(merels_db PUBLIC merels_game PRIVATE merels_zstd merels_xxhash)
