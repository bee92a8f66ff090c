// Declares the options that several commands take. Each sets its variable when the line is read.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "game/notation/format.hpp"
#include "study/search/conditions.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

void add_threads(CommandLine& line, int& threads);
void add_max_total(CommandLine& line, std::optional<int>& max_total);
void add_format(CommandLine& line, Format& format);

// --to and --force.
void add_output_file(CommandLine& line, std::filesystem::path& to, bool& force,
                     const std::string& help);

// --spreadsheet and --raw. If the command writes CSV only with a certain option, they need that.
void add_csv_guard(CommandLine& line, CsvGuard& guard, CLI::Option* needed = nullptr);

// FILE, which is returned, and --format.
CLI::Option* add_game_files(CommandLine& line, GameInput& input, const std::string& help);

// An option for each condition of a search or a sample.
void add_conditions(CommandLine& line, const std::vector<Condition>& conditions,
                    NamedValues& given);

}  // namespace merels
