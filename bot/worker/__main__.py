"""The worker process. It reads pickled calls from the bot on standard input, and writes back what came of each."""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue

from bot import memory
from bot.core.errors import UserError

_NICENESS = 5


def _listen(calls: "SimpleQueue[bytes]") -> None:
    """The pipe closes when the bot ends, however it ends. The worker then goes at once, even in mid-job."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _next_outcome(calls: "SimpleQueue[bytes]") -> bytes:
    try:
        # No name is given to the pickled call, which may hold a large file, so it is freed before the work begins.
        job = pickle.loads(calls.get())
        return pickle.dumps(job())
    except UserError as refusal:
        return pickle.dumps(UserError(str(refusal)))
    except Exception:
        return pickle.dumps(RuntimeError(f"in the worker:\n{traceback.format_exc()}"))


def main() -> None:
    # Ctrl+C reaches both processes, and it is for the bot to let running work finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    memory.return_freed_memory()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    while True:
        pickle.dump(_next_outcome(calls), answers)
        answers.flush()


if __name__ == "__main__":
    main()
