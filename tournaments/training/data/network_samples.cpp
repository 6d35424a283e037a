#include "tournaments/training/data/network_samples.hpp"

#include <algorithm>

#include "core/network/layers.hpp"

namespace zeno::tournaments {

void NetworkSamples::add(const Lesson& lesson) {
    const Position& position = lesson.position;
    for (const CellState look : lesson.features.looks) {
        put<std::uint32_t>(looks_.new_row(), look);
    }
    const bool is_narrowed =
        !std::ranges::all_of(lesson.features.cells, &Features::EmptyCell::is_listed);
    const std::uint64_t first_move = moves_.rows;
    if (lesson.teaches_policy()) {
        add_moves(lesson, is_narrowed);
        ++policy_count_;
    }

    std::string& row = samples_.new_row();
    put<std::uint32_t>(row, lesson.game.number);
    put<std::uint8_t>(row, network::variant_of(position.rule(), position.side_to_move()));
    put<std::uint8_t>(row, position.size().width);
    put<std::uint8_t>(row, position.size().height);
    put<std::uint8_t>(row, !lesson.game.winner);
    put_label(row, lesson, static_cast<Threats>(~threat::five));
    put<std::uint8_t>(row, is_narrowed);
    put<std::uint16_t>(row, moves_.rows - first_move);
}

void NetworkSamples::add_moves(const Lesson& lesson, bool is_narrowed) {
    const std::vector<MoveReport>& rated = lesson.thought->moves;
    for (const Features::EmptyCell& cell : lesson.features.cells) {
        const auto move = std::ranges::find(rated, cell.point, &MoveReport::move);
        if (cell.is_listed && (is_narrowed || move != rated.end())) {
            std::string& row = moves_.new_row();
            put<std::uint16_t>(row, lesson.position.size().index_of(cell.point));
            put<std::int16_t>(row, move == rated.end() ? 0 : move->rating);
            put<std::uint32_t>(row, move == rated.end() ? 0 : move->effort);
        }
    }
}

std::string NetworkSamples::bytes() const {
    return file_of_tables("ZENONSMP", {&samples_, &looks_, &moves_});
}

}  // namespace zeno::tournaments
