#include "tools/cli/shared_options.hpp"

#include "system/machine/threads.hpp"

namespace merels {

void add_threads(CommandLine& line, int& threads) {
  line.add_number("--threads", "N", threads, 1, most_threads,
                  "The most threads to use (default: $OMP_NUM_THREADS, else one a core)");
}

void add_max_total(CommandLine& line, std::optional<int>& max_total) {
  line.add_number("--max-total", "N", max_total, 2 * fewest_stones, 2 * most_stones,
                  "Only the moving phase, with up to N stones in all");
}

void add_format(CommandLine& line, Format& format) {
  line.add_value("--format", "NAME", "Such as openspiel or playok, where the text does not tell",
                 [&format](const std::string& name) { format = format_named(name); });
}

void add_output_file(CommandLine& line, std::filesystem::path& to, bool& force,
                     const std::string& help) {
  line.add_path("--to", "FILE", to, help)->required();
  line.add_flag("--force", force, "Replace a regular file even if its contents are lost");
}

void add_csv_guard(CommandLine& line, CsvGuard& guard, CLI::Option* needed) {
  CLI::Option* const spreadsheet = line.add_flag_callback(
      "--spreadsheet", [&guard] { guard = CsvGuard::text_and_positions; },
      "In CSV, also put ' before a position that looks like a formula");
  CLI::Option* const raw = line.add_flag_callback(
      "--raw", [&guard] { guard = CsvGuard::nothing; },
      "In CSV, write text as it came, even a formula");
  raw->excludes(spreadsheet);
  if (needed == nullptr) return;
  spreadsheet->needs(needed);
  raw->needs(needed);
}

CLI::Option* add_game_files(CommandLine& line, GameInput& input, const std::string& help) {
  CLI::Option* const files = line.add_option("FILE", input.paths, help);
  add_format(line, input.format);
  return files;
}

void add_conditions(CommandLine& line, const std::vector<Condition>& conditions,
                    NamedValues& given) {
  for (const Condition& condition : conditions) {
    const std::string& name = condition.name;
    if (condition.syntax.empty()) {
      line.add_flag_callback(
          "--" + name, [&given, name] { given.add(name, ""); }, condition.help);
    } else {
      line.add_value("--" + name, condition.syntax, condition.help,
                     [&given, name](const std::string& value) { given.add(name, value); });
    }
  }
}

}  // namespace merels
