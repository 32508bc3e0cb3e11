"""The GoogleTest and RapidCheck tests: each case of every *Test.cpp is a test of its own."""

import os

import lit.formats

config = globals()["config"]
lit_config = globals()["lit_config"]
lit_config.load_config(config, os.path.join(os.path.dirname(__file__), "..", "lit.cfg.py"))

config.name = "unit"
config.test_format = lit.formats.GoogleTest(".", "dialc-tests")
config.test_source_root = config.test_exec_root = os.path.join(lit_config.params["build"], "bin")
