// How every part of the program reports bad input and failure.
#pragma once

#include <stdexcept>
#include <string>

namespace merels {

enum class Fault {
  bad_input,      // a position, move, option or rule set that makes no sense
  missing_table,  // the answer needs a table that is not there
  damaged,        // a file is truncated, altered, foreign or too new
  system,         // a read or write failed, or memory, disk or a lock was not to be had
};

// What the user can do about an error. Each front end words this in its own terms, so that a
// message never has to name a command or an option.
enum class Remedy {
  none,
  raise_memory_limit,
  use_dtc,     // solve for the distance to the next capture
  use_folder,  // ask a folder of tables instead of a compact file
  name_path,   // the message ends by asking for a folder or a database
  pack_later,  // the same, where a compact file was wanted, which is made from that folder
  verify_database,
  read_as_record,  // the text is a whole game record
  name_format,     // the text fits two formats, or not the one that was named
  name_limit,      // say how many plies the no-progress limit has
  name_rules,      // the record does not say which rules it was played under
};

// The base of every exception that Merels throws. Its message names the cause and can be shown as
// it is.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message, Remedy remedy = Remedy::none)
      : std::runtime_error(message), fault_(fault), remedy_(remedy) {}

  [[nodiscard]] Fault fault() const { return fault_; }
  [[nodiscard]] Remedy remedy() const { return remedy_; }

 private:
  Fault fault_;
  Remedy remedy_;
};

// Throws the Error for bad input.
[[noreturn]] inline void refuse(const std::string& why, Remedy remedy = Remedy::none) {
  throw Error(Fault::bad_input, why, remedy);
}

}  // namespace merels
