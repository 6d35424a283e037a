#include "protocol/session/standard_streams.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#include <winternl.h>
#else
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace zeno::protocol {
namespace {

constexpr int script_backlog_bytes = 2048;

#ifdef _WIN32

/// Windows tells a writer that its reader is gone only through this call, or by a failed write.
std::optional<FILE_PIPE_LOCAL_INFORMATION> pipe_state(DWORD stream) {
    const auto query = reinterpret_cast<decltype(&NtQueryInformationFile)>(reinterpret_cast<void*>(
        GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "NtQueryInformationFile")));
    IO_STATUS_BLOCK status{};
    FILE_PIPE_LOCAL_INFORMATION pipe{};
    const bool is_known = query != nullptr && query(GetStdHandle(stream), &status, &pipe,
                                                    sizeof pipe, FilePipeLocalInformation) == 0;
    return is_known ? std::optional{pipe} : std::nullopt;
}

constexpr ULONG pipe_is_closing = 4;

bool wait_for_output_to_close() {
    constexpr DWORD interval_ms = 100;
    for (;; Sleep(interval_ms)) {
        const auto pipe = pipe_state(STD_OUTPUT_HANDLE);
        if (pipe && pipe->NamedPipeState == pipe_is_closing) {
            return true;
        }
    }
}

#else

bool wait_for_output_to_close() {
    pollfd output{STDOUT_FILENO, 0, 0};
    while (poll(&output, 1, -1) < 0 && errno == EINTR) {
    }
    return (output.revents & (POLLERR | POLLHUP)) != 0;
}

#endif

}  // namespace

bool is_input_scripted() {
#ifdef _WIN32
    const auto pipe = pipe_state(STD_INPUT_HANDLE);
    return pipe ? pipe->NamedPipeState == pipe_is_closing ||
                      pipe->ReadDataAvailable >= script_backlog_bytes
                : GetFileType(GetStdHandle(STD_INPUT_HANDLE)) == FILE_TYPE_DISK;
#else
    struct stat file {};
    pollfd input{STDIN_FILENO, POLLIN, 0};
    int waiting = 0;
    return (fstat(STDIN_FILENO, &file) == 0 && S_ISREG(file.st_mode)) ||
           (poll(&input, 1, 0) > 0 && (input.revents & POLLHUP) != 0) ||
           (ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting >= script_backlog_bytes);
#endif
}

void exit_when_output_closes() {
    // The reading thread may be blocked on an input that stays open, so nothing can be unwound.
    std::thread{[] {
        if (wait_for_output_to_close()) {
            std::_Exit(0);
        }
    }}.detach();
}

void exit_after_failed_write() {
    // Windows reports a closed pipe as an invalid argument.
    const bool is_closed = errno == EPIPE || errno == EINVAL;
    if (!is_closed) {
        std::perror("pbrain-zeno: cannot write to standard output");
    }
    std::_Exit(is_closed ? 0 : 2);
}

}  // namespace zeno::protocol
