#ifdef _WIN32

#include "tournaments/system/job.hpp"

#include <psapi.h>

#include <cstddef>
#include <span>

#include "protocol/files/file_io.hpp"

namespace zeno::tournaments {
namespace {

/// The C runtime takes backslashes as they are, except before a quote, where they come in pairs.
std::wstring quoted_argument(std::wstring_view word) {
    if (!word.empty() && word.find_first_of(L" \t\n\v\"") == std::wstring_view::npos) {
        return std::wstring{word};
    }
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        text.append(letter == L'"' ? backslashes + 1 : 0, L'\\');
        text += letter;
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L'"';
}

std::wstring command_line(const Launch& launch) {
    std::wstring line = quoted_argument(launch.program.native());
    for (const std::string& argument : launch.arguments) {
        line += L' ' + quoted_argument(protocol::path_from_utf8(argument).native());
    }
    return line;
}

/// Without this list a brain would also inherit the pipes that other threads are making just then.
class InheritedHandles {
public:
    explicit InheritedHandles(std::span<HANDLE> handles) {
        SIZE_T bytes = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
        storage_.resize(bytes);
        if (InitializeProcThreadAttributeList(list(), 1, 0, &bytes) == 0 ||
            UpdateProcThreadAttribute(list(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                                      handles.size_bytes(), nullptr, nullptr) == 0) {
            throw_last_error("cannot pass on the pipes");
        }
    }
    InheritedHandles(const InheritedHandles&) = delete;
    InheritedHandles& operator=(const InheritedHandles&) = delete;
    ~InheritedHandles() { DeleteProcThreadAttributeList(list()); }

    [[nodiscard]] LPPROC_THREAD_ATTRIBUTE_LIST list() {
        return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data());
    }

private:
    std::vector<std::byte> storage_;
};

}  // namespace

Job::Job() : job_(owned(CreateJobObjectW(nullptr, nullptr), "cannot create a job")) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // The second flag keeps a crash from waiting for a click on a dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

Handle Job::start(const Launch& launch, std::array<HANDLE, 3> streams) const {
    InheritedHandles inherited{streams};
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = streams[0];
    startup.StartupInfo.hStdOutput = streams[1];
    startup.StartupInfo.hStdError = streams[2];
    startup.lpAttributeList = inherited.list();

    // It starts suspended, so that it can start nothing before it is in the job.
    constexpr DWORD flags =
        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT;
    std::wstring line = command_line(launch);
    PROCESS_INFORMATION started{};
    if (CreateProcessW(launch.program.c_str(), line.data(), nullptr, nullptr, TRUE, flags, nullptr,
                       launch.folder.c_str(), &startup.StartupInfo, &started) == 0) {
        throw_last_error("cannot start " + protocol::path_text(launch.program));
    }
    const Handle thread{started.hThread};
    AssignProcessToJobObject(job_.get(), started.hProcess);
    ResumeThread(thread.get());
    return Handle{started.hProcess};
}

std::vector<Handle> Job::processes(DWORD access) const {
    struct {
        DWORD assigned;
        DWORD listed;
        std::array<ULONG_PTR, 256> ids;
    } members{};  // A JOBOBJECT_BASIC_PROCESS_ID_LIST with room for its list.
    QueryInformationJobObject(job_.get(), JobObjectBasicProcessIdList, &members, sizeof members,
                              nullptr);
    std::vector<Handle> processes;
    for (const ULONG_PTR id : std::span{members.ids}.first(members.listed)) {
        if (Handle process{OpenProcess(access, FALSE, static_cast<DWORD>(id))}) {
            processes.push_back(std::move(process));
        }
    }
    return processes;
}

// Only ntdll can suspend a whole process, and no header declares that.
void Job::set_suspended(bool is_suspended) const {
    const auto address = reinterpret_cast<void (*)()>(GetProcAddress(
        GetModuleHandleW(L"ntdll"), is_suspended ? "NtSuspendProcess" : "NtResumeProcess"));
    for (const Handle& process : processes(PROCESS_SUSPEND_RESUME)) {
        reinterpret_cast<LONG(NTAPI*)(HANDLE)>(address)(process.get());
    }
}

std::uint64_t Job::peak_memory() const {
    std::uint64_t bytes = 0;
    for (const Handle& process : processes(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ)) {
        PROCESS_MEMORY_COUNTERS counters{};
        if (GetProcessMemoryInfo(process.get(), &counters, sizeof counters) != 0) {
            bytes += counters.PeakWorkingSetSize;
        }
    }
    return bytes;
}

}  // namespace zeno::tournaments

#endif
