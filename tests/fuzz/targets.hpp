#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

/// Each target feeds any bytes to a reader, and returns whether they were accepted. A clear
/// refusal is fine. Any other exception, like a crash, is a finding.
namespace zeno::fuzz {

bool protocol(std::string_view bytes);
bool openings(std::string_view bytes);
bool weights(std::string_view bytes);
bool book(std::string_view bytes);

// The readers of game records.
bool piskvork(std::string_view bytes);
bool list(std::string_view bytes);
bool sgf(std::string_view bytes);
bool lib(std::string_view bytes);
bool pos(std::string_view bytes);
bool sav(std::string_view bytes);
bool rif(std::string_view bytes);
bool playok(std::string_view bytes);

inline void require(bool holds, const std::string& claim) {
    if (!holds) {
        throw std::runtime_error("it is not true that " + claim);
    }
}

}  // namespace zeno::fuzz
