"""Applies for loans and notes each instance as its worker shows it, or compares such notes with unpacked containers."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request, urlopen

ONLY_WHILE_STORED = {"tokens", "poisoned"}


def apply(worker: str, count: int, notes: Path) -> None:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ['STAFFEL_TOKEN']}"}

    def one(number: int) -> None:
        application = json.dumps({"name": f"Customer {number}", "amount": 100 + 40 * number}).encode()
        with urlopen(Request(f"{worker}/services/LoanService/request", application, headers)) as reply:
            instance = reply.headers["staffel-instance"]
        while True:
            with urlopen(Request(f"{worker}/api/instances/{instance}", headers=headers)) as reply:
                shown = json.load(reply)
            if shown["ended_at"]:
                (notes / f"{instance}.json").write_text(json.dumps(shown))
                return

    notes.mkdir(exist_ok=True)
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(one, range(count)))


def count_identical(notes: Path, containers: Path) -> int:
    def is_identical(archived: Path) -> bool:
        before, after = json.loads((notes / archived.name).read_text()), json.loads(archived.read_text())
        return all(after[key] == before[key] for key in before.keys() - ONLY_WHILE_STORED)

    return sum(map(is_identical, containers.glob("*/instances/*.json")))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["apply", url, number, folder]:
            apply(url, int(number), Path(folder))
        case ["compare", before, after]:
            print(count_identical(Path(before), Path(after)))
        case _:
            sys.exit("usage: loans.py apply URL COUNT NOTES | compare NOTES CONTAINERS")
