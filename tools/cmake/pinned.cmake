# The sources from which a library is built when the system's is not used. They are the archives that
# Debian 12 builds from, so `apt-get source` fetches the same files.
set(MERELS_ARCHIVES ${PROJECT_BINARY_DIR}/archives CACHE PATH
  "The folder in which archives of sources are looked for, and into which they are downloaded")

set(pinned_zstd libz/libzstd/libzstd_1.5.4+dfsg2.orig.tar.xz
  8cf4bbb65e77ec348d052c8d6230eba66d435bddf64c8b5be2fcb16880c19953)
set(pinned_xxhash x/xxhash/xxhash_0.8.1.orig.tar.gz
  3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)
set(pinned_highway h/highway/highway_1.0.3.orig.tar.gz
  566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
set(pinned_fmt f/fmtlib/fmtlib_9.1.0+ds1.orig.tar.gz
  84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583)
set(pinned_cli11 c/cli11/cli11_2.1.2+ds.orig.tar.xz
  8143d20b688e98ccce8e24562d3b68e5f47c12e896c42c7ca8553dbde5bed55d)
set(pinned_json n/nlohmann-json3/nlohmann-json3_3.11.2.orig.tar.gz
  d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
set(pinned_utf8proc u/utf8proc/utf8proc_2.8.0.orig.tar.gz
  a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)
set(pinned_boost b/boost1.81/boost1.81_1.81.0.orig.tar.xz
  449afecf5ef98edc0a46826cde6af98d1fb95c2e92962fa8c9e3eb1e8a2928ec)

# Debian moves its files to the second host when a release gets old.
function(download_archive path archive)
  foreach(host deb.debian.org archive.debian.org)
    set(address https://${host}/debian/pool/main/${path})
    message(STATUS "Downloading ${address}")
    file(DOWNLOAD ${address} ${archive}.partial TLS_VERIFY ON INACTIVITY_TIMEOUT 60 STATUS status)
    if(status MATCHES "^0;")
      file(RENAME ${archive}.partial ${archive})
      return()
    endif()
  endforeach()
  file(REMOVE ${archive}.partial)
  message(FATAL_ERROR "Cannot download ${address} (${status}). Put that file into ${MERELS_ARCHIVES}.")
endfunction()

# Unpacks the licence of a library and the files that match the further arguments, and sets `source`
# to their folder. The licence is installed, since the library becomes a part of what we build.
function(unpack_pinned name licence)
  list(GET pinned_${name} 0 path)
  list(GET pinned_${name} 1 pinned_digest)
  set(folder ${PROJECT_BINARY_DIR}/pinned/${name})
  if(NOT EXISTS ${folder}/${pinned_digest})
    cmake_path(GET path FILENAME file)
    set(archive ${MERELS_ARCHIVES}/${file})
    if(NOT EXISTS ${archive})
      download_archive(${path} ${archive})
    endif()
    file(SHA256 ${archive} digest)
    if(NOT digest STREQUAL pinned_digest)
      message(FATAL_ERROR "${archive} has the wrong checksum. Delete it, and it is downloaded again.")
    endif()
    file(REMOVE_RECURSE ${folder})
    set(patterns ${licence} ${ARGN})
    list(TRANSFORM patterns PREPEND */)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder} PATTERNS ${patterns})
    file(TOUCH ${folder}/${pinned_digest})
  endif()
  file(GLOB licence_file ${folder}/*/${licence})
  cmake_path(GET licence_file PARENT_PATH source)
  set(source ${source} PARENT_SCOPE)
  configure_file(${licence_file} ${PROJECT_BINARY_DIR}/licences/${name}.txt COPYONLY)
endfunction()
