"""A kernel of its own for one page."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.errors import BookError
from cvbook.run.again import GLOBAL as AGAIN
from cvbook.run.streams import tidy
from cvbook.source.pages import Cell, Page

PROBE = Path(__file__).with_name("probe.py")
JOURNAL = "__cvbook_probe__"
START_TIMEOUT = 120
# A socket's path may not be longer than about 100 bytes.
LONGEST_TEMP_FOLDER = 60


class OwnKernel(KernelSpecManager):
    """This environment's Python, whatever kernelspecs are installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launcher = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
        argv = [sys.executable, *launcher, "--HistoryManager.enabled=False"]
        return KernelSpec(argv=argv, language="python")


@dataclass
class Kernel:
    client: NotebookClient
    page: str
    scratch: Path

    async def run(self, cell: Cell) -> list[NotebookNode]:
        place = f"{self.page}:{cell.line}"
        # nbclient would skip an empty cell, and the kernel counts its cells.
        source = cell.source if cell.source.strip() else "pass"
        return tidy(await _run(self.client, source, place))

    async def again(self, method: str, *arguments: object) -> bool:
        """Calls `again.py`."""
        return await self._ask(f"{AGAIN}.{method}(*{arguments!a})") == "True"

    async def journal(self) -> dict[str, Any]:
        """What `probe.py` has noted so far."""
        saved = self.scratch / "journal.json"
        await self._ask(f"{JOURNAL}.save({str(saved)!a})")
        return json.loads(saved.read_text(encoding="utf-8"))

    async def _ask(self, expression: str) -> str:
        """An expression, unlike a cell, sets off no hook."""
        channels: Any = self.client.kc
        reply = await channels.execute(
            "",
            silent=True,
            user_expressions={"it": expression},
            reply=True,
            timeout=START_TIMEOUT,
        )
        answer = reply["content"]["user_expressions"]["it"]
        if answer["status"] != "ok":
            error = f"{answer['ename']}: {answer['evalue']}"
            raise BookError(f"{self.page}: {error}")
        return str(answer["data"]["text/plain"])


@asynccontextmanager
async def open_kernel(
    book: Book, page: Page, package: str | None
) -> AsyncIterator[Kernel]:
    """With a `package`, even an empty name, cells can run in translation."""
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
            folder = (book.root / page.name).parent
            environment = _environment(book, scratch)
            await _start(client, page.name, folder, environment)
            await _start_probe(client, page.name, book.root, package)
            client.timeout = book.cell_timeout()
            yield Kernel(client, page.name, scratch)
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)


async def _start(
    client: NotebookClient, place: str, folder: Path, env: dict[str, str]
) -> None:
    assert isinstance(client.km, AsyncKernelManager)
    await client.km.start_kernel(
        cwd=str(folder),
        env=env,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        await client.async_start_new_kernel_client()
    except RuntimeError as error:
        raise BookError(f"{place}: no kernel started: {error}") from None


def _environment(book: Book, scratch: Path) -> dict[str, str]:
    """The caller's variables, less those that change what code does."""
    kept = {"PYTHONHOME", "PYTHONUSERBASE", "PYTHONDONTWRITEBYTECODE"}
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in kept or not name.startswith(("PYTHON", "SKLEARN_"))
    }
    return inherited | {
        # gettext's first choice, which a page's child processes inherit.
        "LANGUAGE": Edition.of(book).language.code,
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
        # nbclient answers Ctrl+C as if the kernel had died.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None
        raise BookError(f"{place}: the kernel died in this cell.") from None
    return list(node.outputs)


async def _start_probe(
    client: NotebookClient, place: str, root: Path, package: str | None
) -> None:
    source = (
        f"{JOURNAL} = __import__('runpy').run_path({str(PROBE)!a})"
        f"['start']({str(root)!a}, get_ipython(), {package!a})"
    )
    for output in await _run(client, source, place):
        if output.output_type == "error":
            raise BookError(f"{place}: {output.ename}: {output.evalue}")
