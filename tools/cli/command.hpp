// How a command declares itself. To add one, write a file that defines NAME_subcommand(), declare
// that below, and list it in main.cpp. Parsing, --help and suggestions follow from the declaration.
#pragma once

#include <string>
#include <vector>

#include "system/named_values.hpp"

namespace merels {

// Every command also takes --db and the rules: see location.hpp.
struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::vector<std::string> examples;
  int (*run)(const Arguments&);  // returns the exit status, or throws an Error
};

Command solve_subcommand();
Command probe_subcommand();
Command stats_subcommand();
Command info_subcommand();
Command verify_subcommand();
Command prove_subcommand();
Command pack_subcommand();
Command sample_subcommand();
Command find_subcommand();
Command analyse_subcommand();
Command season_subcommand();
Command puzzles_subcommand();
Command engine_subcommand();
Command serve_subcommand();
Command plan_subcommand();

}  // namespace merels
