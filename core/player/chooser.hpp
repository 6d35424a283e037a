#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/book/book.hpp"
#include "core/player/levels.hpp"
#include "core/player/opening_chooser.hpp"

namespace zeno {

/// What shapes play beside the engine's settings.
struct Style {
    int level = top_level;
    std::uint64_t seed = 0;
    std::shared_ptr<const BookSource> book;  ///< Not used for a game that it does not fit.
    bool ponders = false;                    ///< Until a manager says otherwise.
    bool varies = false;  ///< At the top level too, the seed picks among equal moves.
};

struct Choice {
    Report report;  ///< Its first move is the one to play.
    bool is_from_book = false;
};

/// Chooses moves in a style: from the book, as a weak player, or with the engine.
class Chooser {
public:
    Chooser(const Settings& settings, Style style);

    [[nodiscard]] const Style& style() const { return style_; }
    void set_level(int level) { style_.level = level; }
    void set_seed(std::uint64_t seed) { style_.seed = seed; }
    void set_varies(bool varies) { style_.varies = varies; }
    void configure(Settings settings);
    [[nodiscard]] Engine& engine() { return engine_; }
    [[nodiscard]] const Engine& engine() const { return engine_; }

    /// Renju's first stone is the centre.
    [[nodiscard]] Choice choose(const Position& position, std::span<const Point> last_moves,
                                Limits limits);
    /// A search at full strength, whatever the style.
    [[nodiscard]] Report analyse(const Position& position, const Limits& limits);
    /// See `choose_opening_step`. It is at full strength, and each call draws anew.
    [[nodiscard]] OpeningChoice open(const Opening& opening, const Limits& limits);

private:
    [[nodiscard]] std::optional<Report> book_move(const Position& position, const Limits& limits);

    Style style_;
    Engine engine_;
    WeakPlayer weak_player_;
    std::uint64_t opening_steps_ = 0;
};

}  // namespace zeno
