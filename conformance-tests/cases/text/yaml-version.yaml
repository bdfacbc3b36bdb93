name: under YAML 1.1 a word may be a boolean or a date
files:
  agents/agent.yaml: |
    «%YAML 1.1»
    ---
    name: agent
    description: «no»
    ai:
      model: openai/gpt-5
      thinking_level: "off"
expect:
  - warning yaml.read_differently
  - error agent.description_invalid
