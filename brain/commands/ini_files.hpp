#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace zeno::brain {

/// One line of an ini file, as the argument that it stands for.
struct IniOption {
    std::string name;
    std::string argument;  ///< `--level=2` or `--ponder`; empty for a switch that is off.
    std::string place;     ///< `zeno.ini, line 3`.
};

struct IniFiles {
    std::vector<IniOption> options;    ///< Of two with one name, the earlier wins.
    std::vector<std::string> notices;  ///< The files that were read, and the lines that were not.
};

/// Reads `NAME.ini` beside a program named `pbrain-NAME`, and then `zeno.ini`. It never throws,
/// since a brain that does not start gets no message to its user.
[[nodiscard]] IniFiles read_ini_files(const std::filesystem::path& program);

}  // namespace zeno::brain
