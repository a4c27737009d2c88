# What with-mariadb and with-mysql share. Each defines initialize, sets server and client, and calls start_server.

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

stop_server() {
  if [[ -n ${pid:-} ]]; then
    kill -KILL "$pid" 2>/dev/null || true
    wait "$pid" 2>/dev/null || true
  fi
  rm -rf "$directory"
}

# The socket is ours alone, so an answer on it cannot come from another server that holds the port.
is_up() {
  "$client" --no-defaults --socket="$directory/socket" --user=root --execute='DO 1' 2>/dev/null
}

# Sets port. Arguments are server options. Binding is the only sure test of a free port.
start_server() {
  directory=$(mktemp -d)
  trap stop_server EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP
  mkdir "$directory/tmp"
  local common=(--no-defaults --datadir="$directory/data" --tmpdir="$directory/tmp" --user="$(id -un)")
  initialize "${common[@]}" >"$directory/log" 2>&1 || fail "no data directory was made: $(tail -n 5 "$directory/log")"
  for _ in {1..10}; do
    port=$((20000 + RANDOM % 10000))
    "$server" "${common[@]}" --bind-address=127.0.0.1 --port="$port" --socket="$directory/socket" "$@" \
      >"$directory/log" 2>&1 &
    pid=$!
    while kill -0 "$pid" 2>/dev/null; do
      if is_up; then
        return
      fi
      sleep 0.2
    done
  done
  fail "the server did not start: $(tail -n 5 "$directory/log")"
}
