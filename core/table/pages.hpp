#pragma once

#include <cstddef>

namespace zeno {

/// Zeroed memory straight from the system, which costs nothing until it is touched.
class Pages {
public:
    /// Takes less if so much cannot be had, and throws std::bad_alloc if next to nothing can.
    explicit Pages(std::size_t bytes);
    ~Pages();
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;

    [[nodiscard]] void* data() const { return data_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    void* data_ = nullptr;
    std::size_t size_;
};

}  // namespace zeno
