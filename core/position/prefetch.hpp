#pragma once

namespace zeno {

/// Starts to load the cache line. Highway has one too, but is no part of the core's interface.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    // GCC would otherwise drop every call of a function that only prefetches.
    asm volatile("");
#endif
}

}  // namespace zeno
