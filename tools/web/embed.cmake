# Writes the text files FILES into the C++ source OUTPUT, as raw string literals.
set(entries "")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" text)
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"tools/web/page_files.hpp\"

std::vector<merels::PageFile> merels::page_files() {
  return {\n${entries}};
}
")
