"""Trains and scores the bundled tasks, and prints the tables of docs/success.md.

Every result is kept in the work folder, so an interrupted run goes on where it stopped.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

TASKS = ["stack-blocks", "stack-cups", "stack-wine", "place-cups", "put-plate", "gear-insertion"]
ABLATED_TASKS = ["stack-blocks", "place-cups"]
TUMBLE = ("--tumble",)


@dataclass(frozen=True)
class Row:
    """One line of a table: how its checkpoints are trained, and how they are scored."""

    title: str
    demos: int
    train_flags: tuple[str, ...] = ()
    eval_flags: tuple[str, ...] = ()


SUCCESS = [Row("10", 10), Row("10, tumbled", 10, eval_flags=TUMBLE), Row("1", 1), Row("5", 5)]
ABLATIONS = [
    Row(title + suffix, 10, train_flags, eval_flags + more)
    for title, train_flags, eval_flags in [
        ("the whole model", (), ()),
        ("no refinement", (), ("--no-refinement",)),
        ("band limit 3", ("--band-limit=3",), ()),
        ("world-frame features", ("--world-frame",), ()),
    ]
    for suffix, more in [("", ()), (", tumbled", TUMBLE)]
]


@dataclass(frozen=True)
class Cell:
    task: str
    row: Row
    seed: int

    def checkpoint(self, work: Path) -> Path:
        return work / f"{self.task}-{self.row.demos}-{self.seed}{''.join(self.row.train_flags)}.safetensors"

    def result(self, work: Path) -> Path:
        return work / f"{self.checkpoint(work).stem}{''.join(self.row.eval_flags)}.json"


def measure(cells: list[Cell], program: Path, work: Path) -> None:
    """The cells share one checkpoint."""

    def run(*words: object) -> str:
        # One thread each fills the cores best.
        alone = os.environ | {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
        command = [str(program), *map(str, words), "--json"]
        return subprocess.run(command, env=alone, check=True, capture_output=True, text=True).stdout

    for cell in cells:
        row, checkpoint = cell.row, cell.checkpoint(work)
        if not checkpoint.exists():
            run(
                "train",
                "--task",
                cell.task,
                "--demos",
                row.demos,
                "--seed",
                cell.seed,
                "-o",
                checkpoint,
                *row.train_flags,
            )
        if not cell.result(work).exists():
            cell.result(work).write_text(run("eval", "--task", cell.task, "-c", checkpoint, *row.eval_flags))


def describe(results: list[dict[str, Any]]) -> str:
    if not results:
        return "not run"
    rates = [100 * result["success_rate"] for result in results]
    each = f" ({', '.join(f'{rate:.0f}' for rate in rates)})" if len(rates) > 1 else ""
    millimetres, degrees = (
        mean(result["median_place_error"][unit] for result in results) for unit in ("millimetres", "degrees")
    )
    return f"{mean(rates):.3g}%{each}<br>{millimetres:.1f} mm, {degrees:.1f}°"


def table(heading: str, rows: list[Row], tasks: list[str], seeds: range, work: Path) -> str:
    lines = [[heading, *(f"`{task}`" for task in tasks)], ["---"] * (len(tasks) + 1)]
    for row in rows:
        paths = [[Cell(task, row, seed).result(work) for seed in seeds] for task in tasks]
        lines.append(
            [row.title, *(describe([json.loads(path.read_text()) for path in own if path.exists()]) for own in paths)]
        )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the checkpoints and their scores")
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[1] / "build" / "fourtran")
    parser.add_argument("--seeds", type=int, default=3, help="how many training seeds; 0 only prints what is there")
    arguments = parser.parse_args()
    work: Path = arguments.work
    work.mkdir(parents=True, exist_ok=True)

    cells: list[Cell] = []
    for seed in range(arguments.seeds):
        cells += [Cell(task, row, seed) for row in SUCCESS for task in TASKS]
        if seed == 0:
            cells += [Cell(task, row, 0) for row in ABLATIONS for task in ABLATED_TASKS]
    runs: dict[Path, list[Cell]] = {}
    for cell in cells:
        runs.setdefault(cell.checkpoint(work), []).append(cell)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda shared: measure(shared, arguments.program, work), runs.values()))

    by_demos = sorted(SUCCESS, key=lambda row: row.demos)
    print(table("demonstrations", by_demos, TASKS, range(max(3, arguments.seeds)), work), end="\n\n")
    print(table("10 demonstrations", ABLATIONS, ABLATED_TASKS, range(1), work))


if __name__ == "__main__":
    main()
