// Saving and loading.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "brain/play/controller.hpp"
#include "protocol/records/game_file.hpp"

namespace zeno::brain {

std::string Controller::save(const std::filesystem::path& path) {
    protocol::require_replaceable(path, protocol::record_kind(path),
                                  replacing_ != Replacing::games_only);
    std::error_code ignored;
    if (replacing_ != Replacing::asks || !is_regular_file(path, ignored) ||
        is_empty(path, ignored) || holds_this_game(path)) {
        return write(path);
    }
    std::string_view content = "holds another game";
    try {
        protocol::require_replaceable(path, protocol::record_kind(path), false);
    } catch (const std::runtime_error&) {
        content = "is a file of another kind";
    }
    asked_about_ = path;
    return fmt::format("{} {}. Replace it? (y/n)", protocol::path_text(path), content);
}

std::string Controller::answer(bool is_yes) {
    const std::filesystem::path path = std::exchange(asked_about_, std::nullopt).value();
    return is_yes ? write(path) : "The game was not saved.";
}

bool Controller::holds_this_game(const std::filesystem::path& path) const try {
    const protocol::GameRecord record = protocol::read_game(path);
    if (std::error_code ignored;
        equivalent(path, saved_as_, ignored) && record.moves == saved_moves_) {
        return true;
    }
    // Other formats may hold comments, variations or further games.
    return protocol::record_kind(path) == protocol::FileKind::psq &&
           record.size == game_.position().size() && record.moves == saved_moves_ &&
           std::ranges::mismatch(record.moves, game_.moves()).in1 == record.moves.end() &&
           protocol::read_file(path, protocol::max_single_game_bytes).starts_with("Piskvorky");
} catch (const std::exception&) {
    return false;
}

std::string Controller::write(const std::filesystem::path& path) {
    const auto name_of = [&](Side side) {
        const bool is_zeno = players_.mode == Mode::watch ||
                             (players_.mode == Mode::computer && side != players_.person);
        return is_zeno ? fmt::format("Zeno level {}", computer_.style().level) : "Person";
    };
    protocol::GameRecord record = record_of_game(game_);
    record.black = name_of(Side::black);
    record.white = name_of(Side::white);
    const std::string lost = protocol::write_games(path, {&record, 1}, game_.notation().rows);
    saved_moves_ = record.moves;
    saved_as_ = path;
    return fmt::format("Saved {}.{}{}", protocol::path_text(path), lost.empty() ? "" : " ", lost);
}

std::string Controller::load(const std::filesystem::path& path) {
    if (path == "-") {
        throw std::invalid_argument("name a file, such as game.psq");
    }
    protocol::ReadOptions reading;
    reading.rows = game_.notation().rows;
    const protocol::GameRecord record = protocol::read_game(path, reading);
    GameHistory loaded = game_of_record(record, game_.position().rule(), reading.rows);
    stop_watching();
    saved_moves_ = record.moves;
    const std::string started = start_game(std::move(loaded));
    return fmt::format("Loaded {}{}. {}", protocol::path_text(path),
                       record.rule ? " as " + protocol::rule_note(record) : "", started);
}

}  // namespace zeno::brain
