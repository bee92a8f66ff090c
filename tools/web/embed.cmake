# Writes the text files FILES, which are in FOLDER, into the C++ source OUTPUT, as raw string literals.
set(entries "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name "${FOLDER}" "${file}")
  file(READ "${file}" text)
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"tools/web/server_routes.hpp\"

std::vector<merels::PageFile> merels::page_files() {
  return {\n${entries}};
}
")
