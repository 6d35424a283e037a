#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>

#include "core/position/types.hpp"

struct screen;

namespace zeno::brain {

enum class Ink : std::uint8_t { plain, board, black, white, alarm, best, good, fair, poor };

struct Pen {
    Ink ink = Ink::plain;
    bool is_bold = false;
    bool is_reversed = false;
};

struct Input {
    enum class Kind : std::uint8_t { none, character, arrow, erase, click, other };

    Kind kind = Kind::none;
    char character = 0;  ///< One byte of UTF-8. Enter is '\n'.
    Point point = {};    ///< An arrow's step, or where the click was.
};

/// The terminal in full-screen mode, for as long as this lives. All of ncurses is behind it.
class TerminalScreen {
public:
    /// Null if the terminal cannot place its cursor.
    [[nodiscard]] static std::unique_ptr<TerminalScreen> open(bool wants_colour);
    TerminalScreen(const TerminalScreen&) = delete;
    TerminalScreen& operator=(const TerminalScreen&) = delete;
    ~TerminalScreen();

    /// In characters. It follows the window.
    [[nodiscard]] static Size size();
    [[nodiscard]] bool has_colour() const { return has_colour_; }
    [[nodiscard]] bool has_unicode() const { return has_unicode_; }

    static void begin_frame();
    /// What lies outside the window is cut off.
    void write(Point at, std::string_view text, Pen pen = {}) const;
    static void end_frame();
    [[nodiscard]] static Input read(std::chrono::milliseconds wait);

private:
    TerminalScreen(screen* terminal, bool wants_colour);

    screen* terminal_;
    bool has_colour_;
    bool has_unicode_;
};

}  // namespace zeno::brain
