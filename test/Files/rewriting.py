# RUN: %unittest
"""What dialc leaves on the disk: the bytes of a rewritten file, and an output file under a signal."""
import os
import signal
import subprocess
from pathlib import Path

from harness import Case, main

# Text that does not survive a plain trip through iconv, with no line end after it.
AWKWARD = {
    "windows-1258": b"Vi\xea\xf2t \xe1 a\xec ta",
    "windows-1255": b"\xf9\xd1\xec\xe5\xed",
    "Windows-31J": b"\x87\x90 \x81\xe0 \xed\x40 \xfa\x5c \x95\x5c",
    "ISO-2022-JP": b"\x1b$B$3$s\x1b(B",
    "ISO-8859-1": b"caf\xe9",
}


def turn(encoding, text, attribute=b'id="a"', indentation=b"  "):
    return (
        b'<?xml version="1.0" encoding="%s"?>\n<dial version="0.1" actor="agent">\n' % encoding.encode()
        + b"%s<dial-inform %s>%s</dial-inform>\n</dial>\n%s" % (indentation, attribute, text, text)
    )


def files_to_fix():
    for encoding, text in AWKWARD.items():
        yield encoding, turn(encoding, text, b"id=a"), turn(encoding, text)
    for encoding, mark in (("UTF-16LE", b"\xff\xfe"), ("UTF-16BE", b"\xfe\xff"), ("UTF-8", b"\xef\xbb\xbf")):
        texts = (turn("UTF-16", "é 上".encode(), attribute).decode() for attribute in (b"id=a", b'id="a"'))
        yield encoding, *(mark + text.replace("\n", "\r\n").encode(encoding) for text in texts)


class Rewriting(Case):
    file = Path("turn.dial")

    def test_fmt_changes_only_the_layout(self):
        for encoding, text in AWKWARD.items():
            with self.subTest(encoding):
                self.file.write_bytes(turn(encoding, text, indentation=b""))
                self.dialc("fmt", self.file)
                self.assertEqual(self.file.read_bytes(), turn(encoding, text))

    def test_fix_changes_only_the_fault(self):
        for encoding, before, after in files_to_fix():
            with self.subTest(encoding):
                self.file.write_bytes(before)
                self.dialc("check", "--fix", self.file)
                self.assertEqual(self.file.read_bytes(), after)

    def test_a_diff_applies_and_gives_what_fix_gives(self):
        for encoding, before, after in files_to_fix():
            with self.subTest(encoding):
                self.file.write_bytes(before)
                self.dialc("check", "--diff", "-o", "patch", self.file, status=1)
                subprocess.run(["patch", "--quiet", "-p0", "-i", "patch"], check=True)
                self.assertEqual(self.file.read_bytes(), after)

    def test_a_file_whose_bytes_cannot_be_kept_is_left_alone(self):
        # An older escape for the same characters, which iconv would not write.
        before = turn("ISO-2022-JP", b"\x1b$@$3$s\x1b(B", indentation=b"")
        self.file.write_bytes(before)
        self.assertIn("save the file as UTF-8", self.dialc("fmt", self.file, status=2).stderr)
        self.assertEqual(self.file.read_bytes(), before)

    def hang_up_while_writing(self, *prefix):
        command = [*prefix, "dialc", "check", "--jsonl", "--exit-zero", "-o", "out"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as child:
            # More than a pipe holds, so dialc is reading by the time that this returns.
            child.stdin.write(b" " * (4 << 20))
            child.stdin.flush()
            child.send_signal(signal.SIGHUP)
        return child.returncode, os.listdir()

    def test_an_output_file_does_not_undo_nohup(self):
        self.assertEqual(self.hang_up_while_writing("nohup"), (0, ["out"]))

    def test_a_signal_leaves_no_half_written_file(self):
        self.assertEqual(self.hang_up_while_writing("env", "--default-signal=HUP"), (-signal.SIGHUP, []))


main()
