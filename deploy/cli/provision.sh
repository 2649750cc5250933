#!/usr/bin/env bash
# Finds or installs Node, Rust and npm packages. `qm` sources this file; provision.ts runs it for what only some
# commands need. Messages go to stderr. Written for bash 3.2, which macOS ships.
set -euo pipefail

NODE_VERSION=24
RUST_VERSION=1.96.0
OLDEST_RUST_MINOR=88
WASM_TARGET=wasm32-unknown-unknown
INSTALL_SECONDS=${QM_INSTALL_TIMEOUT:-900}

refuse() {
  echo "qm: $*" >&2
  exit 1
}

QM_CACHE=${QM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/quartermaster}
[[ $QM_CACHE == /* ]] || QM_CACHE=$PWD/$QM_CACHE
export QM_CACHE
{ mkdir -p "$QM_CACHE" 2>/dev/null && [ -w "$QM_CACHE" ]; } ||
  refuse "Cannot write to the cache $QM_CACHE. Set QM_CACHE to a folder that you may write to."
[[ $INSTALL_SECONDS =~ ^[1-9][0-9]*$ ]] || refuse "QM_INSTALL_TIMEOUT is '$INSTALL_SECONDS'. Give it a number of seconds."

digest() {
  cksum | cut -d' ' -f1
}

# bounded SECONDS LABEL COMMAND...: runs an installer with no input, shows that it lives, and stops it at the limit.
bounded() {
  local limit=$1 label=$2 log pid started=$SECONDS shown=0 status=0
  shift 2
  log=$(mktemp "$QM_CACHE/install-log.XXXXXX")
  echo "$label ..." >&2
  # Job control gives the installer a process group, so that its children stop with it.
  set -m
  "$@" </dev/null >"$log" 2>&1 &
  pid=$!
  set +m
  trap 'kill -KILL -- "-$pid" 2>/dev/null; exit 130' INT TERM
  while kill -0 "$pid" 2>/dev/null; do
    if ((SECONDS - started > limit)); then
      kill -KILL -- "-$pid" || true
      echo "Stopped after $limit s." >>"$log"
      break
    elif ((SECONDS - started >= shown + 15)); then
      shown=$((SECONDS - started))
      echo "$label ... $shown s" >&2
    fi
    sleep 0.2
  done
  wait "$pid" 2>/dev/null || status=$?
  trap - INT TERM
  if ((status == 0)); then rm -f "$log"; else echo "$label failed: $(tail -n 1 "$log") (all of it: $log)" >&2; fi
  return "$status"
}

# The lock is a symlink whose target is its holder's process id, so a killed holder's lock can be told and taken.
take_lock() {
  local lock=$1 holder started=$SECONDS told=
  until ln -sn "$$" "$lock" 2>/dev/null; do
    holder=$(readlink "$lock" || true)
    if [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null; then
      rm -f "$lock"
      continue
    fi
    ((SECONDS - started <= INSTALL_SECONDS)) || refuse "Process $holder still holds $lock. Stop it, or delete that file."
    [ -n "$told" ] || echo "Waiting for another qm to finish $(basename "${lock%.lock}") ..." >&2
    told=yes
    sleep 0.5
  done
}

is_installed() {
  [ -d "$1" ] && [ ! -e "$1.partial" ]
}

# install_once FOLDER COMMAND...: has COMMAND fill FOLDER, unless an earlier or a concurrent run did.
install_once() {
  local folder=$1 status=0
  shift
  if is_installed "$folder"; then return; fi
  take_lock "$folder.lock"
  if ! is_installed "$folder"; then
    touch "$folder.partial"
    rm -rf "$folder"
    if "$@"; then rm "$folder.partial"; else status=1; fi
  fi
  rm -f "$folder.lock"
  return "$status"
}

# from_conda PREFIX LABEL PACKAGE...: puts a conda-forge environment on PATH.
from_conda() {
  local prefix=$1 label=$2 conda
  shift 2
  if ! is_installed "$prefix"; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    install_once "$prefix" bounded "$INSTALL_SECONDS" "Installing $label from conda-forge" \
      "$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" || return 1
  fi
  export PATH=$prefix/bin:$PATH
}

# Node runs TypeScript and tells a thread's CPU time from 22.19 on, and the engine's native modules are known to build up to 24.
node_serves() {
  command -v npm >/dev/null && [[ $(node --version 2>/dev/null) =~ ^v(24\.|22\.(19|[2-9][0-9])\.) ]]
}

provide_node() {
  node_serves || from_conda "$QM_CACHE/node-$NODE_VERSION" "Node $NODE_VERSION" "nodejs=$NODE_VERSION" ||
    refuse "Found no Node $NODE_VERSION (or 22.19 and up) with npm, and could not install it. Install Node $NODE_VERSION, or micromamba for qm to fetch it with."
}

rust_is_recent() {
  command -v cargo >/dev/null && [[ $(RUSTUP_AUTO_INSTALL=0 rustc --version 2>/dev/null) =~ ^rustc\ 1\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] >= OLDEST_RUST_MINOR))
}

rust_serves() {
  rust_is_recent && [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM_TARGET" ]
}

# The last resort, because it changes the user's own toolchain. Offline it waits for ever, hence the short limit.
add_target_by_rustup() {
  rust_is_recent && command -v rustup >/dev/null &&
    bounded $((INSTALL_SECONDS < 120 ? INSTALL_SECONDS : 120)) "Adding the wasm target with rustup" \
      rustup target add "$WASM_TARGET" && rust_serves
}

provide_rust() {
  rust_serves ||
    from_conda "$QM_CACHE/rust-$RUST_VERSION" "Rust $RUST_VERSION" "rust=$RUST_VERSION" "rust-std-$WASM_TARGET=$RUST_VERSION" ||
    add_target_by_rustup ||
    refuse "Found no Rust 1.$OLDEST_RUST_MINOR or later with the wasm target, and could not install it. Install rustup and run 'rustup target add $WASM_TARGET', or install micromamba for qm to fetch it with."
}

npm_install() {
  local source=$1 folder=$2 label=$3 prefix
  mkdir -p "$folder" && cp "$source"/package*.json "$folder" || return 1
  # Native modules must compile against the headers of the Node that will load them.
  prefix=$(node -p 'path.resolve(process.execPath, "../..")')
  if [ -f "$prefix/include/node/node.h" ]; then
    export npm_config_nodedir=$prefix
    [ ! -d "$prefix/conda-meta" ] || export CPLUS_INCLUDE_PATH=$prefix/include${CPLUS_INCLUDE_PATH:+:$CPLUS_INCLUDE_PATH}
  fi
  # npm leaves the root's lock file out of a tarball; package.json pins exact versions for that case.
  local how=(ci --include=dev)
  [ -f "$folder/package-lock.json" ] || how=(install --omit=dev)
  bounded "$INSTALL_SECONDS" "Installing $label" npm "${how[@]}" --prefix "$folder" --no-audit --no-fund
}

# provide_packages SOURCE NAME: sets `packages` to a folder that holds the node_modules of SOURCE/package.json.
provide_packages() {
  local source=$1 name=$2 manifest=$1/package-lock.json version
  [ -f "$manifest" ] || manifest=$source/package.json
  version=$(node --version)
  packages=$QM_CACHE/$name-${version%%.*}-$(digest <"$manifest")
  install_once "$packages" npm_install "$source" "$packages" "the $name" ||
    refuse "npm could not install the $name. Check the network and the log named above, then run the command again."
}

provide_engine() {
  local tool
  for tool in python3 make c++; do
    command -v "$tool" >/dev/null ||
      refuse "The game engine compiles its path finder and needs '$tool'. Install python3, make and a C++ compiler."
  done
  provide_packages "$(dirname "${BASH_SOURCE[0]}")/../engine" engine
}

if [ "${BASH_SOURCE[0]}" = "$0" ]; then
  case $1 in
    rust) provide_rust && echo "$PATH" ;;
    engine) provide_engine && echo "$packages" ;;
    peers) provide_packages "$(dirname "$0")/../bench/peers" peers && echo "$packages" ;;
  esac
fi
