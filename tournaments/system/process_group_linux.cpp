#ifdef __linux__

#include "tournaments/system/process_group.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <system_error>

namespace zeno::tournaments {

ProcessGroup::ProcessGroup() {
    Pipe pipe;
    const int end = pipe.reader.number();
    leader_ = start({"/bin/sh", {"-c", "trap '' HUP INT TERM; read _; kill -KILL 0"}, "/"},
                    {end, end, end});
    lifeline_ = std::move(pipe.writer);
}

ProcessGroup::~ProcessGroup() {
    kill(-leader_, SIGKILL);
    waitpid(leader_, nullptr, 0);
}

void ProcessGroup::set_suspended(bool is_suspended) const {
    kill(-leader_, is_suspended ? SIGSTOP : SIGCONT);
    kill(leader_, SIGCONT);  // It must stay awake to end the others.
}

pid_t ProcessGroup::start(const Launch& launch, const std::array<int, 3>& streams) const {
    std::vector<std::string> words = launch.arguments;
    words.insert(words.begin(), launch.program);
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());

    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setpgroup(&attributes, leader_);  // With no leader yet, 0 founds the group.
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);

    pid_t pid = 0;
    const int error = posix_spawn(&pid, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start " + words.front());
    }
    // Where posix_spawn is a plain fork, as under QEMU, the child may not have joined yet.
    setpgid(pid, leader_);
    return pid;
}

}  // namespace zeno::tournaments

#endif
