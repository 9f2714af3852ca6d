# rattler-build build --recipe tools/conda/recipe.yaml --channel conda-forge --output-dir build/conda
package:
  name: fourtran
  version: 0.1.0

source:
  path: ../..

build:
  script:
    - cmake -S . -B packaged -G Ninja -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX" -DBUILD_TESTING=OFF
    - cmake --build packaged --parallel "$CPU_COUNT"
    - cmake --install packaged

requirements:
  build:
    - gcc_linux-64 16.*
    - gxx_linux-64 16.*
    - sysroot_linux-64 2.34.*
    - cmake 4.4.*
    - ninja
    - pkg-config
  host:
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
  run:
    - libtorch * cpu_mkl*
    - liblzf 3.*
    - ffmpeg 9.* gpl*

tests:
  - script:
      - fourtran infer place-cups:7
  - package_contents:
      files:
        - share/applications/fourtran.desktop
        - share/icons/hicolor/scalable/apps/fourtran.svg

about:
  summary: A desktop debugger for SE(3)-equivariant pick-and-place policies
