#include "brain/screen/terminal_screen.hpp"

#include <curses.h>
#include <langinfo.h>

#include <array>
#include <clocale>
#include <cstdio>

namespace zeno::brain {
namespace {

struct InkColours {
    Ink ink;
    std::array<short, 2> among_256;
    std::array<short, 2> among_8;
};

constexpr short wood = 179;
constexpr std::array<InkColours, 8> ink_colours{{
    {Ink::board, {94, wood}, {COLOR_BLACK, COLOR_YELLOW}},
    {Ink::black, {16, wood}, {COLOR_BLACK, COLOR_YELLOW}},
    {Ink::white, {231, wood}, {COLOR_WHITE, COLOR_YELLOW}},
    {Ink::alarm, {160, wood}, {COLOR_RED, COLOR_YELLOW}},
    {Ink::best, {231, 28}, {COLOR_WHITE, COLOR_GREEN}},
    {Ink::good, {16, 114}, {COLOR_BLACK, COLOR_GREEN}},
    {Ink::fair, {16, 187}, {COLOR_BLACK, COLOR_CYAN}},
    {Ink::poor, {16, 174}, {COLOR_BLACK, COLOR_RED}},
}};

/// The bytes of the first `count` characters of UTF-8.
std::size_t bytes_of_characters(std::string_view text, int count) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((text[i] & 0xC0) != 0x80 && count-- == 0) {
            return i;
        }
    }
    return text.size();
}

/// A quick click is one key with two events behind it, and the release comes out first.
Input read_click() {
    for (MEVENT event{}; getmouse(&event) == OK;) {
        if ((event.bstate & BUTTON1_PRESSED) != 0) {
            return {.kind = Input::Kind::click, .point = {event.x, event.y}};
        }
    }
    return {};
}

}  // namespace

std::unique_ptr<TerminalScreen> TerminalScreen::open(bool wants_colour) {
    std::setlocale(LC_CTYPE, "");
    SCREEN* terminal = newterm(nullptr, stdout, stdin);
    if (terminal == nullptr) {
        return nullptr;
    }
    std::unique_ptr<TerminalScreen> opened{new TerminalScreen{terminal, wants_colour}};
    return tigetstr("cup") == nullptr ? nullptr : std::move(opened);
}

TerminalScreen::TerminalScreen(screen* terminal, bool wants_colour)
    : terminal_(terminal),
      has_colour_(wants_colour && has_colors()),
      has_unicode_(std::string_view{nl_langinfo(CODESET)} == "UTF-8") {
    constexpr int escape_wait_ms = 50;
    cbreak();
    noecho();
    keypad(stdscr, true);
    curs_set(0);
    set_escdelay(escape_wait_ms);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, nullptr);
    mouseinterval(0);
    if (has_colour_) {
        start_color();
        use_default_colors();
        for (const auto& [ink, among_256, among_8] : ink_colours) {
            const auto [front, back] = COLORS >= 256 ? among_256 : among_8;
            init_pair(static_cast<short>(ink), front, back);
        }
    }
}

TerminalScreen::~TerminalScreen() {
    endwin();
    delscreen(terminal_);
}

Size TerminalScreen::size() {
    return {getmaxx(stdscr), getmaxy(stdscr)};
}

void TerminalScreen::begin_frame() {
    erase();
}

void TerminalScreen::write(Point at, std::string_view text, Pen pen) const {
    if (size().contains(at) && !text.empty()) {
        attr_set((pen.is_bold ? A_BOLD : A_NORMAL) | (pen.is_reversed ? A_REVERSE : A_NORMAL),
                 has_colour_ ? static_cast<short>(pen.ink) : short{0}, nullptr);
        mvaddnstr(at.y, at.x, text.data(),
                  static_cast<int>(bytes_of_characters(text, size().width - at.x)));
    }
}

void TerminalScreen::end_frame() {
    refresh();
}

Input TerminalScreen::read(std::chrono::milliseconds wait) {
    using Kind = Input::Kind;
    timeout(static_cast<int>(wait.count()));
    const int key = getch();
    switch (key) {
        case ERR:
        case KEY_RESIZE:
            return {};
        case KEY_LEFT:
        case KEY_RIGHT:
            return {.kind = Kind::arrow, .point = {key == KEY_LEFT ? -1 : 1, 0}};
        case KEY_UP:
        case KEY_DOWN:
            return {.kind = Kind::arrow, .point = {0, key == KEY_UP ? -1 : 1}};
        case KEY_BACKSPACE:
        case '\b':
        case '\x7f':
            return {.kind = Kind::erase};
        case KEY_ENTER:
            return {.kind = Kind::character, .character = '\n'};
        case KEY_MOUSE:
            return read_click();
        default:
            return {.kind = key < KEY_MIN ? Kind::character : Kind::other,
                    .character = static_cast<char>(key)};
    }
}

}  // namespace zeno::brain
