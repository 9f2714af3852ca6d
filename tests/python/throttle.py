"""throttle.py BYTES_PER_SECOND TALLY COMMAND...: runs the command behind a slow link, as ssh would.

Both directions share the rate. The file TALLY is kept as long as the bytes that have passed.
"""

import os
import subprocess
import sys
import threading
import time

rate, tally = float(sys.argv[1]), os.open(sys.argv[2], os.O_WRONLY | os.O_CREAT)
link = threading.Lock()
child = subprocess.Popen(sys.argv[3:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def relay(source, sink):
    while block := os.read(source, 1 << 16):
        with link:
            time.sleep(len(block) / rate)
            os.ftruncate(tally, os.fstat(tally).st_size + len(block))
        sink.write(block)
        sink.flush()
    sink.close()


threading.Thread(target=relay, args=(0, child.stdin), daemon=True).start()
relay(child.stdout.fileno(), sys.stdout.buffer)
os._exit(child.wait())
