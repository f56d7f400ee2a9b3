"""A student's machine: the scientific stack, a kernel, and no network."""

import asyncio
import os
import sysconfig
import tempfile
import venv
from importlib import metadata
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from packaging.requirements import Requirement

from cvbook.run.tables import read_table

# No Jupyter server, and so no Jinja: an editor needs only the kernel.
STACK = ["numpy", "scikit-learn", "matplotlib", "pandas", "ipykernel"]
# The kernel's own sockets are ZeroMQ's, which Python does not audit.
OFFLINE = """\
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("offline")

sys.addaudithook(refuse)
"""


def make_python(folder):
    """An environment of links to STACK and what it requires, and no more."""
    venv.create(folder, symlinks=True)
    places = {"base": folder, "platbase": folder}
    packages = Path(sysconfig.get_path("purelib", "venv", places))
    for library in _with_requirements(STACK):
        names = {file.parts[0] for file in library.files}
        for name in names - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(library.locate_file(name))
    (packages / "offline.py").write_text(OFFLINE, encoding="utf-8")
    (packages / "offline.pth").write_text("import offline", encoding="utf-8")
    return folder / "bin" / "python"


def _with_requirements(names):
    found, waiting = {}, list(names)
    while waiting:
        library = metadata.distribution(waiting.pop())
        if library.name not in found:
            found[library.name] = library
            waiting += [
                need.name
                for need in map(Requirement, library.requires or [])
                if not need.marker or need.marker.evaluate({"extra": ""})
            ]
    return found.values()


def run(notebook, python, folder):
    """Run all cells in `folder`; return the code cells with their outputs."""

    class Specs(KernelSpecManager):
        def get_kernel_spec(self, kernel_name):
            launcher = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
            return KernelSpec(argv=[str(python), *launcher], language="python")

    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:  # a short path
        manager = AsyncKernelManager(
            kernel_spec_manager=Specs(),
            connection_file=f"{scratch}/kernel.json",
            transport="ipc",
            ip=f"{scratch}/socket",
        )
        client = NotebookClient(
            notebook,
            km=manager,
            allow_errors=True,
            timeout=600,
            startup_timeout=600,
            iopub_timeout=600,
        )
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "MPLBACKEND"))
        } | {
            "IPYTHONDIR": scratch,
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        asyncio.run(
            client.async_execute(
                cwd=str(folder), env=environment, cleanup_kc=True
            )
        )
    return code_cells(notebook)


def read(path):
    return nbformat.read(path, as_version=nbformat.NO_CONVERT)


def of_code(sources):
    cells = list(map(nbformat.v4.new_code_cell, sources))
    return nbformat.v4.new_notebook(cells=cells)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def prose(notebook):
    cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    return "\n\n".join(cell.source for cell in cells)


def shown(outputs):
    """What a reader sees, with a figure as a mark and an error by name."""
    pieces = []
    for output in outputs:
        if output["output_type"] == "stream":
            mark = "[stderr]" if output["name"] == "stderr" else ""
            pieces.append(mark + output["text"])
        elif output["output_type"] == "error":
            pieces.append(f"[{output['ename']}] {output['evalue']}\n")
        elif any(mime.startswith("image/") for mime in output["data"]):
            pieces.append("[figure]\n")
        elif table := read_table(output["data"].get("text/html", "")):
            pieces += (line + "\n" for line in table.lines())
        else:
            pieces.append(output["data"].get("text/plain", "") + "\n")
    return "".join(pieces)
