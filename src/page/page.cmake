# whorl.js and whorl.wasm, which web/page.ts loads.
add_executable(whorl page/main.cpp page/film_sink.cpp page/sound.cpp)
target_link_libraries(whorl PRIVATE whorl_window embind)
target_link_options(whorl PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS -sFORCE_FILESYSTEM
  -sMEMORY_GROWTH_LINEAR_STEP=4MB --no-entry)
