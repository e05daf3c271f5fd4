# The release build. Each function keeps the optimisation level that its file was compiled with.

target_compile_options(core PUBLIC -Oz)
target_compile_definitions(core PUBLIC NDEBUG)

# All code is built for size, except a file whose opening comment has a line that starts
# "// Built for speed". Any edit may add or remove that line, so each one is looked at again.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SOURCES})
set(FAST_SOURCES ${SIMDJSON_FOLDER}/simdjson.cpp)
foreach(source ${SOURCES})
  file(STRINGS ${source} marker REGEX "^// Built for speed")
  if(marker)
    list(APPEND FAST_SOURCES ${source})
  endif()
endforeach()
set_source_files_properties(${FAST_SOURCES} PROPERTIES COMPILE_OPTIONS -O2)

# Seeing the whole program also drops virtual functions that nothing calls, such as simdjson's
# second stage and its tables.
target_compile_options(core PUBLIC
  -flto -fwhole-program-vtables -fvirtual-function-elimination -fvisibility=hidden)

# The engine has one thread, never exits, and asks no object for its type.
target_compile_options(core PUBLIC
  -fno-threadsafe-statics -fno-c++-static-destructors -fno-rtti
  -fmerge-all-constants -fassume-nothrow-exception-dtor)
target_compile_definitions(core PUBLIC EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

# V8 compiles a function whole when it is first called. So one with a large frame stays apart from
# its only caller, and a first call does not wait for the code of features that it does not use.
target_link_options(typepivot PRIVATE -Wl,-mllvm,-inline-max-stacksize=48)

# Binaryen leaves large functions apart and similar ones unmerged, because gzip does better on
# repeated bytes. It then optimises the whole program until nothing shrinks.
target_link_options(typepivot PRIVATE
  -flto -fno-rtti -Oz -sTEXTDECODER=2 --profiling-funcs
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40,--skip-pass=merge-similar-functions,--gufa,-Oz,--converge)

# Functions with like names have like code, and gzip finds a repeat only within 32 KB. The link keeps
# the names for this step, which then drops them.
find_program(WASM_OPT wasm-opt HINTS ${TYPEPIVOT_HEADERS}/../bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_custom_command(TARGET typepivot POST_BUILD
  COMMAND ${WASM_OPT} typepivot.wasm -o typepivot.wasm --reorder-functions-by-name --strip-debug
    --optimize-level=2 --shrink-level=2 --optimize-stack-ir
    --enable-simd --enable-exception-handling --enable-bulk-memory
    --enable-nontrapping-float-to-int --enable-reference-types --enable-multivalue
  VERBATIM)
