"""A host that has the component and none of our code. Answers each line of standard input with the export `check`."""

import json
import sys

from wasmtime import Engine, Store
from wasmtime.component import Component, Linker

engine = Engine()
store = Store(engine)
instance = Linker(engine).instantiate(store, Component.from_file(engine, sys.argv[1]))
check = instance.get_func(store, "check")

for line in sys.stdin.buffer:
    question = json.loads(line)
    result = check(store, json.dumps(question["snapshot"]), json.dumps(question["options"]))
    refusal = json.dumps({"refused": result.payload}, ensure_ascii=False, separators=(",", ":"))
    sys.stdout.buffer.write(f"{result.payload if result.tag == 'ok' else refusal}\n".encode())
