"""The Java virtual machines that run simulators."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from subprocess import Popen, TimeoutExpired
from typing import Any

lazy from py4j.finalizer import ThreadSafeFinalizer
lazy from py4j.java_gateway import GatewayParameters, JavaGateway, launch_gateway
lazy from py4j.protocol import Py4JError, Py4JJavaError

from nesta_core.errors import NestaError

# Other makes of Java skip the options that they lack.
# A simulator is one thread, so parallel garbage collection would only take cores from other runs.
_JAVA_OPTIONS = ["-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData"]


@dataclass
class Java:
    """One simulator's virtual machine, started on first use.

    It listens on loopback and wants a token. It exits when its standard input closes, so it ends
    with this process however that ends.
    """

    suite: str
    """The name of the suite, and of the extra that installs the package."""
    package: str
    jar: str
    java_options: tuple[str, ...] = ()
    _machines: dict[int, tuple[Any, Popen[bytes]]] = field(default_factory=dict)
    """By process id, because a forked process must not use its parent's connection."""

    def require_package(self) -> Path:
        """The folder of the simulator's Python package, which must be installed."""
        spec = find_spec(self.package)
        if not spec or not spec.origin:
            raise NestaError(
                f"The suite '{self.suite}' needs the package {self.package}. "
                f"Install nesta's extra '{self.suite}'."
            )
        return Path(spec.origin).parent

    @property
    def classes(self) -> Any:
        """The root of the simulator's Java packages."""
        machine = self._machines.get(os.getpid())
        if machine is None or machine[1].poll() is not None:
            machine = self._machines[os.getpid()] = self._launch()
        return machine[0]

    @contextmanager
    def errors_explained(self) -> Iterator[None]:
        """Turn a failure of the Java calls in the block into a short message."""
        try:
            yield
        except Py4JJavaError as error:
            cause = error.java_exception.toString()
            raise NestaError(f"The simulator of the suite '{self.suite}' failed: {cause}") from error
        except Py4JError as error:
            raise NestaError(self._explanation(error)) from error

    def _explanation(self, error: Exception) -> str:
        try:
            self._machines[os.getpid()][1].wait(timeout=2)
        except TimeoutExpired:
            cause = str(error).splitlines()[0]
            return f"This version of {self.package} does not work with nesta ({cause}). Reinstall the extra."
        return (
            f"The Java process of the suite '{self.suite}' has stopped. "
            "It may have been killed, or have run out of memory. Run the command again."
        )

    def _launch(self) -> tuple[Any, Popen[bytes]]:
        folder = self.require_package()
        remedy = f"The suite '{self.suite}' needs Java 8 or later. Install it, and put `java` on the PATH."
        if not (java := shutil.which("java")):
            raise NestaError(remedy)
        try:
            port, token, process = launch_gateway(
                classpath=str(folder / self.jar),
                java_path=java,
                javaopts=[*_JAVA_OPTIONS, *self.java_options],
                cwd=folder,
                die_on_exit=True,
                enable_auth=True,
                return_proc=True,
            )
        except (OSError, ValueError) as error:
            raise NestaError(f"{java} did not start. {remedy}") from error
        for logger in ("root", "py4j.java_gateway"):
            logging.getLogger(logger).addFilter(_not_from_py4j)
        # A forked process would otherwise free its parent's Java objects, over its parent's connection.
        os.register_at_fork(after_in_child=ThreadSafeFinalizer.finalizers.clear)
        gateway = JavaGateway(gateway_parameters=GatewayParameters(port=port, auth_token=token))
        return gateway.jvm, process


def _not_from_py4j(record: logging.LogRecord) -> bool:
    """Py4J logs a traceback for each lost connection, and then raises the error too."""
    return record.module != "java_gateway"
