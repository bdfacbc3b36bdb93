// Written by "npm run generate" from Pi 0.86.1 and 1.11.0. Do not edit.
// biome-ignore-all format: generated

/** On each line, a maker's names, the words that its models start with, and the providers that serve only those. */
export const MAKERS = `aion-labs|aion|
alibaba qwen|qwen|
amazon amazon-fmr|amazon ergo nova|
anthropic|claude|anthropic
arcee-ai|trinity|
baidu|ernie|
bytedance bytedance-seed|seed|
callstack|apex|
cohere coherelabs|command north|
daily-co|phonellm|
deepseek deepseek-ai|deepseek|deepseek
dots-studio|dots|
elorian elorian-labs|glimpse|
fireworks|ember|
google|deep gemini gemma|google google-ai-ultra google-vertex
humansand|ampersand|
ibm-granite|granite|
inception|mercury|
inclusionai|ling lingsante ring|ant-ling
interfaze|interfaze|
kt|midm|
kwaipilot|kat|
liquid liquidai|lfm|
meituan|longcat|
meta meta-llama meta-models|llama muse|meta
minimax minimaxai|minimax|
mistral mistralai|codestral devstral magistral ministral mistral mixtral nemochonk pixtral voxtral|
mixedbread|toast|
moonshot moonshotai|k kimi|kimi-coding moonshotai moonshotai-cn
motif-technologies|motif|
nex-agi|nex|
nvidia|cosmos nemotron nvidia|
openai|chat gpt o|azure-openai-responses openai openai-codex
paperinstruments|ultramarine|
particle particle-ai|particle|
perceptron|perceptron|
poolside|laguna|
prime-intellect primeintellect|intellect|
prism-ml|ternary|
quiverai|arrow|
radixark|daisyrose|
recursive|flint|
reflection|beam|
rekaai|reka|
relace|relace|
ricursive-ai|ripple|
sakana|fugu namazu sakana|
sao10k||
scaledown|toolcall|
spacexai x-ai xai|grok|xai
stepfun stepfun-ai|step|
subquadratic|subq|
tencent|hy|
thinkingmachines|inkling|
unbiased|pareto|
upstage|solar|
writer|palmyra|
xiaomi xiaomimimo|mimo|xiaomi xiaomi-token-plan-ams xiaomi-token-plan-cn xiaomi-token-plan-sgp
z-ai zai zai-org|glm zai|zai zai-coding-cn`;

/** Each model, and those that Pi lets its provider answer with instead. */
export const SUBSTITUTES = `
anthropic/claude-fable-5 anthropic/claude-opus-4-8 anthropic/claude-opus-5
anthropic/claude-fable-5-2 anthropic/claude-opus-5
`;

/** The models of the catalogue, in lower case and without their providers and makers. */
export const MODEL_NAMES = `aion-2.0 aion-3.0 aion-3.0-mini aion-3.5 aion-3.5-mini amazon-ergo-1.0 ampersand-v0.1 apex arrow-2
arrow-2-telos arrow-2.5 arrow-2.5-telos auto auto-beta auto-code balanced beam beam-1.0 beam-1.0-501b-a23b
beam-contributor big-pickle c4ai-command-a-03-2025 c4ai-command-r-08-2024 c4ai-command-r-plus-08-2024
c4ai-command-r7b-12-2024 chat-latest cheap claude-3-haiku claude-fable-5 claude-fable-5-1 claude-fable-5-2
claude-fable-5-batch claude-fable-5.1 claude-fable-5.1-batch claude-fable-5.2 claude-fable-5.2-batch
claude-fable-5.2-fast claude-fable-latest claude-haiku-4-5 claude-haiku-4-5-20251001
claude-haiku-4-5-20251001-v1 claude-haiku-4.5 claude-haiku-4.5-batch claude-haiku-5-5 claude-haiku-5.5
claude-haiku-5.5-batch claude-haiku-latest claude-mythos-5 claude-mythos-5.1 claude-mythos-5.2 claude-opus-4
claude-opus-4-1-20250805-v1 claude-opus-4-5 claude-opus-4-5-20251101 claude-opus-4-5-20251101-v1
claude-opus-4-6 claude-opus-4-6-v1 claude-opus-4-7 claude-opus-4-8 claude-opus-4.1 claude-opus-4.5
claude-opus-4.5-batch claude-opus-4.6 claude-opus-4.6-batch claude-opus-4.7 claude-opus-4.7-batch
claude-opus-4.8 claude-opus-4.8-batch claude-opus-4.8-fast claude-opus-5 claude-opus-5-5 claude-opus-5-6
claude-opus-5-batch claude-opus-5-fast claude-opus-5.5 claude-opus-5.5-batch claude-opus-5.5-fast
claude-opus-5.6 claude-opus-5.6-batch claude-opus-latest claude-sonnet-4 claude-sonnet-4-20250514-v1
claude-sonnet-4-5 claude-sonnet-4-5-20250929 claude-sonnet-4-5-20250929-v1 claude-sonnet-4-6 claude-sonnet-4.5
claude-sonnet-4.6 claude-sonnet-4.6-batch claude-sonnet-5 claude-sonnet-5-5 claude-sonnet-5-6
claude-sonnet-5-batch claude-sonnet-5.5 claude-sonnet-5.5-batch claude-sonnet-5.6 claude-sonnet-5.6-batch
claude-sonnet-latest codestral codestral-2508 codestral-latest command-a command-a-plus
command-a-plus-05-2026-bf16 command-r-08-2024 command-r-plus-08-2024 command-r7b-12-2024 cosmos-reason2-8b
daisyrose-27b deep-research-max-preview-04-2026 deep-research-preview-04-2026 deepseek-chat
deepseek-chat-v3-0324 deepseek-chat-v3.1 deepseek-flash deepseek-flash-latest deepseek-pro-latest deepseek-r1
deepseek-r1-0528 deepseek-v3 deepseek-v3-0324 deepseek-v3.1 deepseek-v3.1-terminus deepseek-v3.2
deepseek-v3.2-exp deepseek-v3.2-thinking deepseek-v4-1-flash-1017 deepseek-v4-flash deepseek-v4-flash-0731
deepseek-v4-flash-latest deepseek-v4-flash-vision-exp deepseek-v4-pro deepseek-v4-pro-0813 deepseek-v4.1-flash
deepseek-v4.1-flash-1017 deepseek-v4.1-flash-1017-fast deepseek-v4.1-flash-1017-spot
deepseek-v4.1-flash-1017-ultrafast deepseek-v4.1-flash-1214 deepseek-v4.1-flash-1214-fast
deepseek-v4.1-flash-1214-spot deepseek-v4.1-flash-1214-ultrafast deepseek-v4.1-flash-fast
deepseek-v4.1-flash-free deepseek-v4.1-flash-ultra-fast deepseek-v4p1-flash deepseek-v4p1-flash-1017
deepseek-v4p1-flash-1017-flex deepseek-v4p1-flash-1017-flex-spot deepseek-v4p1-flash-1017-spot
deepseek-v4p1-flash-1017-ultrafast deepseek-v4p1-flash-1017-us deepseek-v4p1-flash-1017-us-spot
deepseek-v4p1-flash-1214 deepseek-v4p1-flash-1214-flex deepseek-v4p1-flash-1214-flex-spot
deepseek-v4p1-flash-1214-spot deepseek-v4p1-flash-1214-ultrafast deepseek-v4p1-flash-1214-us
deepseek-v4p1-flash-1214-us-spot deepseek-v4p1-flash-spot deepseek-v4p1-flash-us deepseek-v4p1-flash-us-spot
devstral-2-123b devstral-2512 devstral-latest devstral-medium-2507 devstral-medium-latest devstral-small-2505
devstral-small-2507 dots-3-note-preview ember-1 ember-1-spot ergo ergo-1.0 ernie-5.5-flash-preview
ernie-light-dt-1.0-intl flint flint-latest flint-v1.1 flint-v1.1-free free fugu-max fugu-ultra fugu-ultra-v2
fusion gemini-2.5-computer-use-preview-10-2025 gemini-2.5-flash gemini-2.5-flash-lite
gemini-2.5-flash-lite-batch gemini-2.5-pro gemini-2.5-pro-preview gemini-3-flash gemini-3-flash-batch
gemini-3-flash-preview gemini-3-pro-image gemini-3.1-flash-lite gemini-3.1-flash-lite-batch
gemini-3.1-flash-lite-image gemini-3.1-flash-lite-preview gemini-3.1-flash-live-preview gemini-3.1-pro
gemini-3.1-pro-preview gemini-3.1-pro-preview-batch gemini-3.1-pro-preview-customtools gemini-3.5-flash
gemini-3.5-flash-lite gemini-3.5-flash-lite-batch gemini-3.6-flash gemini-3.6-flash-batch gemini-3.7-flash
gemini-3.8-flash gemini-4-argon gemini-4-carbon gemini-4-hydrogen gemini-4-neon gemini-4-neon-fast
gemini-carbon-latest gemini-flash-latest gemini-flash-lite-latest gemini-helium gemini-helium-latest
gemini-nano-banana-2.1 gemini-nano-banana-3 gemini-neon-latest gemini-pro-latest gemini-robotics-er-2-preview
gemma-3-12b-it gemma-3-27b-it gemma-3-4b-it gemma-4-26b-a4b gemma-4-26b-a4b-it gemma-4-31b gemma-4-31b-it
gemma-4-e2b glimpse glimpse-1.0 glm-4.5 glm-4.5-air glm-4.5v glm-4.6 glm-4.6v glm-4.6v-flash glm-4.7
glm-4.7-flash glm-4.7-flashx glm-5 glm-5-turbo glm-5.1 glm-5.2 glm-5.2-fast glm-5.2-highspeed glm-5.3
glm-5.3-fast glm-5.3-flash glm-5.3-flashx glm-5.3-flashx-legal glm-5.3-highspeed glm-5.3-prime glm-5.4 glm-5p2
glm-5p2-fast glm-5p3 glm-5p3-fast glm-5p3-flash glm-5p3-flash-flex glm-5p3-flash-flex-spot glm-5p3-flash-spot
glm-5p3-flash-ultrafast glm-5p3-flash-us glm-5p3-flash-us-spot glm-5p3-flex glm-5p3-flex-spot glm-5p3-spot
glm-5p3-us glm-5p3-us-spot glm-5v-turbo glm-fast-latest glm-flash-latest glm-latest glyph-cluster
gpt-3.5-turbo gpt-3.5-turbo-0613 gpt-3.5-turbo-16k gpt-4 gpt-4-turbo gpt-4.1 gpt-4.1-batch gpt-4.1-fast
gpt-4.1-mini gpt-4.1-mini-batch gpt-4.1-mini-fast gpt-4.1-nano gpt-4.1-nano-fast gpt-4o gpt-4o-2024-05-13
gpt-4o-2024-08-06 gpt-4o-2024-11-20 gpt-4o-batch gpt-4o-fast gpt-4o-mini gpt-4o-mini-2024-07-18
gpt-4o-mini-batch gpt-4o-mini-fast gpt-5 gpt-5-chat-latest gpt-5-codex gpt-5-fast gpt-5-mini gpt-5-mini-fast
gpt-5-nano gpt-5-pro gpt-5.1 gpt-5.1-codex gpt-5.1-codex-max gpt-5.1-codex-mini gpt-5.1-thinking
gpt-5.1-thinking-fast gpt-5.2 gpt-5.2-batch gpt-5.2-chat gpt-5.2-chat-latest gpt-5.2-codex gpt-5.2-fast
gpt-5.2-pro gpt-5.3-chat-latest gpt-5.3-codex gpt-5.3-codex-fast gpt-5.3-codex-spark gpt-5.4 gpt-5.4-batch
gpt-5.4-fast gpt-5.4-mini gpt-5.4-mini-batch gpt-5.4-mini-fast gpt-5.4-nano gpt-5.4-nano-batch gpt-5.4-pro
gpt-5.5 gpt-5.5-batch gpt-5.5-fast gpt-5.5-pro gpt-5.5-pro-batch gpt-5.6-cyber gpt-5.6-luna gpt-5.6-luna-batch
gpt-5.6-luna-fast gpt-5.6-luna-pro gpt-5.6-sol gpt-5.6-sol-batch gpt-5.6-sol-fast gpt-5.6-sol-pro
gpt-5.6-terra gpt-5.6-terra-batch gpt-5.6-terra-fast gpt-5.6-terra-pro gpt-6-astra gpt-6-astra-batch
gpt-6-astra-fast gpt-6-astra-healthcare gpt-6-astra-pro gpt-6-cyber gpt-6-luna gpt-6-luna-batch
gpt-6-luna-fast gpt-6-luna-healthcare gpt-6-luna-pro gpt-6-sol gpt-6-sol-batch gpt-6-sol-fast gpt-6-sol-pro
gpt-6.1-sol gpt-6.1-sol-batch gpt-6.1-sol-fast gpt-6.1-sol-healthcare gpt-6.1-sol-pro gpt-6.1-terra
gpt-6.1-terra-fast gpt-6.1-terra-healthcare gpt-6.1-terra-pro gpt-6.2-astra gpt-6.2-astra-fast
gpt-6.2-astra-healthcare gpt-6.2-astra-pro gpt-6.2-sol gpt-6.2-sol-fast gpt-6.2-sol-healthcare gpt-6.2-sol-pro
gpt-6.3-astra gpt-6.3-astra-fast gpt-6.3-astra-healthcare gpt-astra-latest gpt-audio gpt-audio-mini
gpt-chat-latest gpt-daybreak-blue-latest gpt-daybreak-red-latest gpt-luna-latest gpt-mini-latest gpt-oss-120b
gpt-oss-120b-1 gpt-oss-20b gpt-oss-20b-1 gpt-oss-safeguard-120b gpt-oss-safeguard-20b gpt-realtime-2.1
gpt-sol-latest gpt-terra-latest granite-4.0-h-micro granite-4.2-8b grok-4.1-fast-non-reasoning
grok-4.1-fast-reasoning grok-4.20 grok-4.20-multi-agent grok-4.20-multi-agent-batch grok-4.20-multi-agent-beta
grok-4.20-non-reasoning grok-4.20-non-reasoning-batch grok-4.20-non-reasoning-beta grok-4.20-reasoning
grok-4.20-reasoning-batch grok-4.20-reasoning-beta grok-4.3 grok-4.3-batch grok-4.5 grok-4.6 grok-4.7
grok-build-0.1 grok-latest grok-voice-3.0 hy3 hy3-preview hy4 hy4-flash hy4-flash-free hy4-flash-spot
hy4-preview iceman-contributor-free iceman-free inkling inkling-2-mini inkling-2-mini-spot inkling-2-small
inkling-small intellect-4 interfaze-beta jev-router k3 k3-256k k3.1-pro k3.1-pro-highspeed kat-coder-pro-v2
kat-coder-pro-v2.5 kimi-fast-latest kimi-for-coding kimi-for-coding-highspeed kimi-k2 kimi-k2-0905
kimi-k2-instruct kimi-k2-instruct-0905 kimi-k2-thinking kimi-k2.5 kimi-k2.6 kimi-k2.7-code
kimi-k2.7-code-highspeed kimi-k2p6 kimi-k2p7-code kimi-k3 kimi-k3-fast kimi-k3-spot kimi-k3-us kimi-k3-us-spot
kimi-k3.1 kimi-k3.1-pro kimi-k3.1-pro-fast kimi-k3.1-pro-highspeed kimi-k3p1-pro kimi-k3p1-pro-spot
kimi-k3p1-pro-ultrafast kimi-k3p1-pro-us kimi-k3p1-pro-us-spot kimi-latest kimi-pro-latest l3.1-euryale-70b
labs-devstral-small-2512 laguna-s-2.1 laguna-s-2.1-free laguna-xs-2.1 lfm-2.5-2.6b lfm-2.5-24b-a2b lfm-3-1.7b
lfm2.5-24b-a2b lfm3-1.7b ling-2.6-1t ling-2.6-flash ling-3.0-flash ling-3.0-flash-fin ling-3.0-flash-fin-free
ling-3.0-flash-sante ling-3.0-flash-sante-free ling-3.0-flash-vl ling-3.0-flash-vl-free ling-3.0-tiny
ling-3.1-flash ling-3.1-flash-1019 ling-3.2-air ling-3.2-flash lingsante-3.1-air-vl llama-3.1-70b
llama-3.1-70b-instruct llama-3.1-8b llama-3.1-8b-instant llama-3.1-8b-instruct llama-3.1-nemotron-70b-instruct
llama-3.1-nemotron-ultra-253b-v1 llama-3.2-11b-vision-instruct llama-3.2-90b-vision-instruct llama-3.3-70b
llama-3.3-70b-instruct llama-3.3-70b-instruct-fp8-fast llama-3.3-70b-instruct-turbo llama-3.3-70b-versatile
llama-4-maverick llama-4-maverick-17b-128e-instruct llama-4-scout llama-4-scout-17b-16e-instruct
llama3-1-70b-instruct-v1 llama3-1-8b-instruct-v1 llama3-3-70b-instruct-v1 llama4-maverick-17b-instruct-v1
llama4-scout-17b-instruct-v1 longcat-2.0 longcat-2.5 magistral-medium-latest magistral-small
magistral-small-2509 mai-code-1-flash-picker mai-code-1.1-flash mai-code-2 mai-code-2-flash mercury-2
mercury-2.5 mercury-3 mercury-coder-small midm-k-3.0-pro mimo-v2-flash mimo-v2.5 mimo-v2.5-free mimo-v2.5-pro
mimo-v2.5-pro-ultraspeed mimo-v2.6-flash mimo-v2.6-flash-free mimo-v2.6-flash-mopd mimo-v2.6-flash-rl
mimo-v2.6-pro mimo-v2.6-pro-rl mimo-v2.6-pro-ultraspeed minimax-latest minimax-m1 minimax-m2 minimax-m2.1
minimax-m2.1-lightning minimax-m2.5 minimax-m2.5-highspeed minimax-m2.7 minimax-m2.7-highspeed minimax-m2p7
minimax-m3 minimax-m3.1-flash minimax-m3p1-flash minimax-m3p1-flash-spot minimax-m4 minimax-m4-highspeed
ministral-14b ministral-14b-2512 ministral-14b-latest ministral-3-14b-instruct ministral-3-3b-instruct
ministral-3-8b-instruct ministral-3b ministral-3b-2512 ministral-3b-latest ministral-8b ministral-8b-2512
ministral-8b-latest mistral-5-flash mistral-5-nano mistral-7b-instruct-v0.3 mistral-large mistral-large-2407
mistral-large-2411 mistral-large-2512 mistral-large-3 mistral-large-3-675b-instruct mistral-large-4
mistral-large-4-0 mistral-large-4-1t-a52b mistral-large-latest mistral-medium-2505 mistral-medium-2508
mistral-medium-2604 mistral-medium-3 mistral-medium-3-5 mistral-medium-3.1 mistral-medium-3.5
mistral-medium-latest mistral-nemo mistral-saba mistral-small mistral-small-2506 mistral-small-2603
mistral-small-3.1-24b-instruct mistral-small-3.2-24b-instruct mistral-small-latest mixtral-8x22b-instruct
motif-3 muse-ember muse-ember-1.0 muse-ember-1.1 muse-ember-1.1-free muse-glimmer-1.5 muse-glimmer-1.5-30b
muse-glimmer-30b muse-spark-1.1 muse-spark-1.2 muse-spark-1.2-contributor muse-spark-1.2-contributor-free
muse-spark-1.3 muse-spark-1.3-contributor muse-spark-1.3-contributor-free muse-spark-open
muse-spark-open-816b-a42b muse-spark-open-spot muse-wonder muse-wonder-1.0 namazu
nemochonk-flash-422b-a24b-preview nemochonk-nano-95b-a7b-preview nemotron-120b-a12b nemotron-3-120b-a12b
nemotron-3-nano-30b-a3b nemotron-3-nano-omni-30b-a3b-reasoning nemotron-3-super-120b-a12b
nemotron-3-ultra-550b-a55b nemotron-3-ultra-free nemotron-3-ultra-nvfp4 nemotron-3-ultra-nvfp4-spot
nemotron-3.5-bolt-e4b nemotron-3.5-lightning nemotron-3.5-lightning-30b-a3b nemotron-3.5-lightning-free
nemotron-3.5-super-vl nemotron-3.5-super-vl-120b-a12b nemotron-3.5-super-vl-free
nemotron-lightning-3p5-30b-a3b nemotron-lightning-3p5-30b-a3b-spot nemotron-nano-12b-v2
nemotron-nano-12b-v2-vl nemotron-nano-3-30b nemotron-nano-9b-v2 nemotron-super-3-120b nex-ic nex-n2.5-mini
nex-n2.5-pro north-mini-code nova-2-lite nova-2-lite-v1 nova-lite nova-lite-v1 nova-micro nova-micro-v1
nova-premier-v1 nova-pro nova-pro-v1 nvidia-nemotron-3-nano-30b-a3b-bf16 nvidia-nemotron-3-super-120b-a12b-fp8
nvidia-nemotron-3-ultra-550b-a55b nvidia-nemotron-3-ultra-550b-a55b-bf16
nvidia-nemotron-3.5-lightning-30b-a3b-bf16 nvidia-nemotron-3.5-super-vl nvidia-nemotron-3.5-super-vl-120b-a12b
nvidia-nemotron-3.5-super-vl-120b-a12b-bf16 o1 o1-pro o3 o3-fast o3-mini o3-mini-high o3-pro o4-mini
o4-mini-fast o4-mini-high open-mistral-7b open-mistral-nemo open-mixtral-8x22b open-mixtral-8x7b palmyra-x4-v1
palmyra-x5-v1 pareto pareto-code particle-1 perceptron-mk1.5 phonellm-mini-alpha-2 pixtral-12b
pixtral-large-2502-v1 pixtral-large-latest precise qwen-2.5-72b-instruct qwen-2.5-7b-instruct qwen-3-14b
qwen-3-235b qwen-3-30b qwen-3-32b qwen-3.6-max-preview qwen-3.8-27b qwen-max-latest qwen-plus
qwen-plus-2025-07-28 qwen2.5-72b-instruct qwen2.5-7b-instruct-turbo qwen2.5-coder-32b-instruct qwen3-14b
qwen3-235b-a22b qwen3-235b-a22b-2507 qwen3-235b-a22b-2507-v1 qwen3-235b-a22b-instruct-2507
qwen3-235b-a22b-thinking qwen3-235b-a22b-thinking-2507 qwen3-30b-a3b qwen3-30b-a3b-fp8
qwen3-30b-a3b-instruct-2507 qwen3-30b-a3b-thinking-2507 qwen3-32b qwen3-32b-v1 qwen3-8b qwen3-coder
qwen3-coder-30b-a3b qwen3-coder-30b-a3b-instruct qwen3-coder-30b-a3b-v1 qwen3-coder-480b-a35b-instruct
qwen3-coder-480b-a35b-v1 qwen3-coder-flash qwen3-coder-next qwen3-coder-plus qwen3-max qwen3-max-preview
qwen3-max-thinking qwen3-next-80b-a3b qwen3-next-80b-a3b-instruct qwen3-next-80b-a3b-thinking
qwen3-vl-235b-a22b qwen3-vl-235b-a22b-instruct qwen3-vl-235b-a22b-thinking qwen3-vl-30b-a3b-instruct
qwen3-vl-30b-a3b-thinking qwen3-vl-32b-instruct qwen3-vl-8b-instruct qwen3-vl-8b-thinking qwen3-vl-instruct
qwen3-vl-thinking qwen3.5-122b-a10b qwen3.5-27b qwen3.5-35b-a3b qwen3.5-397b-a17b qwen3.5-9b qwen3.5-flash
qwen3.5-flash-02-23 qwen3.5-plus qwen3.5-plus-02-15 qwen3.5-plus-20260420 qwen3.6-27b qwen3.6-35b-a3b
qwen3.6-flash qwen3.6-max-preview qwen3.6-plus qwen3.7-flash qwen3.7-max qwen3.7-plus qwen3.8-2.4t-a95b
qwen3.8-27b qwen3.8-flash qwen3.8-max qwen3.8-max-0902 qwen3.8-max-prime qwen3.8-omni-flash qwen3p7-plus
qwen3p8-2p4t-a95b qwen3p8-max qwen4-35b-a3b qwen4-max qwen4-max-spot reka-edge reka-edge-2603 relace-search
ring-2.6-1t ripple-65b-preview sakana-namazu seed-1.6 seed-1.6-flash seed-1.8 seed-2-1-turbo seed-2.0-code
seed-2.0-lite seed-2.0-mini seed-2.1-turbo solar-mini-4-5 solar-pro-3 solar-pro-4-contributor solar-pro4
step-3.5-flash step-3.7-flash step-5 step-5-preview subq-savant-1.4 subq-savant-1.4-free subq-savant-1.5
ternary-bonsai-2-27b ternary-bonsai-2-9b toast-1 toolcall toolcall-fast trinity-large-thinking
ultramarine-1-flash ultramarine-1-flash-us v3-v1 v3.2 voxtral-mini-3b-2507 voxtral-small-24b-2507
voxtral-small-2507 voxtral-small-latest zai-glm-5-2 zai-glm-5-3 zai-glm-5-3-flash zai-glm-5-4`;
