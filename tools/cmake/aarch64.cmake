# Builds for 64-bit Arm with Debian's cross compiler. $MERELS_ARM_ROOT is a folder into which the
# arm64 packages of the libraries have been unpacked, as .ci/run does it.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)

set(CMAKE_FIND_ROOT_PATH $ENV{MERELS_ARM_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} $ENV{MERELS_ARM_ROOT})
set(ENV{PKG_CONFIG_LIBDIR} $ENV{MERELS_ARM_ROOT}/usr/lib/aarch64-linux-gnu/pkgconfig)
