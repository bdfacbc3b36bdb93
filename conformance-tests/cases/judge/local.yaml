name: plain http to this machine
files:
  judges/name.yaml: |
    name: name
    instructions: Was it right?
    llm: {model: gpt-5, local: {base_url: "http://localhost:11434/v1", api_key_env: _key2}}
  judges/four.yaml: |
    name: four
    instructions: Was it right?
    llm: {model: gpt-5, local: {base_url: "http://127.0.0.1/v1", api_key_env: _key2}}
  judges/six.yaml: |
    name: six
    instructions: Was it right?
    llm: {model: gpt-5, local: {base_url: "http://[::1]:8080", api_key_env: _key2}}
expect: []
---
name: plain http to another machine
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"http://llm.example/v1"», api_key_env: KEY}
expect:
  - error judge.llm.local.base_url_invalid
---
name: plain http to another loopback address
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"http://127.0.0.2/v1"», api_key_env: KEY}
expect:
  - error judge.llm.local.base_url_invalid
---
name: another scheme
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"ftp://llm.example"», api_key_env: KEY}
expect:
  - error judge.llm.local.base_url_invalid
---
name: no scheme
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"llm.example/v1"», api_key_env: KEY}
expect:
  - error judge.llm.local.base_url_invalid
---
name: no host
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"https://"», api_key_env: KEY}
expect:
  - error judge.llm.local.base_url_invalid
---
name: a user in the URL
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"https://me@llm.example"», api_key_env: KEY}
expect:
  - error judge.llm.local.base_url_invalid
---
name: a query
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"https://llm.example/v1?"», api_key_env: KEY}
expect:
  - error judge.llm.local.base_url_invalid
---
name: a fragment
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"https://llm.example/v1#top"», api_key_env: KEY}
expect:
  - error judge.llm.local.base_url_invalid
---
name: no base URL
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: «{api_key_env: KEY}»
expect:
  - error judge.llm.local.base_url_invalid
---
name: no variable for the key
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: «{base_url: "https://llm.example"}»
expect:
  - error judge.llm.local.api_key_env_invalid
---
name: a variable that starts with a digit
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: "https://llm.example", api_key_env: «2KEY»}
expect:
  - error judge.llm.local.api_key_env_invalid
