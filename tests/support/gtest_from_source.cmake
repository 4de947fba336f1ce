# Debian has no GoogleTest for Windows or WebAssembly, but installs its source.
set(gtest /usr/src/googletest)
add_library(third_party_gtest STATIC ${gtest}/googletest/src/gtest-all.cc ${gtest}/googlemock/src/gmock-all.cc
                                     ${gtest}/googlemock/src/gmock_main.cc)
target_include_directories(third_party_gtest SYSTEM PUBLIC ${gtest}/googletest/include ${gtest}/googlemock/include
                           PRIVATE ${gtest}/googletest ${gtest}/googlemock)
target_compile_options(third_party_gtest PUBLIC -O0)
