# Sourced by ./run and .ci/run: makes the conda-forge environment if it is missing, and puts it on PATH.
# It lives outside the checkout, keyed by environment.yml, so that every clone shares it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${FOURTRAN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fourtran}

prefix_of() {
  echo "$cache/env-$(sha256sum <"$root/$1" | cut -c1-12)"
}
prefix=$(prefix_of environment.yml)
python_prefix=$(prefix_of tests/python/environment.yml)

fail() {
  echo "run: $*" >&2
  exit 2
}

fetch_micromamba() {
  local url=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
  echo "Fetching micromamba from $url" >&2
  curl -fsSL -o "$cache/micromamba.part" "$url" ||
    fail "could not download micromamba with curl. Install micromamba, mamba or conda, then try again."
  chmod +x "$cache/micromamba.part"
  mv "$cache/micromamba.part" "$cache/micromamba"
}

# Takes an environment's file, and about how large it is.
require_environment() {
  local tool prefix
  prefix=$(prefix_of "$1")
  [ ! -e "$prefix/.complete" ] || return 0
  tool=$(type -P micromamba mamba conda "$cache/micromamba" | head -n 1) || true
  if [ -z "$tool" ]; then
    fetch_micromamba
    tool=$cache/micromamba
  fi
  echo "Making the environment in $prefix (about $2, once)" >&2
  rm -rf "$prefix"
  # Conda adds its "defaults" to the file's channels. Some versions take "nodefaults" for a channel's name, so
  # "defaults" is pointed at conda-forge instead.
  CONDA_DEFAULT_CHANNELS=conda-forge CONDA_CHANNEL_PRIORITY=strict CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$tool" env create --quiet --prefix "$prefix" --file "$root/$1" >&2 ||
    fail "$tool could not make the environment of $1."
  # Written last, so that an interrupted install is made again.
  touch "$prefix/.complete"
}

[ "$(uname -sm)" = "Linux x86_64" ] || fail "FourTran Studio builds on x86-64 Linux; this is $(uname -sm)."
mkdir -p "$cache"
require_environment environment.yml "5 GB"

user_path=$PATH
export PATH=$prefix/bin:$PATH
export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root
