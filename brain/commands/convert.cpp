#include <fmt/format.h>

#include <iostream>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "brain/commands/position_options.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::brain {
namespace {

void declare_convert(Options& options) {
    declare_record_options(options);
    options.with_operands(2).flag("force", "replace a file of another kind, or IN itself");
}

void convert(const Options& options) {
    if (options.operands().size() != 2) {
        throw std::invalid_argument("convert needs a record to read and a file to write");
    }
    const std::filesystem::path in = protocol::path_from_utf8(options.operands().front());
    const std::filesystem::path out = protocol::path_from_utf8(options.operands().back());
    const protocol::FileKind kind = protocol::record_kind(out);
    if (kind == protocol::FileKind::psq &&
        protocol::lowered(protocol::path_to_utf8(out.extension())) != ".psq") {
        protocol::refuse_file("write", out, "its name must end in .sgf, .psq, .lib or .txt");
    }
    const protocol::ReadOptions reading = read_options(options);
    std::vector<protocol::StoredGame> games = readable_games(in, reading);
    protocol::require_replaceable(out, kind, options.given("force"), files_of(games));
    std::vector<protocol::GameRecord> records;
    records.reserve(games.size());
    for (protocol::StoredGame& game : games) {
        records.push_back(std::move(game.record));
    }
    const std::string lost = protocol::write_games(out, records, reading.rows);
    std::cout << fmt::format("Read {}.\nWrote {}.\n{}{}",
                             records.size() == 1
                                 ? "1 game of " + protocol::rule_note(records.front())
                                 : fmt::format("{} games", records.size()),
                             protocol::path_text(out), lost, lost.empty() ? "" : "\n");
}

}  // namespace

Command convert_command() {
    return {"convert",       "Write a record as .sgf, .psq, .lib or .txt",
            declare_convert, convert,
            "IN OUT",        false};
}

}  // namespace zeno::brain
