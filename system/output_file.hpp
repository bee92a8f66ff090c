// Writes a file under a name that the user chose, without losing what has that name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "system/error.hpp"
#include "system/file.hpp"

namespace merels {

// Says what would be lost with an existing file, as in "it holds another game". An empty answer
// allows the file to be replaced, and an Error forbids that too.
using Objection = std::function<std::string(File existing)>;

// There was an objection to replacing a file.
class WouldLoseFile : public Error {
 public:
  WouldLoseFile(const std::filesystem::path& path, const std::string& objection)
      : Error(Fault::bad_input, path.string() + " was not replaced, because " + objection) {}
};

// The contents wait in a nameless file beside the target, since the work may well be interrupted.
// The target is checked before the work and again at its end. It is never replaced if it is a
// link, a folder, a device or a pipe.
class OutputFile {
 public:
  // Without an `objection`, any regular file is replaced.
  OutputFile(std::filesystem::path path, Objection objection);

  void append(ByteSpan bytes) { scratch_.append(bytes); }

  // Makes the file from `front` and then all that was appended, and returns its size.
  std::uint64_t commit(ByteSpan front = {});

 private:
  std::filesystem::path path_;
  Objection objection_;
  File scratch_;
};

}  // namespace merels
