name: a session with every key
append:
  agents/agent.yaml: |
    session:
      steering_mode: all
      follow_up_mode: one-at-a-time
      tool_execution: sequential
      retry:
        enabled: true
        max_retries: 0
        base_delay_ms: 9007199254740991
        max_agent_delay_ms: 0
        provider: {timeout_ms: 1, max_retries: 0, max_retry_delay_ms: 0}
      compaction:
        enabled: false
        reserve_tokens: 0
        keep_recent_tokens: 2.0
        instructions: Keep the decisions.
        model_overrides: {openai/gpt-5: {reserve_tokens: 100}}
      images: {auto_resize: true, block_images: false}
      cache: {retention: long, warming: off}
expect: []
---
name: cache retention in both places
append:
  agents/agent.yaml: |2
      options: {cache_retention: long}
    session: {cache: {«retention»: short}}
expect:
  - error agent.session.cache.retention_conflict
---
name: an override for a model with no provider
append:
  agents/agent.yaml: |
    session: {compaction: {model_overrides: {«gpt-5»: {reserve_tokens: 1}}}}
expect:
  - error agent.session.compaction.model_overrides_invalid
---
name: a session that is not a mapping
append:
  agents/agent.yaml: |
    session: «true»
expect:
  - error agent.session_invalid
---
name: an unknown key in a session
append:
  agents/agent.yaml: |
    session: {«retries»: 3}
expect:
  - error agent.session_key_unknown
---
name: retry settings that are not a mapping
append:
  agents/agent.yaml: |
    session:
      retry: «true»
expect:
  - error agent.session.retry_invalid
---
name: an unknown key in retry settings
append:
  agents/agent.yaml: |
    session:
      retry: {«attempts»: 3}
expect:
  - error agent.session.retry_key_unknown
---
name: provider retry settings that are not a mapping
append:
  agents/agent.yaml: |
    session:
      retry:
        provider: «true»
expect:
  - error agent.session.retry.provider_invalid
---
name: an unknown key in provider retry settings
append:
  agents/agent.yaml: |
    session:
      retry:
        provider: {«attempts»: 3}
expect:
  - error agent.session.retry.provider_key_unknown
---
name: compaction settings that are not a mapping
append:
  agents/agent.yaml: |
    session:
      compaction: «true»
expect:
  - error agent.session.compaction_invalid
---
name: an unknown key in compaction settings
append:
  agents/agent.yaml: |
    session:
      compaction: {«threshold»: 3}
expect:
  - error agent.session.compaction_key_unknown
---
name: image settings that are not a mapping
append:
  agents/agent.yaml: |
    session:
      images: «true»
expect:
  - error agent.session.images_invalid
---
name: an unknown key in image settings
append:
  agents/agent.yaml: |
    session:
      images: {«quality»: 3}
expect:
  - error agent.session.images_key_unknown
---
name: cache settings that are not a mapping
append:
  agents/agent.yaml: |
    session:
      cache: «true»
expect:
  - error agent.session.cache_invalid
---
name: an unknown key in cache settings
append:
  agents/agent.yaml: |
    session:
      cache: {«ttl»: 3}
expect:
  - error agent.session.cache_key_unknown
---
name: an unknown steering mode
append:
  agents/agent.yaml: |
    session:
      steering_mode: «each»
expect:
  - error agent.session.steering_mode_invalid
---
name: a follow-up mode with underscores
append:
  agents/agent.yaml: |
    session:
      follow_up_mode: «one_at_a_time»
expect:
  - error agent.session.follow_up_mode_invalid
---
name: an unknown way to run tools
append:
  agents/agent.yaml: |
    session:
      tool_execution: «serial»
expect:
  - error agent.session.tool_execution_invalid
---
name: yes in place of true
append:
  agents/agent.yaml: |
    session:
      retry:
        enabled: «yes»
expect:
  - { is: error agent.session.retry.enabled_invalid, fix: safe }
---
name: a negative count of retries
append:
  agents/agent.yaml: |
    session:
      retry:
        max_retries: «-1»
expect:
  - error agent.session.retry.max_retries_invalid
---
name: a delay beyond the exact integers
append:
  agents/agent.yaml: |
    session:
      retry:
        base_delay_ms: «9007199254740992»
expect:
  - error agent.session.retry.base_delay_ms_invalid
---
name: a number with an underscore
append:
  agents/agent.yaml: |
    session:
      retry:
        max_agent_delay_ms: «1_000»
expect:
  - { is: error agent.session.retry.max_agent_delay_ms_invalid, fix: safe }
---
name: a provider time-out of zero
append:
  agents/agent.yaml: |
    session:
      retry:
        provider:
          timeout_ms: «0»
expect:
  - error agent.session.retry.provider.timeout_ms_invalid
---
name: a quoted count
append:
  agents/agent.yaml: |
    session:
      retry:
        provider:
          max_retries: «"3"»
expect:
  - { is: error agent.session.retry.provider.max_retries_invalid, fix: safe }
---
name: a delay with a unit
append:
  agents/agent.yaml: |
    session:
      retry:
        provider:
          max_retry_delay_ms: «5s»
expect:
  - error agent.session.retry.provider.max_retry_delay_ms_invalid
---
name: true in mixed case
append:
  agents/agent.yaml: |
    session:
      compaction:
        enabled: «tRUE»
expect:
  - { is: error agent.session.compaction.enabled_invalid, fix: safe }
---
name: a binary number
append:
  agents/agent.yaml: |
    session:
      compaction:
        reserve_tokens: «0b1»
expect:
  - error agent.session.compaction.reserve_tokens_invalid
---
name: a budget that is not a number
append:
  agents/agent.yaml: |
    session:
      compaction:
        keep_recent_tokens: «.nan»
expect:
  - error agent.session.compaction.keep_recent_tokens_invalid
---
name: blank compaction instructions
append:
  agents/agent.yaml: |
    session:
      compaction:
        instructions: «""»
expect:
  - error agent.session.compaction.instructions_invalid
---
name: an empty override
append:
  agents/agent.yaml: |
    session:
      compaction:
        model_overrides: {openai/gpt-5: «{}»}
expect:
  - error agent.session.compaction.model_overrides_invalid
---
name: on in place of true
append:
  agents/agent.yaml: |
    session:
      images:
        auto_resize: «on»
expect:
  - { is: error agent.session.images.auto_resize_invalid, fix: safe }
---
name: "1 in place of true"
append:
  agents/agent.yaml: |
    session:
      images:
        block_images: «1»
expect:
  - error agent.session.images.block_images_invalid
---
name: an unknown retention
append:
  agents/agent.yaml: |
    session:
      cache:
        retention: «forever»
expect:
  - error agent.session.cache.retention_invalid
---
name: warming as a boolean
append:
  agents/agent.yaml: |
    session:
      cache:
        warming: «true»
expect:
  - error agent.session.cache.warming_invalid
