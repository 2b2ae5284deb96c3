"""Runs cells on a Dask cluster. Inputs travel out and run folders back, so no disk need be shared."""

import io
import shutil
import uuid
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import mkdtemp
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from distributed import Client, KilledWorker, WorkerPlugin, as_completed, get_worker
from distributed.comm.addressing import get_address_host_port

from nesta_core.errors import NestaError
from nesta_core.files import MEGABYTE
from nesta_registry.runs.digests import content_digest, files_in
from nesta_registry.runs.source_code import own_sources
from nesta_registry.sweeps.jobs import Job, Product
from nesta_registry.sweeps.workers import Worker

MAX_INPUT_MEGABYTES = 4096
_CONNECT_SECONDS = 15


class _Station(WorkerPlugin):
    """A sweep's presence on a Dask worker. The scheduler also sets it up on workers that join later.

    Cells run in child processes as they do locally, since TextWorld games cannot share a process's threads.
    """

    def __init__(self, inputs: Sequence[Path], plugins: Sequence[Path]) -> None:
        self.name = f"nesta-{uuid.uuid4().hex}"
        self._code = _own_code()
        self._plugins = plugins
        self._places = {path: Path(str(i), _name_of(path)) for i, path in enumerate([*inputs, *plugins])}
        files = [
            (file, place / file.relative_to(path))
            for path, place in self._places.items()
            for file in files_in(path)
        ]
        if sum(file.stat().st_size for file, _ in files) > MAX_INPUT_MEGABYTES * MEGABYTE:
            raise NestaError(f"The inputs pass {MAX_INPUT_MEGABYTES:,} MB, too much to send. Sweep locally.")
        self._archive = _zipped(files)

    def setup(self, worker: Any) -> None:
        self._folder = Path(mkdtemp(prefix="nesta-", dir=worker.local_directory))
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._started: list[Worker] = []
        with ZipFile(io.BytesIO(self._archive)) as archive:
            archive.extractall(self._folder)
        self._archive = b""

    def run(self, job: Job) -> Product:
        if _own_code() != self._code:
            return Product(error="A worker has other code of nesta. Install the same there as here.")
        copies = {path: self._folder / place for path, place in self._places.items()}
        try:
            process = self._idle.get_nowait()
        except Empty:
            process = Worker([copies[plugin] for plugin in self._plugins])
            self._started.append(process)
        process.begin(job, copies)
        product = process.finish()
        if process.alive:
            self._idle.put(process)
        return product

    def teardown(self, worker: Any) -> None:
        for process in self._started:
            process.close()
        shutil.rmtree(self._folder, ignore_errors=True)


def _own_code() -> list[str]:
    return [content_digest(folder) for folder in own_sources().values()]


def _name_of(path: Path) -> str:
    return path.resolve().name if path.is_dir() else path.name


def _zipped(files: Sequence[tuple[Path, Path]]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for file, place in files:
            archive.write(file, place)
    return buffer.getvalue()


def _run(station: str, job: Job) -> Product:
    plugin = get_worker().plugins[station]
    assert isinstance(plugin, _Station)
    return plugin.run(job)


def run_on_cluster(
    jobs: Sequence[Job], plugins: Sequence[Path], address: str
) -> Generator[tuple[Job, Product]]:
    """Yield each job as it ends. Dask gives the job of a lost worker to another."""
    station = _Station(list(dict.fromkeys(path for job in jobs for path in job.inputs.values())), plugins)
    with _connect(address) as client:
        try:
            client.register_plugin(station)
        except Exception as error:
            raise NestaError(
                f"{address}: the cluster cannot take the sweep ({type(error).__name__}: {error}). "
                "Install this release of nesta for its scheduler and workers."
            ) from error
        pending = {
            client.submit(
                _run, station.name, job, key=f"{station.name}-{job.fingerprint}", priority=-order
            ): job
            for order, job in enumerate(jobs)
        }
        try:
            for future in as_completed(list(pending), loop=client.loop):
                yield pending.pop(future), _product_of(future)
        finally:
            with suppress(Exception):  # The scheduler may be gone, and the cells' results matter more.
                client.cancel(list(pending))
                client.unregister_worker_plugin(station.name)


def _connect(address: str) -> Any:
    try:
        get_address_host_port(address)  # A client that is given a malformed one hangs as it closes.
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise NestaError(
            f"No Dask scheduler answers at {address} ({error}). Give the one that `dask scheduler` prints."
        ) from error


def _product_of(future: Any) -> Product:
    try:
        product: Product = future.result()
    except KilledWorker:
        return Product(error="Each Dask worker that tried this cell died. Give the workers more memory.")
    except CancelledError:
        return Product(error="The Dask scheduler was lost, or it cancelled this cell. Repeat the command.")
    except Exception as error:
        return Product(error=f"Dask could not run it ({type(error).__name__}: {error}). Repeat the command.")
    return product
