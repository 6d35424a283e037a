#include "tournaments/training/data/sample_file.hpp"

#include <algorithm>
#include <bit>
#include <ostream>
#include <stdexcept>

#include "core/network/layers.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/files/file_kind.hpp"
#include "tournaments/training/data/bytes.hpp"

namespace zeno::tournaments {

void SampleFile::add(const Sample& sample) {
    const Board& board = sample.board;
    const Side mover = board.side_to_move();
    for (Cell cell = 0; cell < board.area(); ++cell) {
        put<std::uint32_t>(states_, state_for(mover, board.state(cell)));
    }
    const zeno::Summary summary = board.summary();
    put<std::uint32_t>(samples_, sample.game.number);
    put<std::uint8_t>(samples_, network::variant_of(sample.game.rule, mover));
    put<std::uint8_t>(samples_, sample.game.size.width);
    put<std::uint8_t>(samples_, sample.game.size.height);
    put<std::uint8_t>(samples_, !sample.game.winner);
    put<std::uint8_t>(samples_, summary.own);
    put<std::uint8_t>(samples_, summary.enemy);
    put<std::uint8_t>(samples_, sample.is_child());
    put<std::int16_t>(samples_, sample.static_rating);
    put<std::int16_t>(samples_, sample.rating);
    put<std::uint32_t>(samples_, sample.effort);
    put<std::uint32_t>(samples_, std::bit_cast<std::uint32_t>(static_cast<float>(sample.surprise)));
    if (sample.has_policy()) {
        add_policy(sample);
    } else {
        put<std::uint8_t>(samples_, false);
        put<std::uint16_t>(samples_, 0);
    }
    ++value_count_;
}

void SampleFile::add_policy(const Sample& sample) {
    const CellSet listed = listed_cells(sample.board);
    const std::vector<MoveReport>& rated = sample.search->moves;
    bool is_narrowed = false;
    for (Cell cell = 0; cell < sample.board.area(); ++cell) {
        is_narrowed |= sample.board.is_empty(cell) && !listed.contains(cell);
    }
    const std::uint64_t first_move = move_count_;
    for (Cell cell = listed.next(0); cell < sample.board.area(); cell = listed.next(cell + 1)) {
        const auto move =
            std::ranges::find(rated, sample.game.size.point_at(cell), &MoveReport::move);
        if (is_narrowed || move != rated.end()) {
            put<std::uint16_t>(moves_, cell);
            put<std::int16_t>(moves_, move == rated.end() ? 0 : move->rating);
            put<std::uint32_t>(moves_, move == rated.end() ? 0 : move->effort);
            ++move_count_;
        }
    }
    put<std::uint8_t>(samples_, is_narrowed);
    put<std::uint16_t>(samples_, move_count_ - first_move);
    ++policy_count_;
}

void SampleFile::write(std::ostream& out) const {
    constexpr std::uint32_t version = 1;
    std::string head(magic);
    put<std::uint32_t>(head, version);
    put<std::uint64_t>(head, value_count_);
    put<std::uint64_t>(head, states_.size() / sizeof(CellState));
    put<std::uint64_t>(head, move_count_);
    out << head << samples_ << states_ << moves_;
}

void SampleFile::save(const std::filesystem::path& path) const {
    protocol::write_file_atomically(path, [this](std::ostream& out) { write(out); });
}

void require_samples_target(const std::filesystem::path& out,
                            std::span<const std::filesystem::path> games, bool force) {
    for (const std::filesystem::path& path : games) {
        if (std::error_code ignored; std::filesystem::equivalent(path, out, ignored)) {
            throw std::invalid_argument("--out would overwrite the games in " +
                                        protocol::path_text(path));
        }
    }
    protocol::require_replaceable(out, protocol::FileKind::samples, force);
}

}  // namespace zeno::tournaments
