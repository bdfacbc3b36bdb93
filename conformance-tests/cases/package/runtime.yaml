name: a Python project
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {"python": {"project": "./py/", "lockfile": "py/uv.lock", "version": ">=3.12", "imports": ["os.path"]}}}}
  py/uv.lock: |
    version = 1
expect: []
---
name: a Python project with no lockfile
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {"python": «{"project": "py"}»}}}
expect:
  - error pi.runtime_invalid
directories: [py]
---
name: a Python version that is a number
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {"python": {"project": "py", "lockfile": "py/uv.lock", "version": «3.12»}}}}
  py/uv.lock: |
    version = 1
expect:
  - { is: error pi.runtime_invalid, fix: safe }
---
name: an import that is no module name
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {"python": {"project": "py", "lockfile": "py/uv.lock", "imports": [«"python-docx"»]}}}}
  py/uv.lock: |
    version = 1
expect:
  - error pi.runtime_invalid
---
name: system packages
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {«"system"»: {"packages": []}}}}
expect:
  - error pi.runtime_invalid
---
name: a Python lockfile that is not there
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {"python": {"project": "py", "lockfile": «"py/uv.lock"»}}}}
expect:
  - error pi.runtime_path_invalid
directories: [py]
