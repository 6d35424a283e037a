#include "protocol/support/startup.hpp"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

#include "protocol/files/file_io.hpp"

// The C runtime's own parser of the command line. CommandLineToArgvW would load the shell and the
// window system, at the expense of the first move.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment,
                              int expand_wildcards, int* startup_mode);

namespace zeno::protocol {
namespace {

/// The console is shared with the shell, which must get it back as it was.
class Utf8Console {
public:
    Utf8Console() {
        SetConsoleOutputCP(CP_UTF8);
        SetConsoleMode(errors_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console() {
        std::fflush(nullptr);
        SetConsoleOutputCP(code_page_);
        SetConsoleMode(errors_, mode_);
    }

private:
    static DWORD mode_of(HANDLE console) {
        DWORD mode = 0;
        GetConsoleMode(console, &mode);
        return mode;
    }

    HANDLE errors_ = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode_ = mode_of(errors_);
    UINT code_page_ = GetConsoleOutputCP();
};

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    // In text mode a Ctrl-Z would end the input, and a CR would wait for the byte after it.
    for (FILE* const stream : {stdin, stdout, stderr}) {
        if (_isatty(_fileno(stream)) == 0) {
            _setmode(_fileno(stream), _O_BINARY);
        }
    }
    if (_isatty(_fileno(stdout)) != 0 || _isatty(_fileno(stderr)) != 0) {
        static const Utf8Console console;
    }

    // `argv` is in the ANSI code page, which has lost the letters that it lacks.
    int count = 0;
    int startup_mode = 0;
    wchar_t** words = nullptr;
    wchar_t** environment = nullptr;
    __wgetmainargs(&count, &words, &environment, 0, &startup_mode);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        arguments.push_back(path_to_utf8(words[i]));
    }
    return arguments;
}

}  // namespace zeno::protocol

#else

std::vector<std::string> zeno::protocol::start_program(int argc, char** argv) {
    return {argv + 1, argv + argc};
}

#endif
