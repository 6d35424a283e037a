#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/book/book.hpp"
#include "core/player/balance.hpp"
#include "core/player/levels.hpp"

namespace zeno {

/// What shapes play beside the engine's settings.
struct Style {
    int level = top_level;
    std::uint64_t seed = 0;
    std::shared_ptr<const BookSource> book;  ///< Not used for a game that it does not fit.
    bool ponders = false;                    ///< Until a manager says otherwise.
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
    void configure(Settings settings);
    [[nodiscard]] Engine& engine() { return engine_; }
    [[nodiscard]] const Engine& engine() const { return engine_; }

    [[nodiscard]] Choice choose(const Position& position, std::span<const Point> last_moves,
                                const Limits& limits);
    /// A search at full strength, whatever the style.
    [[nodiscard]] Report analyse(const Position& position, const Limits& limits);
    /// See `swap2_answer`. Each opening that it proposes is another.
    [[nodiscard]] RatedLine swap2(const Position& position, const Limits& limits);

private:
    Style style_;
    Engine engine_;
    WeakPlayer weak_player_;
    std::uint64_t swap2_answers_ = 0;
};

}  // namespace zeno
