// The commands. To add one, write a file that defines run_NAME(), declare that below, and list it
// in commands.cpp.
#pragma once

#include <string>
#include <vector>

namespace merels {

class CommandLine;

// Runs the command that the first word names, or answers --help or --version. Like each command,
// it returns the exit status or throws an Error.
int run_command(const std::vector<std::string>& words);

int run_solve(CommandLine& line);
int run_probe(CommandLine& line);
int run_stats(CommandLine& line);
int run_info(CommandLine& line);
int run_verify(CommandLine& line);
int run_prove(CommandLine& line);
int run_pack(CommandLine& line);
int run_sample(CommandLine& line);
int run_find(CommandLine& line);
int run_analyse(CommandLine& line);
int run_season(CommandLine& line);
int run_puzzles(CommandLine& line);
int run_engine(CommandLine& line);
int run_serve(CommandLine& line);
int run_plan(CommandLine& line);

}  // namespace merels
