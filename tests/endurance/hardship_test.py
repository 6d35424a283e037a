"""What managers and machines do to a brain: suspend it, and deny it memory."""

import os
import signal
import time
import unittest

from manager import QUIET_BOARD, Brain

BRAIN = os.environ["ZENO_BRAIN"]
MOVE = r"^\d+,\d+$"


class Hardship(unittest.TestCase):
    def test_time_in_suspension_is_not_taken_off_the_clock(self) -> None:
        with Brain([BRAIN]) as brain:
            # The turn is shorter than the move's share of the clock, so no search ends early.
            brain.ask("START 15\nINFO max_node 300\nINFO timeout_match 2000\nINFO timeout_turn 70")
            brain.process.send_signal(signal.SIGSTOP)
            os.waitpid(brain.process.pid, os.WUNTRACED)
            brain.send(QUIET_BOARD)  # As Judge does, before it lets the brain run again.
            time.sleep(2.1)
            brain.process.send_signal(signal.SIGCONT)
            self.assertRegex(brain.reply(), MOVE)
            # It has met one of its two limits. Which one depends on the machine's load.
            self.assertTrue(brain.reported("positions") >= 300 or brain.reported("time") >= 50)
            self.assertLess(brain.reported("time"), 2100)

    def test_it_plays_with_less_memory_than_it_was_promised(self) -> None:
        for megabytes in (64, 100, 200, 1000):
            limited = ["sh", "-c", f'ulimit -v {megabytes << 10} && exec "$0"', BRAIN]
            with self.subTest(megabytes), Brain(limited) as brain:
                brain.ask(f"START 20\nINFO max_memory {64 << 30}\nINFO max_node 5000")
                self.assertRegex(brain.ask(QUIET_BOARD), MOVE)
                self.assertGreaterEqual(brain.reported("positions"), 5000)
                self.assertRegex(brain.ask("INFO thread_num 64\nINFO rule 4\nTURN 19,19"), MOVE)


if __name__ == "__main__":
    unittest.main()
