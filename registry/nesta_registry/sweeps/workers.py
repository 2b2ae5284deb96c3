"""Worker processes. Each computes with one thread and runs cell after cell, so imports are paid once."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection, wait
from pathlib import Path

from nesta_registry.discovery.catalog import use_plugin
from nesta_registry.sweeps.jobs import Job, Product, execute

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


class Worker:
    """A fresh interpreter. Unlike multiprocessing's, it does not import the caller's script again."""

    def __init__(self, plugins: Sequence[Path]) -> None:
        self.connection, theirs = Pipe()
        start = f"import sys; sys.path[:] = {sys.path!r}; from {__name__} import serve; serve()"
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", start, str(theirs.fileno()), *plugins],
                stdin=subprocess.PIPE,
                stdout=2,
                pass_fds=[theirs.fileno()],
                env=os.environ | _ONE_THREAD,
                process_group=0,
            )

    def begin(self, job: Job, copies: Mapping[Path, Path]) -> None:
        with suppress(OSError):  # `finish` reports a dead worker.
            self.connection.send((job, copies))

    def finish(self) -> Product:
        try:
            product: Product = self.connection.recv()
        except EOFError, OSError:
            code = self._process.wait()
            self.close()
            cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
            return Product(error=f"The worker process died ({cause}). If memory ran out, use fewer --jobs.")
        return product

    @property
    def alive(self) -> bool:
        return not self.connection.closed

    def close(self) -> None:
        if self.alive:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.communicate()
            self.connection.close()


def run_locally(jobs: Sequence[Job], plugins: Sequence[Path], count: int) -> Generator[tuple[Job, Product]]:
    """Run the jobs on `count` workers, and yield each as it ends."""
    waiting = list(reversed(jobs))
    workers: list[Worker] = []
    busy: dict[object, tuple[Worker, Job]] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < count:
                idle = [worker for worker in workers if worker.alive and worker.connection not in busy]
                if not idle:
                    workers.append(Worker(plugins))
                worker, job = (idle or workers)[-1], waiting.pop()
                worker.begin(job, {})
                busy[worker.connection] = worker, job
            for connection in wait([worker.connection for worker, _ in busy.values()]):
                worker, job = busy.pop(connection)
                yield job, worker.finish()
    finally:
        for worker in workers:
            worker.close()


def serve() -> None:
    """A worker's whole life."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    descriptor, *plugins = sys.argv[1:]
    os.set_inheritable(int(descriptor), False)
    connection = Connection(int(descriptor))
    for plugin in plugins:
        use_plugin(plugin)
    with suppress(EOFError, BrokenPipeError):
        while True:
            connection.send(execute(*connection.recv()))


def _end_with_parent() -> None:
    # Nothing is ever written to standard input: it ends when the parent does, even by `kill -9`.
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)
