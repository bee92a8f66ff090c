# This part of study/ is not in libmerels, since comparing names needs utf8proc.
add_folder_library(merels_season)
target_link_libraries(merels_season PUBLIC merels_study PRIVATE merels_io)
