"""Drives the kernel with Jupyter's own client. TestJupyterDrivesTheKernel runs this."""
import socket
import struct
import subprocess
import unittest

import jupyter_kernel_test
from jupyter_client.manager import start_new_kernel
from jupyter_client.session import Session

PATIENCE = 60


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name, language_name, file_extension = "gospark", "go", ".gos"
    code_hello_world = 'fmt.Println("hello, world")'
    code_stderr = 'fmt.Fprintln(os.Stderr, "oh")'
    completion_samples = [{"text": "sc.Parall", "matches": {"Parallelize"}}]
    complete_code_samples = ["1", "x := 1", "func f() {}"]
    incomplete_code_samples = ["func f() {", "sc.Range(0, 4, 1)."]
    code_generate_error = 'panic("oh")'
    code_execute_result = [{"code": "6*7", "result": "42"}]
    code_display_data = [{"code": "display.Plot([]int{1, 2})", "mime": "image/svg+xml"},
                         {"code": ":trace sc.Range(0, 4, 1)", "mime": "text/html"}]
    code_history_pattern, supported_history_operations = "6*7", ("tail", "range", "search")
    code_inspect_sample = "sc.Range"


class Use(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.manager, cls.client = start_new_kernel(kernel_name="gospark", stderr=subprocess.DEVNULL)

    @classmethod
    def tearDownClass(cls):
        cls.client.stop_channels()
        cls.manager.shutdown_kernel()

    def run_cell(self, code, answers=(), stop_when=lambda message: False):
        """Returns the reply's status, the messages, and their text."""
        messages, answers, stopped = [], iter(answers), False

        def take(message):
            nonlocal stopped
            messages.append(message)
            if not stopped and stop_when(message):
                stopped = True  # a second interrupt could reach the next cell
                self.manager.interrupt_kernel()

        reply = self.client.execute_interactive(code, timeout=PATIENCE, output_hook=take, allow_stdin=True,
                                                stdin_hook=lambda _: self.client.input(next(answers)))
        bodies = [message["content"] for message in messages]
        text = "".join(b.get("text", "") + b.get("evalue", "") + b.get("data", {}).get("text/plain", "") for b in bodies)
        return reply["content"]["status"], messages, text

    def assert_alive(self):
        self.assertEqual(self.run_cell("20 + 1")[2], "21")

    def test_java_runs_without_showing_its_go(self) -> None:
        _, _, text = self.run_cell("JavaRDD<Integer> odd = sc.parallelize(Arrays.asList(1, 3), 2);")
        self.assertEqual(text.strip(), "odd: JavaRDD<Integer>, 2 partitions")
        self.assertEqual(self.run_cell("odd.map(x -> x * 2).collect()")[2], "[2, 6]")
        self.assertEqual(self.run_cell("odd.Count()")[2], "2")

    def test_python_shows_its_last_value_alone(self) -> None:
        _, _, text = self.run_cell("even = sc.parallelize(range(0, 6, 2), 2)")
        self.assertEqual(text.strip(), "even: RDD, 2 partitions")
        self.assertEqual(self.run_cell("even.first()\neven.map(lambda x: x / 2).collect()")[2], "[0.0, 1.0, 2.0]")
        self.assertEqual(self.run_cell("even.Count()")[2], "3")

    def test_an_interrupt_keeps_the_variables(self):
        self.run_cell("kept := sc.Range(0, 5, 1).Cache()")
        status, messages, text = self.run_cell("sc.Range(0, 1<<50, 1).Map(func(x int) int { return x % 3 }).Sum()",
                                               stop_when=lambda m: m["msg_type"] == "update_display_data")
        self.assertEqual(status, "error")
        self.assertIn("interrupted", text)
        self.assertEqual([m["msg_type"] for m in messages].count("display_data"), 1)  # the progress, changed in place
        self.assertEqual(self.run_cell("kept.Sum()")[2], "10")

    def test_a_cell_sent_after_a_failure_runs(self):
        for _ in range(40):
            self.client.execute('panic("oh")')
            self.assertEqual(self.client.get_shell_msg(timeout=PATIENCE)["content"]["status"], "error")
            self.client.execute("1")
            self.assertEqual(self.client.get_shell_msg(timeout=PATIENCE)["content"]["status"], "ok")
        self.assert_alive()

    def test_endless_output_is_cut(self):
        status, _, text = self.run_cell('for { fmt.Println(strings.Repeat("é", 500)) }',
                                        stop_when=lambda m: "is cut here" in m["content"].get("text", ""))
        self.assertEqual(status, "error")
        self.assertLess(len(text.encode()), 1.1 * 2**20)
        self.assert_alive()

    def test_outputs_keep_their_order(self):
        _, messages, _ = self.run_cell('fmt.Print("a"); display.Show([]int{1}); println("b"); os.Stdout.WriteString("c"); 7')
        kinds = [m["content"].get("name", m["msg_type"]) for m in messages[2:-1]]
        self.assertEqual(kinds, ["stdout", "display_data", "stderr", "stdout", "execute_result"])

    def test_input(self):
        _, _, text = self.run_cell('var n int; fmt.Scan(&n); line, _ := bufio.NewReader(os.Stdin).ReadString(10); fmt.Print(n+1, line)', ["41", "!"])
        self.assertTrue(text.startswith("42!\n"), text)

    def test_a_lesson_asks(self):
        status, _, text = self.run_cell(":learn fold", ["", "310", "", "", "", "", "n.Fold(1, func(a, b int) int { return a * b })", ":quit"])
        self.assertEqual((status, text.count("Right.")), ("ok", 2), text)

    def test_tab_and_shift_tab_know_the_columns(self):
        self.run_cell('fish := sc.MakeRDD([]Row{{"cod", 1.5}}).Named("name", "weight")')
        code = '_ = "𝄞"; fish.Select("we")'
        reply = self.client.complete(code, len(code) - 2, reply=True, timeout=PATIENCE)["content"]
        self.assertEqual((reply["matches"], code[reply["cursor_start"]:reply["cursor_end"]]), (["weight"], "we"))
        reply = self.client.inspect("fish.ReduceByKey(", reply=True, timeout=PATIENCE)["content"]
        self.assertIn("weight float64", reply["data"]["text/plain"])
        self.assertIn("merges the values", reply["data"]["text/plain"])

    def test_a_failure_skips_the_cells_that_wait(self):
        self.client.execute("time.Sleep(time.Second); panic(1)")
        reply = self.client.execute("skipped := 1", reply=True, timeout=PATIENCE)
        self.assertEqual(reply["content"]["status"], "aborted")
        self.assertIn("undefined", self.run_cell("skipped")[2])

    def test_run_all_stops_at_a_failure(self) -> None:
        self.run_cell("ran := 0")
        for _ in range(20):
            for code in ["nosuch"] + ["ran++"] * 30:
                self.client.execute(code)
            replies = [self.client.get_shell_msg(timeout=PATIENCE)["content"]["status"] for _ in range(31)]
            self.assertEqual(replies, ["error"] + ["aborted"] * 30)
        self.assertEqual(self.run_cell("ran")[2], "0")

    def test_a_cell_that_a_slow_link_held_up_is_skipped(self) -> None:
        failing, late = (self.client.session.msg("execute_request", {"code": code}) for code in ["nosuch", "held := 1"])
        for message, status in [(failing, "error"), (late, "aborted")]:
            self.client.shell_channel.send(message)
            self.assertEqual(self.client.get_shell_msg(timeout=PATIENCE)["content"]["status"], status)
        self.assertIn("undefined", self.run_cell("held")[2])

    def test_a_cell_outside_the_history_has_a_result(self) -> None:
        messages: list[dict] = []
        reply = self.client.execute_interactive("6*7", store_history=False, timeout=PATIENCE, output_hook=messages.append,
                                                user_expressions={"good": "1+2", "bad": "nosuch"})["content"]
        self.assertEqual([m["content"]["data"]["text/plain"] for m in messages if m["msg_type"] == "execute_result"], ["42"])
        answers = reply["user_expressions"]
        self.assertEqual((answers["good"]["data"]["text/plain"], answers["bad"]["status"]), ("3", "error"))
        self.assertEqual(self.client.execute("1", reply=True, timeout=PATIENCE)["content"]["execution_count"], reply["execution_count"] + 1)

    def test_a_completion_has_a_type_of_one_word(self) -> None:
        for code, kind in [("sc.Parall", "function"), (":descr", "magic"), ("strco", "module"), ("os.Stdou", "instance"), ("time.Duratio", "class")]:
            reply = self.client.complete(code, reply=True, timeout=PATIENCE)["content"]
            self.assertEqual(reply["metadata"]["_jupyter_types_experimental"][0]["type"], kind, code)

    def test_bad_messages_end_nothing(self):
        shell = self.client.shell_channel.socket
        Session(key=b"wrong").send(shell, "execute_request", {"code": "forged := 1"})
        shell.send_multipart([b"no", b"delimiter"])
        shell.send_multipart([b"<IDS|MSG>", b"short"])
        for kind, body in [("execute_request", {"code": 7}), ("complete_request", {"cursor_pos": "x"}), ("dance_request", {})]:
            self.client.session.send(shell, kind, body)
            self.assertEqual(self.client.get_shell_msg(timeout=PATIENCE)["content"]["status"], "error")
        self.assertIn("undefined", self.run_cell("forged")[2])

    def test_bad_connections_end_nothing(self):
        greeting = b"\xff" + bytes(8) + b"\x7f\x03\x00NULL".ljust(55, b"\0")
        address = (self.manager.ip, self.manager.shell_port)
        with socket.create_connection(address):  # this one stays silent
            for data in [b"GET / HTTP/1.0\r\n" * 9, greeting + b"\x06" + struct.pack(">Q", 1 << 60), greeting + b"\x04\x08\x05READY\xff\x00"]:
                with socket.create_connection(address, timeout=PATIENCE) as connection:
                    connection.sendall(data)
                    try:
                        while connection.recv(1024):
                            pass
                    except ConnectionResetError:
                        pass
            self.assert_alive()
