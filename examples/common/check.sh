# shellcheck shell=bash
# What the games' checks share. Each sets `result` to the last line that its game printed.
export SDL_VIDEODRIVER=dummy
result=

# Usage: expect ARITHMETIC-TEST MEANING
expect() {
    if (($1)); then
        echo "ok: $2"
    else
        echo "FAILED: $2 ($1, but got $result)" >&2
        exit 1
    fi
}
