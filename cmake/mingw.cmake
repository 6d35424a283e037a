# What MinGW needs to make programs that run alone and play as they do on Linux.

add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0601)  # Windows 7 and later.
# The stack is as large as on Linux. A time stamp would make equal builds differ.
add_link_options(-static $<$<CONFIG:Release>:-s> LINKER:--stack,8388608,--no-insert-timestamp)

if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    # GCC spills AVX values with aligned moves to a stack that it cannot align (its bug 54412).
    add_compile_options(-Wa,-muse-unaligned-vector-move)
else()
    # The x87's extra digits would change ratings, and Windows aligns the stack to four bytes only.
    add_compile_options(-msse2 -mfpmath=sse -mstackrealign)
    add_link_options(LINKER:--large-address-aware)
endif()
