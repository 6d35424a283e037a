# Writes NOTICES.txt for the packages, from the notices of the Debian packages that they are built with.
set(libraries libhwy-dev libfmt-dev nlohmann-json3-dev libpugixml-dev)
if(MINGW)
    list(APPEND libraries mingw-w64-common)
elseif(ZENO_NCURSESW)
    list(APPEND libraries libncurses-dev)
endif()
list(TRANSFORM libraries REPLACE ".+" "doc/\\0/copyright")

set(notices [[
Zeno is under the MIT licence: see LICENSE. Its programs contain parts of Boost (Boost Software
License 1.0), of the compiler's runtime libraries, and of the libraries whose notices follow.
]])
foreach(name IN LISTS libraries ITEMS common-licenses/Apache-2.0)
    file(READ /usr/share/${name} text)
    string(APPEND notices "\n======== ${name}\n\n${text}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/NOTICES.txt "${notices}")
install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt TYPE DOC COMPONENT programs)
