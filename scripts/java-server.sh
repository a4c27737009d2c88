# shellcheck shell=bash
# What with-trino and with-spark share. Sourcing it makes the directory $work, which goes at exit with every server.

readonly CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/incremental-jdbc"
readonly START_SECONDS=300
# shellcheck disable=SC2034 # the options that start and warm up soonest
readonly QUICK_JVM="-XX:TieredStopAtLevel=1 -XX:+UseParallelGC -Xms2g -XX:MetaspaceSize=512m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
servers=()

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

stop_servers() {
  if ((${#servers[@]} > 0)); then
    kill -KILL "${servers[@]}" 2>/dev/null || true
    wait "${servers[@]}" 2>/dev/null || true
  fi
  rm -rf "$work"
}

# install DIRECTORY PACKAGE: the jars alone, without the Java and Python that the package asks for.
install() {
  micromamba create -qy -p "$CACHE/$1" -c conda-forge --no-deps "$2" >&2
}

# start_java DIRECTORY ARGUMENT...: runs $JAVA if that is set. The output goes to DIRECTORY/log.
start_java() {
  local directory=$1
  shift
  : >"$directory/log"
  (cd "$directory" && exec "${JAVA:-${JAVA_HOME:+$JAVA_HOME/bin/}java}" -Xmx3g -XX:ReservedCodeCacheSize=512m \
    -Djava.io.tmpdir="$directory" "$@") >>"$directory/log" 2>&1 &
  servers+=($!)
}

# has_logged DIRECTORY PID TEXT: waits for the text, and fails if the server ends first.
has_logged() {
  local deadline=$((SECONDS + START_SECONDS))
  until grep -qs "$3" "$1/log"; do
    kill -0 "$2" 2>/dev/null && ((SECONDS < deadline)) || return 1
    sleep 0.5
  done
}

# on_free_port FUNCTION DIRECTORY: sets $port and starts the first server.
# Binding is the only sure test of a free port. The range lies below the ports that clients are given.
on_free_port() {
  for _ in {1..3}; do
    # shellcheck disable=SC2034 # the function reads it
    port=$((20000 + RANDOM % 10000))
    "$1" && return
    grep -q BindException "$2/log" || break
    kill -KILL "${servers[@]}" 2>/dev/null || true
    servers=()
  done
  fail "the server did not start: $(tail -n 20 "$2/log")"
}

work=$(mktemp -d)
trap stop_servers EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP
