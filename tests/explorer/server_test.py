"""`pds serve` over HTTP; scripts/check-explorer runs this."""

import contextlib
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from served import PROGRAM, WORK, Server, pds, prose, write_prose


class ServerTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server(prose()))

    def test_listens_on_this_machine_and_says_where(self):
        self.assertRegex(self.server.url, r"^http://127\.0\.0\.1:\d+/[0-9a-f]{32}/$")
        status, headers, body = self.server.send("/")
        self.assertEqual((status, headers["Content-Type"]), (200, "text/html; charset=utf-8"))
        self.assertIn(b"main.js", body)

    def test_answers_as_the_command_line_does(self):
        expected = json.loads(pds("similar", prose(), "ship", "--format=json"))
        found = self.server.call("similar", word="Ships")[1]["readings"][0]["entries"]
        self.assertEqual(
            [(entry["lemma"], entry["score"], entry["confidence"]) for entry in found],
            [(row["word"], row["score"], row["confidence"]) for row in expected],
        )
        for name in ("solr", "review"):
            made = self.server.call("synonyms", body="[]", format=name)[1]["text"]
            self.assertEqual(made, pds("export", prose(), "--format", name))

    def test_every_answer_has_a_strict_policy(self):
        for path in ("/", "/api/overview", "/absent"):
            headers = self.server.send(path)[1]
            self.assertIn("default-src 'none'", headers["Content-Security-Policy"])
            self.assertNotIn("unsafe", headers["Content-Security-Policy"])
            self.assertEqual(headers["X-Content-Type-Options"], "nosniff")

    def test_refuses_a_foreign_host_and_another_sites_page(self):
        for headers, status in (
            ({"Host": "localhost:9"}, 200),
            ({"Host": "[::1]:9"}, 200),
            ({"Host": "example.org"}, 403),
            ({"Host": "localhost.example.org"}, 403),
            ({"Host": ""}, 403),
            ({"Origin": "http://example.org"}, 403),
            ({"Sec-Fetch-Site": "cross-site"}, 403),
        ):
            with self.subTest(headers):
                self.assertEqual(self.server.send("/api/overview", headers)[0], status)
        self.assertEqual(self.server.send("/", {"Host": "example.org"})[0], 403)

    def test_serves_no_file_by_its_path(self):
        text = WORK / "prose.jsonl"
        for path in ("/thesaurus.pds", "/../prose.jsonl", "/%2e%2e/prose.jsonl", str(text)):
            self.assertEqual(self.server.send(path)[0], 404, path)
        status, answer = self.server.call("document", file=WORK / "terms.txt", line=1)
        self.assertEqual(status, 422)
        self.assertIn("the corpus has no sentence", answer["error"])

    def test_a_request_past_a_limit_is_told_the_limit(self):
        for (status, answer), expected, limit in (
            (self.server.call("similar", word="x" * 2001), 400, "2000 bytes"),
            (self.server.call("similar", word="x" * 9000), 414, "8192 bytes"),
            (self.server.call("similar", word="ship", top=201), 400, "0 to 200"),
            (self.server.call("concordance", word="ship", top=-1), 400, "0 to 10000"),
            (self.server.call("synonyms", body=" " * (5 << 20), format="solr"), 413, "4194304"),
            (self.server.call("synonyms", body="[" * 99999, format="solr"), 400, "JSON array"),
        ):
            self.assertEqual(status, expected)
            self.assertIn(limit, answer["error"])
        chunked = self.server.send("/api/synonyms", {"Transfer-Encoding": "chunked"}, b"")
        self.assertEqual(chunked[0], 411)

    def test_clients_that_stall_do_not_hold_up_another(self):
        stalled = [socket.create_connection(self.server.address) for _ in range(70)]
        for connection in stalled:
            self.addCleanup(connection.close)
            connection.sendall(b"GET /api/overview HTTP/1.1\r\n")
        self.assertEqual(self.server.call("similar", word="ship")[0], 200)
        # The server was still waiting for the first of them.
        stalled[0].sendall(b"Host: localhost\r\n\r\n")
        self.assertEqual(stalled[0].recv(12), b"HTTP/1.1 200")

    @unittest.skipUnless(os.geteuid() == 0, "only root can play another user")
    def test_another_user_needs_the_printed_address(self):
        def status_of(url, *options, user="nobody"):
            command = ["curl", "-s", "--noproxy", "*", "-w", "%{http_code}", *options, url]
            return subprocess.run(command, user=user, capture_output=True, text=True).stdout[-3:]

        bare = "http://{}:{}/".format(*self.server.address)
        for path in ("", "main.js", "api/similar?word=ship"):
            self.assertEqual(status_of(bare + path, user=None), "200")
            self.assertEqual(status_of(bare + path), "403")
            self.assertEqual(status_of(self.server.url + path), "200")
        for header in ("Host: example.org", "Origin: http://example.org"):
            self.assertEqual(status_of(self.server.url + "api/overview", "-H", header), "403")

    def test_outlives_clients_that_hang_up_before_their_answer(self):
        request = b"GET /api/concordance?word=the&top=2000 HTTP/1.1\r\nHost: localhost\r\n\r\n"
        for _ in range(4):
            with socket.create_connection(self.server.address) as connection:
                connection.sendall(request)
        self.assertEqual(self.server.call("concordance", word="the", top=10000)[0], 200)
        self.assertIsNone(self.server.process.poll())

    def test_a_taken_port_gets_a_clear_error(self):
        port = str(self.server.address[1])
        command = [PROGRAM, "serve", prose(), "--port", port]
        second = subprocess.run(command, capture_output=True, text=True, timeout=60)
        self.assertEqual((second.returncode, second.stdout), (1, ""))
        self.assertRegex(second.stderr, f"port {port} is taken.*--port")

    def test_another_address_warns_that_nothing_is_encrypted(self):
        with Server(prose(), "--host", "127.0.0.2") as server:
            self.assertEqual(server.send("/")[0], 200)
            self.assertEqual(server.send("/", {"Host": "example.org"})[0], 403)
        self.assertIn("nothing is encrypted", server.messages)

    def test_a_rebuild_breaks_no_request_and_is_then_served(self):
        folder = shutil.copytree(prose(), WORK / "rebuilt")
        rebuilt = threading.Event()

        def ask(name, **query):
            statuses = {server.call(name, **query)[0]}
            while not rebuilt.wait(0.01):
                statuses.add(server.call(name, **query)[0])
            return statuses

        with Server(folder) as server, ThreadPoolExecutor() as pool:
            clients = [
                pool.submit(ask, "explain", a="ship", b="boat"),
                pool.submit(ask, "concordance", word="bank", sort="left", sense=1),
                pool.submit(ask, "terms"),
            ]
            try:
                pds("build", write_prose(WORK / "less.jsonl", range(1940, 1960)), "-o", folder)
            finally:
                rebuilt.set()
            self.assertEqual([client.result() for client in clients], [{200}] * 3)
            self.assertEqual(server.call("overview")[1]["documents"], 20)
            shutil.rmtree(folder)
            self.assertEqual(server.call("explain", a="ship", b="vessel")[0], 200)

    def test_a_damaged_file_is_an_error_until_it_is_whole_again(self):
        def truncate(file):
            os.truncate(file, 100)

        def overwrite_the_middle(file):
            before = file.stat()
            with file.open("r+b") as stream:
                stream.seek(before.st_size // 4)
                stream.write(b"\1" * (before.st_size // 2))
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

        def answers():
            return [
                server.call("explain", a="ship", b="boat"),
                server.call("concordance", word="bank"),
                server.call("terms"),
            ]

        folder = shutil.copytree(prose(), WORK / "damaged")
        with Server(folder) as server:
            right = answers()
            self.assertEqual([status for status, _ in right], [200] * 3)
            for file in sorted(folder.iterdir()):
                for damage in (truncate, overwrite_the_middle):
                    damage(file)
                    for status, answer in answers():
                        self.assertEqual(status, 500)
                        self.assertIn(file.name, answer["error"])
                    shutil.copyfile(prose() / file.name, file)
                    self.assertEqual(answers(), right)
        self.assertNotIn("starting again", server.messages)

    def test_files_that_are_overwritten_under_requests_give_no_wrong_answer(self):
        folder = shutil.copytree(prose(), WORK / "overwritten")
        done = threading.Event()

        def ask(name, **query):
            right = self.server.call(name, **query)
            while not done.is_set():
                # A crash may cut a connection that has only just been taken.
                with contextlib.suppress(ConnectionError, http.client.IncompleteRead):
                    found = server.call(name, **query)
                    if found[0] != 500:
                        self.assertEqual(found, right)
            self.assertEqual(server.call(name, **query), right)

        with Server(folder) as server, ThreadPoolExecutor() as pool:
            clients = [
                pool.submit(ask, "explain", a="ship", b="boat"),
                pool.submit(ask, "concordance", word="the", sort="left", top=2000),
                pool.submit(ask, "senses", word="bank"),
            ]
            try:
                for file in sorted(folder.iterdir()) * 10:
                    time.sleep(0.05)
                    shutil.copyfile(prose() / file.name, file)
            finally:
                done.set()
            for client in clients:
                client.result()

    def test_a_crash_is_an_error_and_the_same_address_goes_on_working(self):
        with Server(prose()) as server, socket.create_connection(server.address) as waiting:
            right = server.call("similar", word="ship")
            pid = server.process.pid
            worker = Path(f"/proc/{pid}/task/{pid}/children").read_text()
            os.kill(int(worker), signal.SIGBUS)
            self.assertRegex(waiting.makefile().read(), r"(?s)^HTTP/1.1 500.*ask again")
            self.assertEqual(server.call("similar", word="ship"), right)
        self.assertIn("starting again after a failure (Bus error)", server.messages)
        self.assertEqual(server.process.returncode, -signal.SIGTERM)
