# Makes each .js or .css file in ARGN a string of the target. For protocol/page/page.css,
# `#include "protocol/page/page.css.hpp"` gives `zeno::embedded::page_css`.
#
# A page joins its scripts into one, so their `import` lines and `export` words are dropped.
function(zeno_embed target)
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
        cmake_path(GET file FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} name)
        file(READ ${file} text)
        string(REGEX REPLACE "\n(import [^;]*;|export )" "\n" text "\n${text}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${relative}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace zeno::embedded {
inline constexpr std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
    endforeach()
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
