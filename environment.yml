# The libraries from conda-forge, for systems other than Debian and Ubuntu. docs/install.md has the commands.
name: whorl
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - c-compiler
  - sel(linux): binutils
  - cmake
  - ninja
  - sdl2
  - sel(linux): xorg-libx11
  - sel(linux): xorg-libxscrnsaver
  - sel(linux): xorg-xorgproto
  - glad
  - imgui >=1.92
  # Dear ImGui's package asks for these, though Whorl does not use them.
  - glfw
  - libvulkan-headers
  - libvulkan-loader
  - glm
  - libhwy
  - tbb-devel
  - tomlplusplus
  - uchardet
  - libiconv
  - utfcpp
  - fast_float
  - cli11
  - fmt
  - nlohmann_json
  - libdeflate
  - libpng
  - zlib
  - lcms2
  - libjpeg-turbo
  - libexif
  - freetype
  - harfbuzz
  - fribidi
  - sel(linux): fontconfig
  - sdl2_image
  - expat
  - libsndfile
  - mpg123
  - eigen
  - font-inter
  - ffmpeg
