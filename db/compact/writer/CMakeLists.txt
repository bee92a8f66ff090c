file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(merels_pack STATIC ${sources})
target_link_libraries(merels_pack PUBLIC merels_db PRIVATE OpenMP::OpenMP_CXX)
