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
PLANAR_TASKS = {"block-insertion": 1, "assembling-kits": 10}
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


def results_of(task: str, row: Row, seeds: range, work: Path) -> list[dict[str, Any]]:
    paths = [Cell(task, row, seed).result(work) for seed in seeds]
    return [json.loads(path.read_text()) for path in paths if path.exists()]


def rates_of(results: list[dict[str, Any]], key: str) -> str:
    rates = [100 * result[key] for result in results]
    each = f" ({', '.join(f'{rate:.3g}' for rate in rates)})" if len(rates) > 1 else ""
    return f"{mean(rates):.3g}%{each}" if rates else "not run"


def describe(results: list[dict[str, Any]]) -> str:
    if not results:
        return "not run"
    millimetres, degrees = (
        mean(result["median_place_error"][unit] for result in results) for unit in ("millimetres", "degrees")
    )
    return f"{rates_of(results, 'success_rate')}<br>{millimetres:.1f} mm, {degrees:.1f}°"


def table(heading: str, rows: list[Row], tasks: list[str], seeds: range, work: Path) -> str:
    lines = [[heading, *(f"`{task}`" for task in tasks)], ["---"] * (len(tasks) + 1)]
    for row in rows:
        lines.append([row.title, *(describe(results_of(task, row, seeds, work)) for task in tasks)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def planar_table(seeds: range, work: Path) -> str:
    lines = ["| task | demonstrations | within 10 mm and 15° | within 5 mm and 7.5° |", "| --- | --- | --- | --- |"]
    for task, demos in PLANAR_TASKS.items():
        results = results_of(task, Row("", demos), seeds, work)
        lines.append(f"| `{task}` | {demos} | {describe(results)} | {rates_of(results, 'within_5mm_7.5deg')} |")
    return "\n".join(lines)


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
        cells += [Cell(task, Row("", demos), seed) for task, demos in PLANAR_TASKS.items()]
        if seed == 0:
            cells += [Cell(task, row, 0) for row in ABLATIONS for task in ABLATED_TASKS]
    runs: dict[Path, list[Cell]] = {}
    for cell in cells:
        runs.setdefault(cell.checkpoint(work), []).append(cell)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda shared: measure(shared, arguments.program, work), runs.values()))

    by_demos = sorted(SUCCESS, key=lambda row: row.demos)
    print(table("demonstrations", by_demos, TASKS, range(max(3, arguments.seeds)), work), end="\n\n")
    print(table("10 demonstrations", ABLATIONS, ABLATED_TASKS, range(1), work), end="\n\n")
    print(planar_table(range(max(3, arguments.seeds)), work))


if __name__ == "__main__":
    main()
