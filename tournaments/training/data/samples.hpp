#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/engine.hpp"
#include "core/rating/features.hpp"
#include "tournaments/training/data/records.hpp"

namespace zeno {

/// Turns games into what the trainer reads: a file of five tables, all little-endian.
///
///     file    "ZENOSMPL", u32 version (1), u64 rows in each table, then the tables in this order
///     value   origin, u8 mover's and waiter's threat set, u8 is a child, i16 static rating,
///             i16 searched rating, u32 effort, f32 surprise, u16 count of its code rows
///     code    u16 code (plus `cell_code_count` if the waiter's), u8 cells that have it
///     policy  origin, u16 count of its cell rows, u16 count of its move rows
///     cell    u16 mover's and waiter's code, u16 listed cells that have both
///     move    u16 mover's and waiter's code, i16 rating, u32 effort
///     origin  u32 game, u8 table: 2 * rule's place in the weights + side to move
///
/// A child is the position after a move that was searched but not played. The surprise is how much
/// better the game went for the side to move than its search expected, as a chance to win.
class SampleFile {
public:
    struct Options {
        /// Of the children with less effort than this, only a few become samples.
        std::uint64_t min_child_effort = 24;
        /// Hindsight is a mean over the later searches and the result, fading by this each ply.
        double fade = 0.9;
        /// For the static ratings, which let the trainer check its sums. Without any they are 0.
        std::shared_ptr<const Weights> weights;
    };

    explicit SampleFile(Options options);

    /// Throws std::invalid_argument if the game's moves cannot be played.
    void add(const SelfPlayGame& game);

    [[nodiscard]] std::uint64_t value_count() const { return values_.rows; }
    [[nodiscard]] std::uint64_t policy_count() const { return policies_.rows; }
    [[nodiscard]] std::string bytes() const;

private:
    struct Table {
        std::uint64_t rows = 0;
        std::string bytes;
        std::string& new_row() {
            ++rows;
            return bytes;
        }
    };
    struct Label {
        std::uint32_t game = 0;
        bool is_child = false;
        int rating = 0;
        std::uint64_t effort = 0;
        double surprise = 0;
    };

    [[nodiscard]] bool is_sampled(const MoveReport& move);
    void add_value(const Position& position, const Features& features, const Label& label);
    void add_codes(const Features& features);
    void add_children(const Position& position, const Thought& thought, const Label& parent);
    void add_policy(const Position& position, const Features& features, const Thought& thought,
                    std::uint32_t game);

    Options options_;
    std::optional<Engine> judge_;
    std::uint64_t slight_moves_ = 0;
    Table values_, codes_, policies_, cells_, moves_;
};

}  // namespace zeno
