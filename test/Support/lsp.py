"""A client of `dialc lsp`. As a program, for the goldens: lsp.py FEATURE FILE [ARGUMENT]...

It asks for the feature at each mark in the file, and prints the answers. With `-` in front of its name, the file's
text is read from standard input.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

MARK = "‸"
CAPABILITIES = {
    "textDocument": {
        "completion": {"completionItem": {"snippetSupport": True}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "publishDiagnostics": {"relatedInformation": True},
    }
}
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def position_of(text, index, encoding="utf-16"):
    lines = re.split(r"\r\n|\r|\n", text[:index])
    codec, width = CODECS[encoding]
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // width}


def index_of(text, position, encoding="utf-16"):
    start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
    codec, width = CODECS[encoding]
    head = text[start:].encode(codec, "surrogatepass")[: position["character"] * width]
    return start + len(head.decode(codec, "surrogatepass"))


def text_in(text, span, encoding="utf-16"):
    return text[index_of(text, span["start"], encoding):index_of(text, span["end"], encoding)]


def edited(text, edits, encoding="utf-16"):
    spans = [[index_of(text, edit["range"][end], encoding) for end in ("start", "end")] for edit in edits]
    for (start, end), edit in reversed(list(zip(spans, edits))):
        text = text[:start] + edit["newText"] + text[end:]
    return text


def framed(message):
    content = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n" % len(content) + content


class Client:
    def __init__(self, *flags):
        self.process = subprocess.Popen(
            ["timeout", "300", "dialc", "lsp", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.count = 0

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self):
        length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", self.process.stdout.readline())[1])
        assert self.process.stdout.readline() == b"\r\n"
        return json.loads(self.process.stdout.read(length))

    def notify(self, method, **params):
        self.write(framed({"method": method, "params": params}))

    def request(self, method, **params):
        """Returns the whole response, and passes over the notifications before it."""
        self.count += 1
        self.write(framed({"id": self.count, "method": method, "params": params}))
        while (message := self.receive()).get("id") != self.count:
            pass
        return message

    def initialize(self, capabilities=CAPABILITIES):
        result = self.request("initialize", processId=None, rootUri=None, capabilities=capabilities)["result"]
        self.notify("initialized")
        return result["capabilities"]

    def published(self):
        while (message := self.receive()).get("method") != "textDocument/publishDiagnostics":
            pass
        return message["params"]

    def open(self, uri, text, language="dial"):
        self.notify("textDocument/didOpen", textDocument=dict(uri=uri, languageId=language, version=1, text=text))
        return self.published()["diagnostics"]

    def ask(self, feature, uri, **params):
        return self.request(f"textDocument/{feature}", textDocument={"uri": uri}, **params)

    def close(self):
        self.process.communicate()
        return self.process.returncode


class Printer:
    def __init__(self, client, name, text):
        self.client, self.text, self.uri = client, text, Path(name).resolve().as_uri()
        self.published = client.open(self.uri, text)

    def ask(self, feature, **params):
        response = self.client.ask(feature, self.uri, **params)
        if "error" in response:
            print(f"  error {response['error']['code']}: {response['error']['message']}")
        return response.get("result")

    def show(self, span):
        first, *rest = text_in(self.text, span).splitlines() or [""]
        return f"{span['start']['line'] + 1}:{span['start']['character'] + 1} «{first}{'…' * bool(rest)}»"

    def show_changed_lines(self, edits):
        old = self.text.splitlines()
        for line in edited(self.text, edits).splitlines():
            if line not in old:
                print(f"    + {line}")

    def diagnostics(self, _):
        for each in self.published:
            level = ["error", "warning", "information", "hint"][each["severity"] - 1]
            print(self.show(each["range"]), level, each.get("code", "faded" if each.get("tags") == [1] else "-"))
            print("  " + each["message"].replace("\n", "\n  "))
            for note in each.get("relatedInformation", []):
                print(f"  note {self.show(note['location']['range'])}: {note['message']}")

    def complete(self, position, *flags):
        """With `--long`, each item has a line, with the text as it would be."""
        items = sorted(self.ask("completion", position=position)["items"], key=lambda item: item["sortText"])
        if not flags:
            print("  " + (" ".join(item["label"] for item in items) or "nothing"))
        for item in items if flags else []:
            print(f"  {item['label']}", *(f"({item[key]})" for key in ("detail", "documentation") if key in item))
            self.show_changed_lines([item["textEdit"]])

    def hover(self, position):
        found = self.ask("hover", position=position)
        print("  " + (f"{self.show(found['range'])}\n{found['contents']['value']}" if found else "nothing")
              .replace("\n", "\n  "))

    def references(self, position):
        for feature, params in (("definition", {}), ("references", {"context": {"includeDeclaration": False}})):
            found = self.ask(feature, position=position, **params)
            print(f"  {feature}:", *(self.show(each["range"]) for each in found))

    def rename(self, position, *names):
        if self.ask("prepareRename", position=position):
            for name in names:
                if result := self.ask("rename", position=position, newName=name):
                    print(f"  to {name}")
                    self.show_changed_lines(result["changes"][self.uri])

    def actions(self, position, *only):
        context = {"diagnostics": [], **({"only": only} if only else {})}
        for action in self.ask("codeAction", range={"start": position, "end": position}, context=context):
            print(f"  {action['kind']}{' (preferred)' * action.get('isPreferred', False)}: {action['title']}")
            self.show_changed_lines(action["edit"]["changes"][self.uri])

    def format(self, _):
        print(edited(self.text, self.ask("formatting", options={"tabSize": 2, "insertSpaces": True})), end="")

    def outline(self, _, symbols=None, margin=""):
        for symbol in self.ask("documentSymbol") if symbols is None else symbols:
            print(f"{margin}{symbol['name']} ({symbol['detail']}) {self.show(symbol['selectionRange'])}")
            self.outline(None, symbol["children"], margin + "  ")


def main(feature, name, *arguments):
    pieces = (sys.stdin.buffer.read() if name.startswith("-") else Path(name).read_bytes()).decode().split(MARK)
    client = Client()
    client.initialize()
    printer = Printer(client, name.lstrip("-"), "".join(pieces))
    for count in range(1, len(pieces)):
        before = "".join(pieces[:count])
        position = position_of(printer.text, len(before))
        after = printer.text[len(before):].split("\n")[0]
        print(f"{position['line'] + 1}: {before.rpartition(chr(10))[2][-24:].lstrip()}{MARK}{after[:12]}")
        getattr(printer, feature)(position, *arguments)
    if len(pieces) == 1:
        getattr(printer, feature)(None, *arguments)
    client.request("shutdown")
    client.notify("exit")
    return client.close()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
