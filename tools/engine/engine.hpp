// A player that speaks Sanmill's UCI or GBGP. docs/engine.md lists the commands.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "db/query/databases.hpp"
#include "tools/engine/engine_options.hpp"

namespace merels {

class Engine {
 public:
  // `name` is sent to the client as "id name". The databases must outlive the engine.
  Engine(const Databases& databases, std::string name, const Opponent& player);

  // The lines that answer a command, each ending in a newline. An Error becomes an "info string"
  // line.
  std::string answer(std::string_view command);

  // The answer to a line that was too long to read.
  std::string refuse_long_line();

  [[nodiscard]] bool has_quit() const { return has_quit_; }

 private:
  using Words = std::span<const std::string_view>;

  std::string obey(std::string_view name, Words rest);
  std::string introduce(Protocol protocol);
  std::string set_option(Words rest);
  void set_position(Words rest);
  std::string go(Words rest);

  // These throw the Error that says why no move can be given.
  [[nodiscard]] const Position& position() const;
  [[nodiscard]] std::vector<RankedMove> candidates(const Database& database, Words search) const;
  [[nodiscard]] std::string choose(Words search) const;
  [[nodiscard]] std::string analysis() const;

  [[nodiscard]] const Rules& rules() const { return databases_->main.rules(); }
  [[nodiscard]] bool plays_from_tables() const { return options_.player().level == perfect_level; }
  [[nodiscard]] DrawRules draw_rules() const;
  [[nodiscard]] DrawCheck draw_check(const Position& position) const;
  [[nodiscard]] std::vector<std::string> doubts(const Database& database) const;
  [[nodiscard]] std::string top_lines(DrawCheck& check, std::vector<RankedMove> moves,
                                      const Move& chosen, int wanted) const;
  [[nodiscard]] int for_white(int points) const;
  [[nodiscard]] std::string spelling(const Move& move) const;
  [[nodiscard]] std::string best_move_lines(const CheckedValue& best, const std::string& move,
                                            bool perfect) const;

  const Databases* databases_;
  std::string name_;
  EngineOptions options_;
  std::optional<Protocol> protocol_;  // settled by the first command
  std::vector<Position> game_;        // empty after a position that was refused
  std::string held_;                  // the answer to "go infinite" or "go ponder", until "stop"
  bool has_quit_ = false;
};

}  // namespace merels
