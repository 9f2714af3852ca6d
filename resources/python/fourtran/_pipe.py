"""Messages over standard input and output: a marker, a length, and an .npz whose "header" is JSON."""

from __future__ import annotations

import io
import json
import os
import queue
import sys
import threading
import time
import traceback
from typing import Any, Iterator, Mapping

import numpy as np

from ._arrays import Array, write_npz

_MARKER = b"\0FOURTRAN\0"


class Pipe:
    """Takes the process's standard streams for itself. From then on, whatever is printed goes to standard error."""

    def __init__(self) -> None:
        if os.isatty(0) or os.isatty(1):
            raise SystemExit(
                'FourTran Studio starts this script: fourtran --serve "python THIS.py" (and ssh without -t)'
            )
        sys.stdout.flush()
        # Unbuffered, since a buffer's lock would hang a forked worker, or the interpreter's exit.
        self._input = os.fdopen(os.dup(0), "rb", buffering=0)
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self._messages: queue.Queue[bytes | None] = queue.Queue()
        self._busy_since: float | None = None
        threading.Thread(target=self._listen, args=(threading.get_ident(),), daemon=True).start()

    def _read(self, count: int) -> bytes:
        data = memoryview(bytearray(count))
        filled = 0
        while filled < count:
            got = self._input.readinto(data[filled:])
            if not got:
                raise EOFError
            filled += got
        return bytes(data)

    def _listen(self, serving_thread: int) -> None:
        try:
            while self._read(len(_MARKER)) == _MARKER:
                self._messages.put(self._read(int.from_bytes(self._read(8), "little")))
            print("fourtran.serve: something else has read from standard input", file=sys.stderr)
        except (EOFError, OSError):
            pass
        self._messages.put(None)
        # The app has gone. A model that hangs must not keep its GPU, least of all on another machine.
        time.sleep(0.3)
        if self._busy_since is not None:
            try:
                if time.monotonic() - self._busy_since > 1:
                    stack = traceback.format_stack(sys._current_frames()[serving_thread])
                    print("Stopped while at:\n", *stack, sep="", end="", file=sys.stderr, flush=True)
            finally:
                os._exit(1)

    def __iter__(self) -> Iterator[tuple[dict[str, Any], dict[str, np.ndarray]]]:
        for message in iter(self._messages.get, None):
            self._busy_since = time.monotonic()
            arrays = dict(np.load(io.BytesIO(message or b"")))
            yield json.loads(str(arrays.pop("header"))), arrays
            self._busy_since = None

    def send(self, header: Mapping[str, Any], arrays: Mapping[str, Array], compress: bool = False) -> None:
        message = io.BytesIO()
        write_npz(message, {**arrays, "header": json.dumps(header)}, compress)
        self._output.write(_MARKER + message.tell().to_bytes(8, "little") + message.getbuffer())
        self._output.flush()
