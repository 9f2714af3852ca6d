name: fourtran
channels:
  - conda-forge
dependencies:
  - vtk 9.7.*
  - qt6-main 6.12.*
  - libtorch 2.14.* cpu_mkl*
  - eigen 5.0.*
  - assimp 6.0.*
  - libhwy 1.4.*
  - libzip 1.*
  - liblzf 3.*
  - yaml-cpp 0.8.*
  - gdk-pixbuf 2.*
  - libpng 1.6.*
  - glib 2.*
  - nlohmann_json 3.*
  - cli11 2.*
  - ffmpeg 9.* gpl*
  - gcc 16.*
  - gxx 16.*
  - conda-gcc-specs
  - cmake 4.4.*
  - pkg-config
  - ninja
  - ccache
  - clang-tools 22.*
  - clang-22
