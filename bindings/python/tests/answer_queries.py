"""Speaks the format of `hitmask query` through hitmask.query, for the shared case checker."""

import json
import sys

import hitmask

status = 0
for line in sys.stdin:
    answer = hitmask.query(json.loads(line))
    print(json.dumps(answer))
    if "error" in answer:
        status = 2
sys.exit(status)
