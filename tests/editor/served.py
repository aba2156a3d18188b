"""A running `kerf edit`, and the questions that its page would ask."""

import http.client
import json
import signal
import struct
import subprocess
from urllib.parse import urlsplit

import numpy as np

NO_MARKS = {"values": {}, "drawn": {}}


class Served:
    def __init__(self, program, *arguments, **options):
        self.process = subprocess.Popen([program, "edit", *map(str, arguments)], text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port, self.root = urlsplit(self.address).port, urlsplit(self.address).path
        self.serial = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT)
        try:
            complaints = self.process.communicate(timeout=20)[1]
            assert self.process.returncode in (0, 130, -signal.SIGKILL), complaints
        finally:
            self.process.kill()

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, headers or {})
        return connection.getresponse()

    def stream(self, question, **request):
        """Each frame's head, with its `body`, as it arrives."""
        request = {"tab": "test", "item": 0, "serial": self.serial, **request}
        response = self.request("POST", f"{self.root}api/{question}", json.dumps(request))
        assert response.status == 200
        while lengths := response.read(8):
            head, body = struct.unpack("=II", lengths)
            yield {**json.loads(response.read(head)), "body": response.read(body)}

    def ask(self, question, **request):
        return list(self.stream(question, **request))[-1]

    def open(self, **request):
        self.opened = self.ask("open", **request)
        assert "error" not in self.opened, self.opened["error"]
        return self.opened

    def start_run(self, marks, **request):
        self.serial += 1
        window = {"box": [0, 0, self.opened["width"], self.opened["height"]], "step": 1}
        return self.stream("run", **{"marks": marks, "paint": "", "window": window,
                                     "show": self.opened["pipeline"]["result"], **request})

    def run(self, marks, **request):
        """The last frame of each layer, and the `report` or the `error`."""
        found = {}
        for frame in self.start_run(marks, **request):
            found.update({frame["layer"]: frame} if "layer" in frame else frame)
        return found


def array_of(frame):
    """The labels or the pixels of a layer."""
    step = frame["window"]["step"]
    width, height = (-(-side // step) for side in frame["window"]["box"][2:])
    if "channels" in frame:
        return np.frombuffer(frame["body"], np.uint8).reshape(height, width, -1)
    ends, labels = np.frombuffer(frame["body"], np.int32).reshape(-1, 2).T
    return np.repeat(labels, ends - np.roll(ends, 1) % width).reshape(height, width)
