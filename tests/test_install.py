"""Installed outside the checkout, from a wheel and from a git URL."""

import os
import subprocess
import sys
import venv

import pytest
from support import ROOT, program

from kmeans_trace import example
from kmeans_trace.examples import EXAMPLES


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_runs_the_examples(source, tmp_path):
    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    if source == "wheel":
        pytest.importorskip("build")
        output(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        (target,) = tmp_path.glob("*.whl")
    else:
        program("git")
        if not (ROOT / ".git").exists():
            pytest.skip("this is not a git checkout")
        target = f"git+{ROOT.as_uri()}"
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    output(sys.executable, "-m", "pip", "--python", tmp_path / "env", "install", target)
    for name in EXAMPLES:
        assert output(scripts / "kmeans-trace", "example", name) == f"{example(name)}\n"
    (package,) = tmp_path.glob("env/[Ll]ib/**/kmeans_trace")
    assert (package / "py.typed").exists() and len(list(package.parent.glob("*.dist-info"))) == 1
