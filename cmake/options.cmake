# Compiler settings, and the function that makes a folder of src/ a library.

# Fused multiply-adds round differently, and not every processor has them: without them a take replays anywhere.
add_compile_options(-ffp-contract=off -fno-math-errno)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# The files of src/platform/ that are not for this system.
if(WIN32)
  set(WHORL_OTHER_SYSTEMS "posix|linux|macos|web")
  # GCC spills AVX registers as if Windows' stack were aligned to 32 bytes (GCC bug 54412).
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
elseif(EMSCRIPTEN)
  set(WHORL_OTHER_SYSTEMS "windows|linux|macos|posix_process|posix_locks|native")
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -Wno-version-check)
  # For a program that node runs, with the system's files.
  set(WHORL_UNDER_NODE -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME)
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC)
elseif(APPLE)
  set(WHORL_OTHER_SYSTEMS "windows|linux|web")
else()
  set(WHORL_OTHER_SYSTEMS "windows|macos|web")
endif()

# libc++ before 20 keeps std::jthread and std::stop_token behind this flag.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_definitions(_LIBCPP_ENABLE_EXPERIMENTAL)
endif()

if(WHORL_SANITIZE)
  add_compile_options(-Og -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

if(WHORL_ONE_SIMD_TARGET)
  add_compile_options(-march=native)
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  # Every Arm64 has NEON, so there is no target to choose. Highway marks its NEON code +crypto, and GCC will not inline
  # that into a struct's implicit constructor unless all code is so marked. Whorl uses no such instruction.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-march=armv8-a+crypto>)
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC)
endif()

set(WHORL_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
    -Woverloaded-virtual -Wformat=2 -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  list(APPEND WHORL_WARNINGS -Wno-restrict) # GCC bug 105329: a false alarm inside std::string.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  list(APPEND WHORL_WARNINGS -Wno-dangling-reference) # It suspects any function that takes a temporary.
endif()
if(WHORL_STRICT)
  list(APPEND WHORL_WARNINGS -Werror)
endif()

# whorl_library(FOLDER LIBRARY...) builds whorl_FOLDER from every source file under src/FOLDER.
function(whorl_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "[/_]main\\.cpp$|/platform/(${WHORL_OTHER_SYSTEMS})[a-z_]*\\.cpp$")
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "_threads\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_serial\\.cpp$")
  endif()
  add_library(whorl_${folder} STATIC ${sources})
  target_include_directories(whorl_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(whorl_${folder} PUBLIC ${ARGN})
  target_compile_options(whorl_${folder} PRIVATE ${WHORL_WARNINGS})
  # A kernel file includes itself once for each SIMD target, so it cannot share a translation unit.
  list(FILTER sources INCLUDE REGEX "kernels?\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # Short loops, over a polynomial's terms or a pixel's channels, would otherwise keep their vectors on the stack.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-fpeel-loops>)
endfunction()
