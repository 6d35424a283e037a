#include "core/table/pages.hpp"

#include <new>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace zeno {
namespace {

constexpr std::size_t fewest_bytes = std::size_t{1} << 16;
/// Left to the rest of the process when memory is short, for its threads and lists.
constexpr std::size_t spare_bytes = std::size_t{24} << 20;

#ifdef _WIN32
void* map_pages(std::size_t bytes) {
    return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void unmap_pages(void* data, std::size_t /*bytes*/) {
    VirtualFree(data, 0, MEM_RELEASE);
}
#else
void* map_pages(std::size_t bytes) {
    void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED) {
        return nullptr;
    }
#ifdef MADV_HUGEPAGE
    // With small pages, nearly every lookup would also miss in the address cache.
    madvise(data, bytes, MADV_HUGEPAGE);
#endif
    return data;
}

void unmap_pages(void* data, std::size_t bytes) {
    munmap(data, bytes);
}
#endif

void* map_leaving_spare(std::size_t bytes) {
    void* data = map_pages(bytes);
    if (data == nullptr || bytes < 2 * fewest_bytes) {
        return data;
    }
    if (void* spare = map_pages(spare_bytes)) {
        unmap_pages(spare, spare_bytes);
        return data;
    }
    unmap_pages(data, bytes);
    return nullptr;
}

}  // namespace

Pages::Pages(std::size_t bytes) : size_(bytes) {
    for (data_ = map_leaving_spare(size_); data_ == nullptr; data_ = map_leaving_spare(size_)) {
        if (size_ <= fewest_bytes) {
            throw std::bad_alloc{};
        }
        size_ -= size_ / 8;
    }
}

Pages::~Pages() {
    unmap_pages(data_, size_);
}

}  // namespace zeno
