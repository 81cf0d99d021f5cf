"""Stamp wheels and sdists with their commit, so that an installed copy cites as a checkout does."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommitStamp(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory()
        # An editable install is the checkout itself, and asks git each time. An older Python
        # cannot import the rules, and pip names the version needed only once it has a wheel.
        if version == "editable" or sys.version_info < (3, 11):
            return
        sys.path.insert(0, self.root)
        from kanhu_edition.version import STAMP, stamp_for

        if (stamp := stamp_for(Path(self.root))) is None:
            return
        path = Path(self.scratch.name) / STAMP
        path.write_bytes(stamp.encode())
        folder = "kanhu_edition/bundled/" if self.target_name == "wheel" else ""
        build_data["force_include"][str(path)] = folder + path.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
