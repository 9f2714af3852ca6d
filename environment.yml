name: fourtran
channels:
  - conda-forge
dependencies:
  - vtk 9.7.*
  - qt6-main 6.12.*
  - libtorch 2.14.* cpu_mkl*
  - eigen 5.0.*
  - assimp 6.0.*
  - libhwy 1.*
  - libzip 1.*
  - liblzf 3.*
  - yaml-cpp 0.8.*
  - gdk-pixbuf 2.*
  - libpng 1.6.*
  - glib 2.*
  - nlohmann_json 3.*
  - cli11 2.*
  - cxx-compiler 2.0.*
  - cmake 4.*
  - pkg-config
  - ninja
  - ccache
  - clang-tools 22.*
  - clang-22
