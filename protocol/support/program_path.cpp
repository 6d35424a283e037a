#include "protocol/support/program_path.hpp"

#include <string>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace zeno::protocol {

std::filesystem::path program_path() {
    [[maybe_unused]] constexpr std::size_t longest_path = 32768;
#if defined(_WIN32)
    std::wstring path(longest_path, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
    return path;
#elif defined(__APPLE__)
    std::string path(longest_path, '\0');
    std::uint32_t room = longest_path;
    return _NSGetExecutablePath(path.data(), &room) == 0 ? path.c_str() : "";
#else
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
#endif
}

}  // namespace zeno::protocol
