# RUN: %unittest
import re

from harness import ROOT, Case, main


class Layers(Case):
    def test_a_folder_includes_only_those_before_it_and_only_one_sees_xerces(self):
        order = re.search(r"foreach\(folder (.*)\)", (ROOT / "lib" / "CMakeLists.txt").read_text())[1].split()
        sources = [path for path in (ROOT / "lib").rglob("*") if path.suffix in (".h", ".cpp")]
        self.assertGreater(len(sources), 50)
        for path in sources:
            folder = path.relative_to(ROOT / "lib").parts[0]
            later = set(order[order.index(folder):][1:]) | ({"xercesc"} if folder != "Schema" else set())
            self.assertEqual(later & set(re.findall(r'#include ["<](\w+)/', path.read_text())), set(), path)


main()
