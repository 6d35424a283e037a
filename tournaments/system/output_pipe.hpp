#pragma once

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "tournaments/system/handle.hpp"

namespace zeno::tournaments {

constexpr DWORD pipe_bytes = 1 << 16;

/// A Windows pipe from a child, with a read always under way, so that one wait can cover two pipes
/// and a timeout. Only a named pipe can be read like that.
class OutputPipe {
public:
    OutputPipe() {
        const std::string name =
            fmt::format(R"(\\.\pipe\zeno-{}-{})", GetCurrentProcessId(), fmt::ptr(event_.get()));
        reader_ = owned(CreateNamedPipeA(name.c_str(), PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED,
                                         PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES, 0,
                                         pipe_bytes, 0, nullptr),
                        "cannot open a pipe");
        writer = owned(CreateFileA(name.c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, nullptr,
                                   OPEN_EXISTING, 0, nullptr),
                       "cannot open a pipe");
        make_inheritable(writer);
        operation_.hEvent = event_.get();
    }
    OutputPipe(const OutputPipe&) = delete;
    OutputPipe& operator=(const OutputPipe&) = delete;
    ~OutputPipe() {
        if (is_reading_) {  // The system must be done with the buffer before it goes.
            DWORD count = 0;
            CancelIoEx(reader_.get(), &operation_);
            GetOverlappedResult(reader_.get(), &operation_, &count, TRUE);
        }
    }

    [[nodiscard]] bool is_open() const { return is_open_; }
    /// Is set when there is something to `take`.
    [[nodiscard]] HANDLE event() const { return event_.get(); }

    void keep_reading() {
        if (is_open_ && !is_reading_) {
            is_reading_ = is_open_ =
                ReadFile(reader_.get(), buffer_.data(), pipe_bytes, nullptr, &operation_) != 0 ||
                GetLastError() == ERROR_IO_PENDING;
        }
    }

    /// What has arrived, valid until the next `keep_reading`.
    std::string_view take() {
        if (!is_reading_ || WaitForSingleObject(event(), 0) != WAIT_OBJECT_0) {
            return {};
        }
        DWORD count = 0;
        is_reading_ = false;
        is_open_ = GetOverlappedResult(reader_.get(), &operation_, &count, TRUE) != 0;
        return {buffer_.data(), count};
    }

    Handle writer;

private:
    Handle event_ = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr), "cannot open a pipe");
    Handle reader_;
    OVERLAPPED operation_{};
    std::array<char, pipe_bytes> buffer_{};
    bool is_open_ = true;
    bool is_reading_ = false;
};

}  // namespace zeno::tournaments
