// Written by "npm run generate" from Pi 0.86.1 and 1.11.0. Do not edit.
// biome-ignore-all format: generated

import { HostNames } from "./releases";

export const SETTINGS_OUTLINE = `{"":{"$schema":"string","lastChangelogVersion":"string","radiusIntroShown":"boolean",
"extensionChangelogVersions":{"*":"string"},"defaultProvider":"string","defaultModel":"string",
"defaultThinkingLevel":"# ModelThinkingLevel","modelThinkingLevels":{"*":"# ModelThinkingLevel"},
"transport":"= auto sse websocket websocket-cached","sessionShareDestination":"= auto gist radius",
"steeringMode":"= all one-at-a-time","followUpMode":"= all one-at-a-time","theme":"string",
"compaction":{"enabled":"boolean","reserveTokens":"integer 0 9007199254740991",
"keepRecentTokens":"integer 0 9007199254740991",
"modelOverrides":{"*":{"reserveTokens":"integer 0 9007199254740991",
"keepRecentTokens":"integer 0 9007199254740991"}}},"branchSummary":{"reserveTokens":"number",
"skipPrompt":"boolean"},"retry":{"enabled":"boolean","maxRetries":"number","baseDelayMs":"number",
"maxAgentDelayMs":"number","provider":{"timeoutMs":"number","maxRetries":"number","maxRetryDelayMs":"number"},
"maxDelayMs":"number"},"hideThinkingBlock":"boolean","externalEditor":"string","shellPath":"string",
"quietStartup":["or","boolean","= header"],"defaultProjectTrust":"= ask always never",
"shellCommandPrefix":"string","npmCommand":["list","string"],"selfUpdateCommand":["list","string"],
"collapseChangelog":"boolean","enableAnalytics":"boolean","trackingId":"string","packages":["list",["or",
"string",{"source!":"string","autoload":"boolean","extensions":["list","string"],"skills":["list","string"],
"prompts":["list","string"],"themes":["list","string"]}]],"extensions":["list","string"],"deviceId":"string",
"skills":["or",["list","string"],{"enableSkillCommands":"boolean","customDirectories":["list","string"]}],
"prompts":["list","string"],"themes":["list","string"],"enableSkillCommands":"boolean",
"terminal":{"showImages":"boolean","imageWidthCells":"number","clearOnShrink":"boolean",
"showTerminalProgress":"boolean","hyperlinks":["or","boolean","= auto"],"images":["or","boolean",
"= kitty iterm2 auto"],"trueColor":["or","boolean","= auto"]},"images":{"autoResize":"boolean",
"blockImages":"boolean"},"enabledModels":["list","string"],"defaultTools":["list","string"],
"doubleEscapeAction":"= fork tree none","treeFilterMode":"= default no-tools user-only labeled-only all",
"thinkingBudgets":{"minimal":"number","low":"number","medium":"number","high":"number"},
"editorPaddingX":"number","outputPad":"integer 0 1","autocompleteMaxVisible":"number",
"showHardwareCursor":"boolean","markdown":{"codeBlockIndent":"string","mermaid":"= off final streaming",
"showLinkUrls":"boolean"},"warnings":{"anthropicExtraUsage":"boolean"},"notices":{"cacheMisses":"boolean",
"cacheWarming":"boolean","compactionCosts":"boolean","reasoningDrops":"boolean"},
"codemode":{"mode":"= on only","inlineBudget":"number 0"},"sessionDir":"string","httpProxy":"string",
"httpIdleTimeoutMs":["or","number 0","= disabled"],"cacheWarming":"= off streaming idle",
"websocketConnectTimeoutMs":["or","number 0","= disabled"],"tuiMode":"= regular fullscreen",
"fullscreenExitOutput":"= transcript resume-hint","fullscreenScrollbar":"= auto always hidden",
"fullscreenCopyOnSelect":"boolean","fullscreenWheelScrollLines":["or","number","= auto"],
"queueMode":"= all one-at-a-time","websockets":"boolean","showCacheMissNotices":"boolean"},
"ModelThinkingLevel":"= off minimal low medium high xhigh max"}`;

/** The settings that only the older release has. */
export const FORMER_SETTINGS = new HostNames(`enableInstallTelemetry`);

/** Those that count only in an agent directory. */
export const GLOBAL_SETTINGS = new HostNames(`cacheWarming defaultProjectTrust deviceId httpProxy selfUpdateCommand`);

export const MCP_OUTLINE = `{"":{"$schema":"string","mcpServers":{"*":["or",{"type":"= stdio","command!":"string","args":["list","string"],
"env":{"*":"string"},"cwd":"string","description":"string","enabled":"boolean","timeout":"above 0",
"protocol":"= auto 2026-07-28","exposure":"# McpExposure",
"toolExposure":{"*":"# McpExposure"}},{"type":"= http streamable-http","url!":"string",
"headers":{"*":"string"},"oauth":"# McpOAuth","auth":{"provider!":"filled"},"description":"string",
"enabled":"boolean","timeout":"above 0","protocol":"= auto 2026-07-28","exposure":"# McpExposure",
"toolExposure":{"*":"# McpExposure"}},{"enabled":"boolean","exposure":"# McpExposure",
"toolExposure":{"*":"# McpExposure"}}]},"autoEnableCodemode":"boolean"},
"McpExposure":"= codemode deferred direct hidden codemode-deferred","McpOAuth":{"clientId":"string",
"clientSecret":"string","callbackPort":"integer 1 65535","callbackUrl":"string","scope":"string",
"clientName":"string","clientRegistration":"= auto dcr cimd","authServerMetadataUrl":"string"}}`;

export const MODELS_OUTLINE = `{"":{"$schema":"string","providers!":{"*":{"name":"filled","baseUrl":"filled","apiKey":"filled","api":"filled",
"oauth":"= radius","headers":{"*":"string"},"compat":"# ProviderCompat","authHeader":"boolean",
"models":["list",["or",{"type":"= chat","id!":"filled","name":"filled","api":"filled","baseUrl":"filled",
"input":["list","= text image"],"inputLimits":"# ModelInputLimits","cost":"# ModelCost",
"headers":{"*":"string"},"reasoning":"boolean","thinkingLevelMap":"# ThinkingLevelMap",
"promptCache":"# ModelPromptCache","contextWindow":"above 0","maxTokens":"above 0",
"samplingParams":{"*":"any"},"samplingParamsByThinkingLevel":{"off":{"*":"any"},"minimal":{"*":"any"},
"low":{"*":"any"},"medium":{"*":"any"},"high":{"*":"any"},"xhigh":{"*":"any"},"max":{"*":"any"}},
"compat":"# ProviderCompat"},{"type!":"= image","id!":"filled","name":"filled","api":"filled",
"baseUrl":"filled","input":["list","= text image"],"inputLimits":"# ModelInputLimits","cost":"# ModelCost",
"headers":{"*":"string"},"output":["list","= text image"]},{"type!":"= classifier","id!":"filled",
"name":"filled","api":"filled","baseUrl":"filled","input":["list","= text image"],
"inputLimits":"# ModelInputLimits","cost":"# ModelCost","headers":{"*":"string"},"contextWindow!":"above 0",
"compat":{"imageInput":"= assets images state-image-urls","sendImageOptInHeader":"boolean"}}]],
"modelOverrides":{"*":{"name":"filled","reasoning":"boolean","thinkingLevelMap":"# ThinkingLevelMap",
"input":["list","= text image"],"inputLimits":"# ModelInputLimits","cost":{"input":"number","output":"number",
"cacheRead":"number","cacheWrite":"number","imageOutput":"number",
"tiers":["list",{"inputTokensAbove!":"number","input!":"number","output!":"number","cacheRead!":"number",
"cacheWrite!":"number"}]},"promptCache":"# ModelPromptCache","contextWindow":"above 0","maxTokens":"above 0",
"samplingParams":{"*":"any"},"samplingParamsByThinkingLevel":{"off":{"*":"any"},"minimal":{"*":"any"},
"low":{"*":"any"},"medium":{"*":"any"},"high":{"*":"any"},"xhigh":{"*":"any"},"max":{"*":"any"}},
"headers":{"*":"string"},"compat":"# ProviderCompat"}},"imageModelOverrides":{"*":{"name":"filled",
"input":["list","= text image"],"inputLimits":"# ModelInputLimits","cost":{"input":"number","output":"number",
"cacheRead":"number","cacheWrite":"number","imageOutput":"number",
"tiers":["list",{"inputTokensAbove!":"number","input!":"number","output!":"number","cacheRead!":"number",
"cacheWrite!":"number"}]},"headers":{"*":"string"},"output":["list","= text image"]}},
"classifierModelOverrides":{"*":{"name":"filled","input":["list","= text image"],
"inputLimits":"# ModelInputLimits","cost":{"input":"number","output":"number","cacheRead":"number",
"cacheWrite":"number","imageOutput":"number","tiers":["list",{"inputTokensAbove!":"number","input!":"number",
"output!":"number","cacheRead!":"number","cacheWrite!":"number"}]},"headers":{"*":"string"},
"contextWindow":"above 0","compat":{"imageInput":"= assets images state-image-urls",
"sendImageOptInHeader":"boolean"}}}}}},"ModelCost":{"input!":"number","output!":"number","cacheRead!":"number",
"cacheWrite!":"number","imageOutput":"number","tiers":["list",{"inputTokensAbove!":"number","input!":"number",
"output!":"number","cacheRead!":"number","cacheWrite!":"number"}]},
"ModelInputLimits":{"maxRequestBytes":"integer 1","images":{"resize":{"maxWidth":"integer 1",
"maxHeight":"integer 1","maxBytes":"integer 1","jpegQuality":"integer 1 100"},"maxPerMessage":"integer 1",
"maxPerRequest":"integer 1"}},"ModelPromptCache":{"short":"above 0","long":"above 0"},
"ProviderCompat":{"supportsStore":"boolean","supportsDeveloperRole":"boolean",
"supportsReasoningEffort":"boolean","supportsUsageInStreaming":"boolean","supportsFinishReason":"boolean",
"maxTokensField":"= max_completion_tokens max_tokens","requiresToolResultName":"boolean",
"requiresAssistantAfterToolResult":"boolean","requiresNonNullAssistantContent":"boolean",
"requiresToolsWithToolHistory":"boolean","requiresThinkingAsText":"boolean",
"requiresReasoningContentOnAssistantMessages":"boolean",
"thinkingFormat":"= openai openrouter deepseek ant-ling together baseten zai qwen chat-template qwen-chat-template string-thinking",
"chatTemplateKwargs":{"*":["or","string","number","boolean",
"null",{"$var!":"= thinking.enabled thinking.effort thinking.budget","omitWhenOff":"boolean"}]},
"chatTemplateArgs":{"*":["or","string","number","boolean",
"null",{"$var!":"= thinking.enabled thinking.effort thinking.budget","omitWhenOff":"boolean"}]},
"openRouterRouting":{"allow_fallbacks":"boolean","require_parameters":"boolean",
"data_collection":"= deny allow","zdr":"boolean","enforce_distillable_text":"boolean","order":["list",
"string"],"only":["list","string"],"ignore":["list","string"],"quantizations":["list","string"],"sort":["or",
"string",{"by":"string","partition":["or","string","null"]}],"max_price":{"prompt":["or","number","string"],
"completion":["or","number","string"],"image":["or","number","string"],"audio":["or","number","string"],
"request":["or","number","string"]},"preferred_min_throughput":["or","number",{"p50":"number","p75":"number",
"p90":"number","p99":"number"}],"preferred_max_latency":["or","number",{"p50":"number","p75":"number",
"p90":"number","p99":"number"}]},"vercelGatewayRouting":{"only":["list","string"],"order":["list","string"]},
"zaiToolStream":"boolean",
"thinkingTokenBudgetField":"= thinking_token_budget thinking_budget thinking_budget_tokens",
"supportsThinkingTokenBudget":"boolean","supportsOpenAIGrammarTools":"boolean",
"supportsMidConvoSystemMessages":"boolean","supportsMidConvoToolAdditions":"boolean",
"supportsStrictMode":"boolean","cacheControlFormat":"= anthropic","sendSessionAffinityHeaders":"boolean",
"sessionAffinityFormat":"= openai openai-nosession openrouter","promptCacheKeyMode":"= auto enabled disabled",
"supportsLongCacheRetention":"boolean","vllmPriority":"number","supportsAdditionalTools":"boolean",
"supportsToolSearch":"boolean","supportsExplicitPromptCacheMode":"boolean","supportsMidConvoEffort":"boolean",
"supportsMaxOutputTokens":"boolean","supportsEagerToolInputStreaming":"boolean",
"supportsCacheControlOnTools":"boolean","supportsTemperature":"boolean","forceAdaptiveThinking":"boolean",
"allowEmptySignature":"boolean","supportsStrictTools":"boolean","supportsMidConvoToolChanges":"boolean",
"supportsMessageThreads":"boolean","allowedFallbackModels":["list 3",{"provider!":"filled","model!":"filled",
"cost!":"# ModelCost"}],"supportsReasoningReplay":"boolean","thinkingConfig":"= level budget",
"requiresToolCallId":"boolean","imageInput":"= assets images state-image-urls",
"sendImageOptInHeader":"boolean"},"ThinkingLevelMap":{"off":["or","string","null"],"minimal":["or","string",
"null"],"low":["or","string","null"],"medium":["or","string","null"],"high":["or","string","null"],
"xhigh":["or","string","null"],"max":["or","string","null"]}}`;

/** What keybindings.json can bind. */
export const KEY_ACTIONS = new HostNames(`app.clear app.clipboard.pasteImage app.editor.external app.exit app.interrupt app.message.copy
app.message.dequeue app.message.followUp app.model.cycleBackward app.model.cycleForward app.model.select
app.models.clearAll app.models.enableAll app.models.reorderDown app.models.reorderUp app.models.save
app.models.toggleProvider app.session.delete app.session.deleteNoninvasive app.session.fork app.session.new
app.session.rename app.session.resume app.session.toggleNamedFilter app.session.togglePath
app.session.toggleSort app.session.tree app.suspend app.thinking.cycle app.thinking.save app.thinking.toggle
app.tools.expand app.tree.editLabel app.tree.filter.all app.tree.filter.cycleBackward
app.tree.filter.cycleForward app.tree.filter.default app.tree.filter.labeledOnly app.tree.filter.noTools
app.tree.filter.userOnly app.tree.foldOrUp app.tree.toggleLabelTimestamp app.tree.unfoldOrDown
tui.altScreen.bottom tui.altScreen.halfPageDown tui.altScreen.halfPageUp tui.altScreen.lineDown
tui.altScreen.lineUp tui.altScreen.nextPrompt tui.altScreen.pageDown tui.altScreen.pageUp
tui.altScreen.previousPrompt tui.altScreen.search tui.altScreen.searchClose tui.altScreen.searchNext
tui.altScreen.searchPrevious tui.altScreen.top tui.editor.cursorDown tui.editor.cursorLeft
tui.editor.cursorLineEnd tui.editor.cursorLineStart tui.editor.cursorRight tui.editor.cursorUp
tui.editor.cursorWordLeft tui.editor.cursorWordRight tui.editor.deleteCharBackward
tui.editor.deleteCharForward tui.editor.deleteToLineEnd tui.editor.deleteToLineStart
tui.editor.deleteWordBackward tui.editor.deleteWordForward tui.editor.historyNext tui.editor.historyPrevious
tui.editor.jumpBackward tui.editor.jumpForward tui.editor.pageDown tui.editor.pageUp tui.editor.undo
tui.editor.yank tui.editor.yankPop tui.input.copy tui.input.newLine tui.input.submit tui.input.tab
tui.select.cancel tui.select.confirm tui.select.down tui.select.pageDown tui.select.pageUp tui.select.up`);

/** The earlier names of actions, which Pi still reads. */
export const FORMER_KEY_ACTIONS = new HostNames(`clear copy cursorDown cursorLeft cursorLineEnd cursorLineStart cursorRight cursorUp cursorWordLeft
cursorWordRight cycleModelBackward cycleModelForward cycleThinkingLevel deleteCharBackward deleteCharForward
deleteSession deleteSessionNoninvasive deleteToLineEnd deleteToLineStart deleteWordBackward deleteWordForward
dequeue exit expandTools externalEditor followUp fork interrupt jumpBackward jumpForward newLine newSession
pageDown pageUp pasteImage renameSession resume selectCancel selectConfirm selectDown selectModel
selectPageDown selectPageUp selectUp submit suspend tab toggleSessionNamedFilter toggleSessionPath
toggleSessionSort toggleThinking tree treeEditLabel treeFoldOrUp treeToggleLabelTimestamp treeUnfoldOrDown
undo yank yankPop`);

/** The keys whose name is longer than one character. */
export const KEY_NAMES = new HostNames(`backspace clear delete down end enter esc escape f1 f10 f11 f12 f2 f3 f4 f5 f6 f7 f8 f9 home insert left
pageDown pageUp return right space tab up`);
