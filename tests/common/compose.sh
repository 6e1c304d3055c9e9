# shellcheck shell=bash
# What the checks of the compose files share. Whatever they start is removed at the end.

# A port and a project of its own keep a check away from a fleet that the developer has running.
export STAFFEL_PORT=0
scratch=$(mktemp -d)

step() { echo "tests/${0##*/}: $*"; }

fail() {
  step "FAILED: $*" >&2
  exit 1
}

# expect WHAT EXPECTED ACTUAL
expect() { [[ $3 == "$2" ]] || fail "$1: expected '$2', but got '$3'"; }

eventually() {
  local deadline=$((SECONDS + 120))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting until $1"
    sleep 1
  done
}

remove_fleet() {
  (($? == 0)) || docker compose logs --tail 20 >&2
  docker compose down --volumes --timeout 1 2>/dev/null
  rm -r "$scratch"
}

http() { curl --no-progress-meter --noproxy '*' --max-time 90 "$@"; }

trap remove_fleet EXIT
