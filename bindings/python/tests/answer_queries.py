"""Speaks the format of `hitmask query`, for the shared case checker."""

import json
import sys

import hitmask

# One cache, as the tool has, so that each file is read once.
assets = hitmask.Assets()
status = 0
for line in sys.stdin:
    answer = assets.query(json.loads(line))
    print(json.dumps(answer))
    if "error" in answer:
        status = 2
sys.exit(status)
