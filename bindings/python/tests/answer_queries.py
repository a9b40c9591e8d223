"""Speaks the format of `hitmask query` through hitmask.query, for the shared case checker."""

import json
import sys

import hitmask

status = 0
for line in sys.stdin:
    try:
        print(json.dumps(hitmask.query(json.loads(line))))
    except hitmask.HitmaskError as error:
        print(json.dumps({"error": str(error)}))
        status = 2
sys.exit(status)
