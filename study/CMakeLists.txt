add_folder_library(merels_study SUBFOLDERS play explain openings review puzzles search search/sample search/find)
target_link_libraries(merels_study PUBLIC merels_db)
