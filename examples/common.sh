# shellcheck shell=bash
# What the demos share. A demo sources this in its own folder, which runs it again beside a private Postgres and RabbitMQ.
root=$(realpath ../..)

if [[ ${1:-} != beside-servers ]]; then
  if [[ -z ${STAFFEL:-} ]]; then
    cargo build --locked --bin staffel
    STAFFEL=$(realpath "${CARGO_TARGET_DIR:-$root/target}/debug/staffel")
  fi
  unset STAFFEL_DATABASE_URL STAFFEL_AMQP_URL
  STAFFEL=$STAFFEL exec "$root/tests/servers" "$PWD/demo" beside-servers
fi

export STAFFEL_TOKEN=demo-$RANDOM$RANDOM$RANDOM$RANDOM NO_PROXY=127.0.0.1 no_proxy=127.0.0.1
logs=$(mktemp -d)
processes=() databases=()
sql() { "$root/tests/server" psql --quiet --no-align --tuples-only --dbname "$1" --command "$2"; }
database_of() { echo "${STAFFEL_TEST_DATABASE_URL%/*}/demo_$$_$1"; }

clean_up() {
  ((${#processes[@]} == 0)) || kill -KILL "${processes[@]}" || true
  wait
  for domain in "${databases[@]}"; do sql "$STAFFEL_TEST_DATABASE_URL" "DROP DATABASE demo_$$_$domain (FORCE)"; done
  rm -r "$logs"
} 2>/dev/null
trap clean_up EXIT

forget_process() {
  local index
  for index in "${!processes[@]}"; do [[ ${processes[index]} != "$1" ]] || unset 'processes[index]'; done
}

say() { printf '\n== %s\n' "$*"; }
at() { STAFFEL_URL=$1 "$STAFFEL" "${@:2}"; }
field() { python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }

# expect WHAT VALUE COMMAND...: waits until the command prints that value.
expect() {
  local found deadline=$((SECONDS + 90))
  until found=$("${@:3}") && [[ $found == "$2" ]]; do
    if ((SECONDS > deadline)); then
      find "$logs" -maxdepth 1 -type f -exec tail -n 20 {} + >&2
      echo "demo: $1: expected $2, found $found" >&2
      exit 1
    fi
    sleep 0.1
  done
  echo "$1: $2"
}

found_domain() {
  sql "$STAFFEL_TEST_DATABASE_URL" "CREATE DATABASE demo_$$_$1 ENCODING 'UTF8' TEMPLATE template0"
  databases+=("$1")
}

# start_worker VARIABLE DOMAIN [FLAG...]: sets the variable to its URL.
start_worker() {
  "$STAFFEL" worker --domain "$2" --listen 127.0.0.1:0 --database-url "$(database_of "$2")" \
    --amqp-url "$STAFFEL_TEST_AMQP_URL" "${@:3}" >"$logs/$1" 2>&1 &
  processes+=($!)
  expect "the worker $1 is up" 1 grep -c 'serving on' "$logs/$1"
  printf -v "$1" %s "$(grep -o 'serving on http://[0-9.:]*' "$logs/$1" | cut -d' ' -f3)"
}
