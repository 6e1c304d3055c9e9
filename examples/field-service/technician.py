"""A job worker that bids for repairs and does them. Usage: technician.py NAME HOURLY_RATE"""

import json
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

name, rate = sys.argv[1], int(sys.argv[2])
service = os.environ["STAFFEL_URL"] + "/api/spaces/field/services/Repair"
headers = {"Authorization": "Bearer " + os.environ["STAFFEL_TOKEN"], "Content-Type": "application/json"}


def post(path: str, body: object) -> Any:
    with urlopen(Request(service + path, json.dumps(body).encode(), headers)) as response:
        return json.loads(response.read() or "null")


while True:
    if job := post("/fetch", {"provider": name, "lease_for": "1m"}):
        post(f"/jobs/{job['job']}/reply", {"technician": name, "price": rate * job["input"]["hours"]})
