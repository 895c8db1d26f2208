"""Builds a project on a Ray cluster of two nodes, and kills a worker meanwhile.

Run it in a network namespace of its own: Ray's head asks for a cloud's metadata, even with its
usage statistics off.
"""

import fcntl
import os
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

import psutil
from ray.cluster_utils import Cluster

from crossexam.jobs.listeners import Lines
from crossexam.operations.build import build
from crossexam.project.layout import Layout

SET_FLAGS, UP = 0x8914, 0x1


class Killer(Lines):
    killed = 0

    def progress(self, step, done, total):
        if step.startswith("Asking") and 0 < done < total and not self.killed:
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if not self.killed and "MapWorker" in " ".join(process.cmdline()):
                        process.kill()
                        self.killed += 1


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en"))] == []
    fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH14x", b"lo", UP))
    # By default the workers give way to every other process, such as the other tests.
    os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_worker_niceness": "0"}
    node = {"num_cpus": 1, "object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        cluster.add_node(**node)
        os.environ["RAY_ADDRESS"] = cluster.address
        listener = Killer(print, print)
        build(Layout(Path(sys.argv[1])), listener)
        print("Workers killed:", listener.killed)
    finally:
        cluster.shutdown()
