# Gives a Windows program the icon, and the version that its file's properties show.
enable_language(RC)

function(zeno_windows_resources target description)
    set(script ${PROJECT_BINARY_DIR}/${target}.rc)
    file(CONFIGURE OUTPUT ${script} @ONLY CONTENT [[
1 ICON "@PROJECT_SOURCE_DIR@/cmake/zeno.ico"

1 VERSIONINFO
FILEVERSION @PROJECT_VERSION_MAJOR@, @PROJECT_VERSION_MINOR@, @PROJECT_VERSION_PATCH@, 0
PRODUCTVERSION @PROJECT_VERSION_MAJOR@, @PROJECT_VERSION_MINOR@, @PROJECT_VERSION_PATCH@, 0
FILEOS 0x40004 // Windows NT
FILETYPE 1 // A program
BEGIN
    BLOCK "StringFileInfo"
    BEGIN
        BLOCK "040904b0" // English, in UTF-16
        BEGIN
            VALUE "CompanyName", "The Zeno developers"
            VALUE "FileDescription", "@description@"
            VALUE "FileVersion", "@PROJECT_VERSION@"
            VALUE "InternalName", "@target@"
            VALUE "LegalCopyright", "The Zeno developers, under the MIT licence"
            VALUE "ProductName", "Zeno"
            VALUE "ProductVersion", "@PROJECT_VERSION@"
        END
    END
    BLOCK "VarFileInfo"
    BEGIN
        VALUE "Translation", 0x409, 1200
    END
END
]])
    # A target of its own, because the resource compiler refuses the C++ compiler's options.
    add_library(${target}-resources OBJECT ${script})
    set_target_properties(${target}-resources PROPERTIES COMPILE_OPTIONS "" LINKER_LANGUAGE CXX)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}-resources>)
endfunction()

zeno_windows_resources(pbrain-zeno "Zeno, a gomoku and renju engine")
if(TARGET zeno-match)
    zeno_windows_resources(zeno-match "Matches between gomoku and renju engines")
endif()
