#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <system_error>

namespace zeno::tournaments {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
/// Owns a Windows handle.
using Handle = std::unique_ptr<void, HandleCloser>;

[[noreturn]] inline void throw_last_error(const std::string& action) {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), action);
}

/// Takes what a call has returned, and throws if that is either of Windows' two signs of failure.
[[nodiscard]] inline Handle owned(HANDLE handle, const char* action) {
    if (handle == nullptr || handle == INVALID_HANDLE_VALUE) {
        throw_last_error(action);
    }
    return Handle{handle};
}

inline void make_inheritable(const Handle& handle) {
    SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
}

}  // namespace zeno::tournaments
