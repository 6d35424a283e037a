#include "protocol/support/startup.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <csignal>
#include <cstdio>
#include <iostream>
#include <stdexcept>

#include "protocol/files/file_io.hpp"
#include "protocol/text/encoding.hpp"

#ifdef _WIN32
// The C runtime's own parser of the command line. CommandLineToArgvW would load the shell and the
// window system, at the expense of the first move.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment,
                              int expand_wildcards, int* startup_mode);
#endif

namespace zeno::protocol {
namespace {

#ifdef _WIN32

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

bool is_output_a_pipe() {
    return GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE;
}

#else

std::vector<std::string> start_program(int argc, char** argv) {
    // A file past the limit on size is then a failed write, from which the work can be rescued.
    std::signal(SIGXFSZ, SIG_IGN);
    return {argv + 1, argv + argc};
}

bool is_output_a_pipe() {
    struct stat status {};
    return fstat(STDOUT_FILENO, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

#endif

/// A pipe fails only if its reader has left, and then nobody misses the output.
void require_written_output() {
    const bool has_failed =
        !std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0;
    if (has_failed && !is_output_a_pipe()) {
        throw std::runtime_error("cannot write to standard output; is the disk full?");
    }
}

}  // namespace

int run_program(std::string_view name, int argc, char** argv,
                int (*run)(const std::vector<std::string>& arguments)) {
    constexpr int exit_refused = 2;
    try {
        const int code = run(start_program(argc, argv));
        require_written_output();
        return code;
    } catch (const std::exception& error) {
        // A library's message may quote an argument or a file's name as it is.
        std::cerr << name << ": " << printable_lines(error.what()) << '\n';
        return exit_refused;
    }
}

}  // namespace zeno::protocol
