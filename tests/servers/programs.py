"""Real processes under test: the bot, its commands, and whatever else has to be started."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

# Only a failing test waits this long.
PATIENCE_SECONDS = 60
QUIZLOG = [sys.executable, "-m", "quizlog"]


def wait_until(condition, describe):
    """The first true value of `condition()`. `describe()` words the failure."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < give_up_at, describe()
        time.sleep(0.02)
    return result


class Program:
    """A process in the background, whose output goes to a file."""

    def __init__(self, command, output_path, env=None, **identity):
        """`identity` is the user and groups to run as, in the words of `subprocess.Popen`."""
        self._output_path = output_path
        with output_path.open("wb") as output:
            self.process = subprocess.Popen(
                command,
                cwd=output_path.parent,
                env=os.environ | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **identity,
            )

    @property
    def output(self):
        return self._output_path.read_text(errors="replace")

    def wait_for(self, pattern, times=1):
        def is_printed():
            has_ended = self.process.poll() is not None
            found = len(re.findall(pattern, self.output)) >= times
            assert found or not has_ended, f"ended before {pattern!r}:\n{self.output}"
            return found

        wait_until(is_printed, lambda: f"never printed {pattern!r}:\n{self.output}")

    @contextmanager
    def paused(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE_SECONDS)


class Bot(Program):
    """`quizlog run` in a folder. A second one in the same folder takes over the log."""

    def __init__(self, folder, document=None, arguments=(), env=None):
        self.folder = folder
        self._networks = {}
        if document:
            self.configure(document)
        output_path = folder / f"bot-{len(list(folder.glob('bot-*.out')))}.out"
        super().__init__([*QUIZLOG, "run", *arguments], output_path, env)

    def configure(self, document):
        """Write the config file."""
        self._networks = document["networks"]
        lines = (f"{key} = {_toml(value)}\n" for key, value in document.items())
        (self.folder / "quizlog.toml").write_text("".join(lines), "utf-8")

    def joined(self):
        """Wait until the bot is in every channel of its config."""
        for name, network in self._networks.items():
            for channel in network["channels"]:
                self.wait_for(re.escape(f"{name}: joined {channel}\n"))
        return self

    def read(self, *arguments):
        """What a reading command prints with --json, beside the bot or after it."""
        return json.loads(run([*QUIZLOG, *arguments, "--json"], self.folder))

    def status(self):
        """`quizlog status --json`, which exits with 1 when there is a problem."""
        done = attempt([*QUIZLOG, "status", "--json"], self.folder)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)


def attempt(command, folder):
    """Runs a command that may fail."""
    return subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=2 * PATIENCE_SECONDS,
    )


def run(command, folder):
    """The standard output of a command that must succeed."""
    done = attempt(command, folder)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout


def _toml(value):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {_toml(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
