"""A turn that an earlier release stopped at a question goes on as it was shown."""

import gzip
import shutil
from pathlib import Path

from tests.harness import Host


def test_remarks_made_since_do_not_upset_a_suspended_turn(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "suspended" / "0.1.0", tmp_path / "host")
    (folder / "pbem.db").write_bytes(gzip.decompress((folder / "pbem.db.gz").read_bytes()))
    with Host(folder) as host:
        host.tick()
        before = host.game()
        host.deliver((folder / "answer.eml").read_bytes())
        host.tick()
        first_remark, _ = host.store.turns.numbered("g", before.turn + 1).play.remarks[0]
        assert first_remark < before.suspension.shown[0]
        assert host.ann.latest().section("Not as ordered")
        host.pbem("verify")
