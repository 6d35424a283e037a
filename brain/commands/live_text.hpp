#pragma once

#include <string_view>

namespace zeno::brain {

/// Lines on standard error that are redrawn in place, if that is a terminal. They go when it does.
class LiveText {
public:
    LiveText();
    LiveText(const LiveText&) = delete;
    LiveText& operator=(const LiveText&) = delete;
    ~LiveText() { erase(); }

    /// Each line is ASCII and ends in LF.
    void show(std::string_view lines);

private:
    void erase() const;

    int columns_;
    int rows_shown_ = 0;
};

}  // namespace zeno::brain
