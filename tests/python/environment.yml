# For the Python helper's tests and the linters. PyTorch brings a LibTorch of its own, so it stays out of the build's.
name: fourtran-python
channels:
  - conda-forge
dependencies:
  - python 3.13.*
  - pytorch 2.14.* cpu*
  - e3nn 0.6.*
  - numpy 2.*
  - scipy
  - pillow
  - safetensors
  - pytest
  - mypy
  - ruff
  - pip
  - setuptools
