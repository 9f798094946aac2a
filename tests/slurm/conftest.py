"""A Slurm cluster of one node, with all its state in a temporary folder."""

import getpass
import os
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

SETTINGS = """
ClusterName=texbench
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
# A requeued job waits until its old credential has expired.
AuthInfo=socket={state}/munge.socket,cred_expire=5
StateSaveLocation={state}
SlurmdSpoolDir={state}/spool
SlurmctldPidFile={state}/slurmctld.pid
SlurmdPidFile={state}/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerType=sched/builtin
SchedulerParameters=sched_interval=1,batch_sched_delay=0,sched_min_interval=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=3
PartitionName=ordinary Nodes=node Default=YES PriorityTier=1
PartitionName=urgent Nodes=node PriorityTier=2
"""


def free_ports():
    with socket.socket() as first, socket.socket() as second:
        for one in (first, second):
            one.bind(("127.0.0.1", 0))
        return [one.getsockname()[1] for one in (first, second)]


class Cluster:
    def __init__(self, state):
        self.state = state
        self.ports = free_ports()
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("SLURM", "SBATCH"))}
        self.environment = inherited | {"SLURM_CONF": str(state / "slurm.conf")}

    def __call__(self, *command, env=None):
        environment = self.environment | (env or {})
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def wait_until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, (self.state / "log").read_text()[-4000:]
            time.sleep(0.25)

    def drain(self):
        self.wait_until(lambda: not self("squeue", "--noheader"))

    def start(self, stack):
        state = self.state
        host = socket.gethostname().partition(".")[0]
        settings = SETTINGS.format(host=host, ports=self.ports, user=getpass.getuser(), state=state)
        (state / "slurm.conf").write_text(settings)
        (state / "spool").mkdir()
        (state / "munge.key").touch(0o600)
        (state / "munge.key").write_bytes(os.urandom(128))
        log = stack.enter_context((state / "log").open("w"))

        def daemon(*command):
            process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log, cwd=state)
            stack.enter_context(process)
            stack.callback(process.terminate)

        files = [f"--{kind}-file={state}/munge.{kind}" for kind in ("key", "pid", "seed")]
        daemon("munged", "--foreground", f"--socket={state}/munge.socket", *files)
        self.wait_until((state / "munge.socket").exists, seconds=30)
        daemon("slurmctld", "-D")
        daemon("slurmd", "-D", "-N", "node")
        self.wait_until(lambda: self("sinfo", "--noheader", "--partition=ordinary", "--format=%T") == "idle")
        stack.callback(self.drain)
        stack.callback(self, "scancel", "--me")


@pytest.fixture(scope="module")
def slurm():
    with ExitStack() as stack:
        # Not under pytest's own folder: munge wants a short path that everyone may search.
        state = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
        state.chmod(0o755)
        cluster = Cluster(state)
        cluster.start(stack)
        yield cluster
