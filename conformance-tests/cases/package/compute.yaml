name: quantities at their bounds
files:
  .introspection/demo.yaml: |
    runtime:
      resources:
        requests: {cpu: 1m, memory: 1, storage: 1Gi}
        limits: {cpu: 0.001, memory: 1.5G}
    other: keys are the platform's
expect: []
---
name: a deployment manifest that is not YAML
files:
  .introspection/demo.yaml: |
    name: a
    «name»: b
expect:
  - error resources.yaml_malformed
---
name: resources that are not a mapping
files:
  .introspection/demo.yaml: |
    runtime:
      resources: «large»
expect:
  - error resources.invalid
---
name: a limit on storage
files:
  .introspection/demo.yaml: |
    runtime:
      resources: {limits: {«storage»: 2Gi}}
expect:
  - error resources.unknown_key
---
name: resources that ask for nothing
files:
  .introspection/demo.yaml: |
    runtime:
      resources: «{}»
expect:
  - error resources.empty
---
name: no CPU at all
files:
  .introspection/demo.yaml: |
    runtime:
      resources: {requests: {cpu: «0»}}
expect:
  - error resources.cpu_invalid
---
name: a fraction of a millicore
files:
  .introspection/demo.yaml: |
    runtime:
      resources: {requests: {cpu: «0.5m»}}
expect:
  - error resources.cpu_invalid
---
name: memory in an unknown unit
files:
  .introspection/demo.yaml: |
    runtime:
      resources: {requests: {memory: «2GB»}}
expect:
  - error resources.memory_invalid
---
name: storage just under 1Gi
files:
  .introspection/demo.yaml: |
    runtime:
      resources: {requests: {storage: «1G»}}
expect:
  - error resources.storage_invalid
---
name: a request above its limit
files:
  .introspection/demo.yaml: |
    runtime:
      resources: {requests: {memory: «1Gi»}, limits: {memory: 1G}}
expect:
  - error resources.request_exceeds_limit
