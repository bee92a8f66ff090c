# Apart from the rest, since all the tests use it.
add_library(merels_random STATIC random_positions.cpp)
target_link_libraries(merels_random PUBLIC merels_game)

add_library(merels_sample STATIC filter.cpp labels.cpp self_play.cpp shortlist.cpp uniform.cpp)
target_link_libraries(merels_sample PUBLIC merels_prober merels_random PRIVATE OpenMP::OpenMP_CXX)
