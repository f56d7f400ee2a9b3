"""Executes one page in a kernel of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from cvbook.book import Book
from cvbook.errors import BookError
from cvbook.run.again import GLOBAL as AGAIN
from cvbook.run.failures import describe_failure, has_failed
from cvbook.run.store import Run
from cvbook.run.streams import tidy
from cvbook.run.versions import Version, shows
from cvbook.source.pages import Page

PROBE = Path(__file__).with_name("probe.py")
START_TIMEOUT = 120
# A socket's path may not be longer than about 100 bytes.
LONGEST_TEMP_FOLDER = 60


class OwnKernel(KernelSpecManager):
    """This environment's Python, whatever kernelspecs are installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launcher = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
        argv = [sys.executable, *launcher, "--HistoryManager.enabled=False"]
        return KernelSpec(argv=argv, language="python")


async def execute(
    book: Book, page: Page, versions: Sequence[Version] = ()
) -> Run:
    started = time.monotonic()
    package = versions[0].package if versions else None
    repeated: dict[str, Any] = {
        version.code: {"digest": version.digest, "outputs": []}
        for version in versions
    }
    folder = (book.root / page.name).parent
    async with open_kernel(page.name, folder) as (client, scratch):
        await run_hidden(
            client,
            page.name,
            f"_probe = __import__('runpy').run_path({str(PROBE)!a})"
            f"['start']({str(book.root)!a}, get_ipython(), {package!a})",
        )
        client.timeout = book.cell_timeout()
        outputs = []
        for number, cell in enumerate(page.cells):
            place = f"{page.name}:{cell.line}"
            outputs.append(tidy(await _run(client, cell.source, place)))
            if has_failed(outputs[-1]):
                break
            for version in versions:
                if version.has_words(number, cell, outputs[-1]) or (
                    shows(cell)
                    and await _ask(
                        client, f"reads_own({version.code!a})", place
                    )
                ):
                    own = await _repeat(client, version, number, place)
                    repeated[version.code]["outputs"].append([number, own])
        saved = scratch / "journal.json"
        client.timeout = START_TIMEOUT
        await run_hidden(client, page.name, f"_probe.save({str(saved)!a})")
        journal = json.loads(saved.read_text(encoding="utf-8"))
    assertion = journal.pop("failed")
    if has_failed(outputs[-1]):
        raise BookError(describe_failure(page, cell, outputs[-1], assertion))
    seconds = time.monotonic() - started
    return Run(outputs, seconds=seconds, versions=repeated, **journal)


async def _repeat(
    client: NotebookClient, version: Version, number: int, place: str
) -> list[NotebookNode]:
    await _ask(client, f"enter({version.code!a})", place)
    outputs = await _run(client, version.page.cells[number].source, place)
    codes = version.code, version.original.code
    await _ask(client, f"leave{codes!a}", place)
    return tidy(outputs)


async def _ask(client: NotebookClient, call: str, place: str) -> bool:
    """Of `again.py`. An expression, unlike a cell, sets off no hook."""
    kernel: Any = client.kc
    asked = {"it": f"{AGAIN}.{call}"}
    reply = await kernel.execute(
        "",
        silent=True,
        user_expressions=asked,
        reply=True,
        timeout=START_TIMEOUT,
    )
    answer = reply["content"]["user_expressions"]["it"]
    if answer["status"] != "ok":
        raise BookError(f"{place}: {answer['ename']}: {answer['evalue']}")
    return bool(answer["data"]["text/plain"] == "True")


@asynccontextmanager
async def open_kernel(
    place: str, folder: Path
) -> AsyncIterator[tuple[NotebookClient, Path]]:
    """A kernel that works in `folder`, and a scratch folder that it owns."""
    too_long = len(os.fsencode(tempfile.gettempdir())) > LONGEST_TEMP_FOLDER
    with tempfile.TemporaryDirectory(dir="/tmp" if too_long else None) as name:
        scratch = Path(name)
        manager = AsyncKernelManager(
            kernel_spec_manager=OwnKernel(),
            connection_file=str(scratch / "kernel.json"),
            transport="ipc",  # no open port, and no warning about one
            ip=str(scratch / "socket"),
        )
        client = NotebookClient(
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()]),
            km=manager,
            allow_errors=True,  # they are read from the outputs
            record_timing=False,
            timeout=START_TIMEOUT,
            startup_timeout=START_TIMEOUT,
            # By default, output that comes 4 s late is dropped in silence.
            iopub_timeout=START_TIMEOUT,
            raise_on_iopub_timeout=True,
        )
        client.log.disabled = True  # it repeats what the BookError says
        try:
            await _start(client, place, folder, scratch)
            yield client, scratch
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)


async def _start(
    client: NotebookClient, place: str, folder: Path, scratch: Path
) -> None:
    assert isinstance(client.km, AsyncKernelManager)
    await client.km.start_kernel(
        cwd=str(folder),
        env=_environment(scratch),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        await client.async_start_new_kernel_client()
    except RuntimeError as error:
        raise BookError(f"{place}: no kernel started: {error}") from None


def _environment(scratch: Path) -> dict[str, str]:
    """The caller's variables, less those that change what code does."""
    kept = {"PYTHONHOME", "PYTHONUSERBASE", "PYTHONDONTWRITEBYTECODE"}
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in kept or not name.startswith(("PYTHON", "SKLEARN_"))
    }
    return inherited | {
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "IPYTHONDIR": str(scratch),  # no start-up scripts of the user's
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        # Pages run side by side, and sums must not depend on the core count.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "MKL_NUM_THREADS": "1",
        "VECLIB_MAXIMUM_THREADS": "1",
    }


async def _run(
    client: NotebookClient, source: str, place: str
) -> list[NotebookNode]:
    node = nbformat.v4.new_code_cell(source)
    client.nb.cells[0] = node
    client.reset_execution_trackers()
    try:
        await client.async_execute_cell(node, 0)
    except CellTimeoutError:
        raise BookError(
            f"{place}: the cell was still running after {client.timeout} s "
            "(execute.timeout in _config.yml)."
        ) from None
    except DeadKernelError:
        raise BookError(f"{place}: the kernel died in this cell.") from None
    return list(node.outputs)


async def run_hidden(client: NotebookClient, place: str, source: str) -> None:
    for output in await _run(client, source, place):
        if output.output_type == "error":
            raise BookError(f"{place}: {output.ename}: {output.evalue}")
