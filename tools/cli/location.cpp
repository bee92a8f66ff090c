#include "tools/cli/location.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "db/query/open.hpp"
#include "game/notation/text.hpp"
#include "tools/io/advice.hpp"

namespace merels {
namespace {

std::array<int, 2> parse_stones(std::string_view text) {
  const std::size_t comma = text.find(',');
  const std::optional<int> first = parse_integer(text.substr(0, comma));
  const std::optional<int> second =
      comma == std::string_view::npos ? first : parse_integer(text.substr(comma + 1));
  if (!first || !second) {
    throw Error(Fault::bad_input, "--stones takes N or WHITE,BLACK, not " + quote(text));
  }
  return {*first, *second};
}

// "no-flying --stones 5" becomes "no-flying_stones-5".
std::string folder_name(const Rules& rules) {
  const std::string description = describe(rules);
  std::string name;
  for (const std::string_view word : words(description)) {
    if (!name.empty()) name += word.starts_with("--") ? '_' : '-';
    name += word.substr(word.find_first_not_of('-'));
  }
  return name;
}

std::filesystem::path home_folder() {
  if (const std::optional<std::string> home = environment("HOME")) return *home;
  if (const passwd* const user = ::getpwuid(::getuid())) return user->pw_dir;
  throw Error(Fault::bad_input, "HOME is not set, so name a database with --db");
}

// The rules of the database at `path`, or if it has no tables, those given.
Rules agreed_rules(const std::filesystem::path& path, const std::optional<Rules>& own,
                   const std::optional<Rules>& given) {
  if (own && given && *own != *given) {
    throw Error(Fault::bad_input,
                fmt::format("the database in {} has the rules '{}', not '{}'; leave the rules out, "
                            "or choose another folder with --db",
                            path.string(), describe(*own), describe(*given)));
  }
  return own.value_or(given.value_or(Rules()));
}

}  // namespace

Option folder_option() {
  return {"--db", "PATH",
          "A folder or compact file (default: $MERELS_DB, else in your data folder)"};
}

std::vector<Option> rule_options() {
  return {
      {"--rules", "NAME", "standard (default), no-flying, tournament, lasker or morabaraba"},
      {"--stones", "N|WHITE,BLACK", "Stones for each side, 3 to 12"},
      {"--flying", "yes|no", "A side with three stones may move to any empty point"},
      {"--double-mill", "one|two", "Stones taken by a move that closes two mills"},
      {"--mill-stones", "last|never|always", "When a stone in a mill may be taken"},
      {"--diagonals", "yes|no", "Lines join the corners of the rings"},
      {"--move-while-placing", "yes|no", "Stones may slide before all are placed"},
      {"--full-board", "loss|draw", "The result for the mover when the board is full"},
      {"--draw-after", "PLIES", "This many plies without a capture or placement draw"},
  };
}

std::optional<Rules> given_rules(const Arguments& arguments) {
  const std::vector<Option> options = rule_options();
  const auto given = [&](const Option& option) { return arguments.has(option.name); };
  if (std::none_of(options.begin(), options.end(), given)) return std::nullopt;

  Rules rules = named_rules(lower_case(arguments.text("--rules").value_or("standard")));
  const auto read = [&](bool& rule, const char* name, const char* on, const char* off) {
    if (const std::optional<int> chosen = arguments.choice(name, {on, off})) rule = *chosen == 0;
  };
  read(rules.flying, "--flying", "yes", "no");
  read(rules.double_mill_takes_two, "--double-mill", "two", "one");
  read(rules.diagonals, "--diagonals", "yes", "no");
  read(rules.move_while_placing, "--move-while-placing", "yes", "no");
  read(rules.full_board_draws, "--full-board", "draw", "loss");
  if (const auto stones = arguments.text("--stones")) rules.stones = parse_stones(*stones);
  if (const auto when = arguments.choice("--mill-stones", {"last", "never", "always"})) {
    rules.mill_stones = static_cast<MillStones>(*when);
  }
  rules.draw_after = arguments.number("--draw-after", 1, longest_draw_limit).value_or(0);
  check_rules(rules);
  return rules;
}

std::filesystem::path database_path(const Arguments& arguments) {
  if (const std::optional<std::string> given = arguments.text("--db")) {
    if (given->empty()) throw Error(Fault::bad_input, "--db needs the name of a folder or file");
    return *given;
  }
  if (const std::optional<std::string> given = environment("MERELS_DB")) return *given;
  return usual_folder(given_rules(arguments).value_or(Rules()));
}

Database open_database(const Arguments& arguments, std::size_t cache_bytes) {
  const std::optional<Rules> given = given_rules(arguments);
  const std::shared_ptr<const Store> store = open_store(database_path(arguments), cache_bytes);
  return Database(Database(store, agreed_rules(store->path(), store->rules(), given)));
}

Location locate(const Arguments& arguments) {
  const std::optional<Rules> given = given_rules(arguments);
  const std::filesystem::path path = database_path(arguments);
  if (is_compact_path(path)) {
    throw Error(Fault::bad_input,
                path.string() +
                    " is a file, and this command needs a folder of tables: a compact "
                    "file can only be read. Name a folder with --db");
  }
  Folder folder(path);
  const Rules rules = agreed_rules(path, folder.rules(), given);
  return {std::move(folder), rules};
}

std::filesystem::path usual_folder(const Rules& rules) {
  return data_folder() / folder_name(rules);
}

std::filesystem::path data_folder() {
  if (const std::optional<std::string> data = environment("XDG_DATA_HOME")) {
    return std::filesystem::path(*data) / "merels";
  }
#ifdef __APPLE__
  return home_folder() / "Library/Application Support/merels";
#else
  return home_folder() / ".local/share/merels";
#endif
}

}  // namespace merels
