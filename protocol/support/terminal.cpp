#include "protocol/support/terminal.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace zeno::protocol {

int error_terminal_columns() {
#ifdef _WIN32
    CONSOLE_SCREEN_BUFFER_INFO console{};
    return GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &console) != 0
               ? console.dwSize.X
               : 0;
#else
    constexpr int usual_columns = 80;
    winsize window{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0) {
        return 0;
    }
    return window.ws_col > 1 ? window.ws_col : usual_columns;
#endif
}

bool is_interactive() {
#ifdef _WIN32
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) != 0 &&
           GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0;
#else
    return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
#endif
}

}  // namespace zeno::protocol
