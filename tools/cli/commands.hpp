// The commands. To add one, write a file that defines run_NAME(), declare that below, and list it
// in commands.cpp.
#pragma once

#include <string>
#include <vector>

namespace merels {

class CommandLine;
class DatabaseOptions;

// Runs the command that the first word names, or answers --help or --version. Like each command,
// it returns the exit status or throws an Error.
int run_command(const std::vector<std::string>& words);

// `where` is declared on the line already, and like any option it is set by line.read().
int run_solve(CommandLine& line, const DatabaseOptions& where);
int run_probe(CommandLine& line, const DatabaseOptions& where);
int run_stats(CommandLine& line, const DatabaseOptions& where);
int run_info(CommandLine& line, const DatabaseOptions& where);
int run_verify(CommandLine& line, const DatabaseOptions& where);
int run_prove(CommandLine& line, const DatabaseOptions& where);
int run_pack(CommandLine& line, const DatabaseOptions& where);
int run_sample(CommandLine& line, const DatabaseOptions& where);
int run_find(CommandLine& line, const DatabaseOptions& where);
int run_analyse(CommandLine& line, const DatabaseOptions& where);
int run_openings(CommandLine& line, const DatabaseOptions& where);
int run_season(CommandLine& line, const DatabaseOptions& where);
int run_puzzles(CommandLine& line, const DatabaseOptions& where);
int run_engine(CommandLine& line, const DatabaseOptions& where);
int run_serve(CommandLine& line, const DatabaseOptions& where);
int run_play(CommandLine& line, const DatabaseOptions& where);
int run_plan(CommandLine& line, const DatabaseOptions& where);

}  // namespace merels
