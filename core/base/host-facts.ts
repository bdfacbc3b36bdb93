// Written by "npm run generate" from Pi 0.86.1 and 1.11.0, and @introspection-ai/recipes@0.27.2. Do not edit.
// biome-ignore-all format: generated

import { HostNames } from "./releases";

/** In the order of `Releases`. */
export const RELEASE_NAMES: string[] = ["0.86","1.11"];

/** The tools that are built in. */
export const PI_TOOLS: string[] = ["read","bash","powershell","edit","write","grep","find","ls"];

/** What the extension API has. */
export const API_MEMBERS = new HostNames(`appendEntry appendUsage> events exec getActiveTools getAllTools getCommands getFlag getMcpServers>
getPendingNamespaces> getSessionName getSettings> getThinkingLevel on registerCommand registerEntryRenderer
registerFlag registerMarkdownTransformer registerMcpServer> registerMessageRenderer registerPendingNamespace>
registerProvider registerShortcut registerTool registerToolRenderer> registerVirtualModel> sendMessage
sendUserMessage setActiveTools setLabel setModel setSessionName setThinkingLevel unregisterMcpServer>
unregisterProvider unregisterVirtualModel>`);

/** Its methods that throw while an extension loads. */
export const API_ACTIONS = new HostNames(`appendEntry appendUsage> getActiveTools getAllTools getCommands getSessionName getSettings> getThinkingLevel
sendMessage sendUserMessage setActiveTools setLabel setModel setSessionName setThinkingLevel`);

/** The events that an extension can handle. */
export const PI_EVENTS = new HostNames(`after_provider_response agent_before_settle> agent_end agent_settled agent_start before_agent_start
before_provider_headers before_provider_request cache_warming_decision context context_with_system> input
mcp_servers_change> message_end message_start message_update model_select project_trust provider_stream_event>
resources_discover session_before_compact session_before_fork session_before_switch session_before_tree
session_compact session_compact_failed session_info_changed session_shutdown session_start session_tree
thinking_level_select tool_call tool_execution_end tool_execution_start tool_execution_update tool_result
turn_end turn_start ui_prompt_end ui_prompt_start user_bash`);

/** The default keys that an extension cannot take. */
export const RESERVED_SHORTCUTS = new HostNames(`alt+enter ctrl+c ctrl+d ctrl+g ctrl+k ctrl+l ctrl+o ctrl+p ctrl+t ctrl+x ctrl+z enter escape shift+ctrl+p
shift+tab`);

/** Those that it takes away from Pi. */
export const BOUND_SHORTCUTS = new HostNames(`alt+b alt+backspace alt+d alt+delete alt+down alt+f alt+left alt+right alt+up alt+y backspace ctrl+- ctrl+]
ctrl+a ctrl+alt+] ctrl+b ctrl+backspace ctrl+down ctrl+e ctrl+end ctrl+f ctrl+home ctrl+j ctrl+left ctrl+n
ctrl+pagedown ctrl+pageup ctrl+r ctrl+right ctrl+s ctrl+shift+down ctrl+shift+f ctrl+shift+g ctrl+shift+up
ctrl+u ctrl+up ctrl+v ctrl+w ctrl+y delete down end home left pagedown pageup right shift+backspace>
shift+ctrl+o shift+delete> shift+enter shift+l shift+t tab up`);

/** The protocols that a chat model can have as its `api`. */
export const MODEL_APIS = new HostNames(`anthropic-messages azure-openai-responses bedrock-converse-stream google-generative-ai google-interactions>
google-vertex mistral-conversations openai-codex-responses openai-completions openai-responses pi-messages`);

/** The providers in Pi's catalogue of models. */
export const PI_PROVIDERS = new HostNames(`amazon-bedrock ant-ling anthropic azure> azure-openai-responses< baseten cerebras cloudflare-ai-gateway
cloudflare-workers-ai deepseek fireworks github-copilot google google-ai-ultra> google-vertex groq huggingface
kimi-coding meta minimax minimax-cn mistral moonshotai moonshotai-cn nvidia openai openai-codex opencode
opencode-go openrouter qwen-token-plan qwen-token-plan-cn qwen-token-plan-individual
qwen-token-plan-individual-cn> radius together typesafe> vercel-ai-gateway xai xiaomi xiaomi-token-plan-ams
xiaomi-token-plan-cn xiaomi-token-plan-sgp zai zai-coding-cn`);

/** The slash commands that are built in. */
export const PI_COMMANDS = new HostNames(`arminsayshi bug changelog clone compact copy debug dementedelves export fork hotkeys import login logout model
name new quit radius> reload resume scoped-models session settings share thinking tree trust`);

/** The keys that a theme's "colors" must have. */
export const THEME_COLOURS = new HostNames(`accent bashMode border borderAccent borderMuted customMessageBg customMessageLabel customMessageText dim error
mdCode mdCodeBlock mdCodeBlockBorder mdHeading mdHr mdLink mdLinkUrl mdListBullet mdQuote mdQuoteBorder muted
selectedBg success syntaxComment syntaxFunction syntaxKeyword syntaxNumber syntaxOperator syntaxPunctuation
syntaxString syntaxType syntaxVariable text thinkingHigh thinkingLow thinkingMedium thinkingMinimal
thinkingOff thinkingText thinkingXhigh toolDiffAdded toolDiffContext toolDiffRemoved toolErrorBg toolOutput
toolPendingBg toolSuccessBg toolTitle userMessageBg userMessageText warning`);

/** Those that it may have. */
export const OPTIONAL_THEME_COLOURS = new HostNames(`scrollbarThumb scrollbarTrack searchMatchBg searchMatchText thinkingMax`);

/** Each provider, and the variables of which any one is a credential for it. Read with `credentialsOf`. */
export const CREDENTIALS = `
amazon-bedrock AWS_PROFILE AWS_BEARER_TOKEN_BEDROCK AWS_CONTAINER_CREDENTIALS_RELATIVE_URI AWS_CONTAINER_CREDENTIALS_FULL_URI AWS_WEB_IDENTITY_TOKEN_FILE
ant-ling ANT_LING_API_KEY
anthropic ANTHROPIC_OAUTH_TOKEN ANTHROPIC_API_KEY
azure AZURE_OPENAI_API_KEY
azure-openai-responses AZURE_OPENAI_API_KEY
baseten BASETEN_API_KEY
cerebras CEREBRAS_API_KEY
cloudflare-ai-gateway CLOUDFLARE_API_KEY
cloudflare-workers-ai CLOUDFLARE_API_KEY
deepseek DEEPSEEK_API_KEY
fireworks FIREWORKS_API_KEY
github-copilot COPILOT_GITHUB_TOKEN
google GEMINI_API_KEY
google-ai-ultra
google-vertex GOOGLE_CLOUD_API_KEY
groq GROQ_API_KEY
huggingface HF_TOKEN
kimi-coding KIMI_API_KEY
meta META_API_KEY
minimax MINIMAX_API_KEY
minimax-cn MINIMAX_CN_API_KEY
mistral MISTRAL_API_KEY
moonshotai MOONSHOT_API_KEY
moonshotai-cn MOONSHOT_API_KEY
nvidia NVIDIA_API_KEY
openai OPENAI_API_KEY
openai-codex
opencode OPENCODE_API_KEY
opencode-go OPENCODE_API_KEY
openrouter OPENROUTER_API_KEY
qwen-token-plan QWEN_TOKEN_PLAN_TEAM_API_KEY QWEN_TOKEN_PLAN_API_KEY
qwen-token-plan-cn QWEN_TOKEN_PLAN_TEAM_CN_API_KEY QWEN_TOKEN_PLAN_CN_API_KEY
qwen-token-plan-individual QWEN_TOKEN_PLAN_INDIVIDUAL_API_KEY QWEN_TOKEN_PLAN_API_KEY
qwen-token-plan-individual-cn QWEN_TOKEN_PLAN_INDIVIDUAL_CN_API_KEY QWEN_TOKEN_PLAN_CN_API_KEY
radius RADIUS_API_KEY
together TOGETHER_API_KEY
typesafe TYPESAFE_API_KEY
vercel-ai-gateway AI_GATEWAY_API_KEY
xai XAI_API_KEY
xiaomi XIAOMI_API_KEY
xiaomi-token-plan-ams XIAOMI_TOKEN_PLAN_AMS_API_KEY
xiaomi-token-plan-cn XIAOMI_TOKEN_PLAN_CN_API_KEY
xiaomi-token-plan-sgp XIAOMI_TOKEN_PLAN_SGP_API_KEY
zai ZAI_API_KEY
zai-coding-cn ZAI_CODING_CN_API_KEY
`;

/** The only specifiers that Pi itself resolves for an extension. */
export const PI_MODULES = new HostNames(`@earendil-works/pi-agent-core @earendil-works/pi-ai @earendil-works/pi-ai/compat @earendil-works/pi-ai/models>
@earendil-works/pi-ai/oauth @earendil-works/pi-ai/providers/all @earendil-works/pi-coding-agent
@earendil-works/pi-tui @mariozechner/pi-agent-core @mariozechner/pi-ai @mariozechner/pi-ai/compat
@mariozechner/pi-ai/models> @mariozechner/pi-ai/oauth @mariozechner/pi-ai/providers/all
@mariozechner/pi-coding-agent @mariozechner/pi-tui @sinclair/typebox @sinclair/typebox/compile
@sinclair/typebox/value typebox typebox/compile typebox/value`);

const NAMES_1 = new HostNames(`AddImmutable AddImmutableDeferred AddOptional AddOptionalDeferred AddReadonly AddReadonlyDeferred Any Array
ArrayOptions BigInt BigIntPattern Boolean Broaden Call CallConstruct CanComposite Capitalize CapitalizeAction
CapitalizeDeferred CapitalizeInstantiate Codec CollapseToObject Compare CompareResultDisjoint
CompareResultEqual CompareResultLeftInside CompareResultRightInside Composite Conditional ConditionalAction
ConditionalDeferred ConditionalInstantiate Constructor ConstructorOptions ConstructorParameters
ConstructorParametersAction ConstructorParametersDeferred ConstructorParametersInstantiate ConvertToIntegerKey
Cyclic CyclicCandidates CyclicCheck CyclicDependencies CyclicExtends CyclicOptions CyclicTarget Decode
DecodeBuilder Deferred Dependent DependentOptions Distribute Encode EncodeBuilder Enum Evaluate EvaluateAction
EvaluateDeferred EvaluateDependent EvaluateEnum EvaluateInstantiate EvaluateIntersect EvaluateTemplateLiteral
EvaluateType EvaluateUnion EvaluateUnionFast Exclude ExcludeAction ExcludeDeferred ExcludeInstantiate Extends
ExtendsResult Extract ExtractAction ExtractDeferred ExtractInstantiate Flatten Function FunctionOptions
Generic Identifier Immutable Index IndexAction IndexDeferred IndexInstantiate Infer InstanceType
InstanceTypeAction InstanceTypeDeferred InstanceTypeInstantiate Instantiate InstantiateCyclic Integer
IntegerKey IntegerPattern Interface InterfaceAction InterfaceDeferred InterfaceInstantiate Intersect
IntersectOptions InvalidLiteralValue IsAny IsArray IsBigInt IsBoolean IsCall IsCodec IsConstructor IsCyclic
IsDeferred IsDependent IsEnum IsEnumValue IsFunction IsGeneric IsIdentifier IsImmutable IsInfer IsInteger
IsInterfaceDeferred IsIntersect IsKind IsLiteral IsLiteralBigInt IsLiteralBoolean IsLiteralNumber
IsLiteralString IsLiteralValue IsNever IsNull IsNumber IsObject IsOptional IsParameter IsReadonly IsRecord
IsRef IsRefine IsRefinement IsRest IsSchema IsString IsSymbol IsTemplateLiteral IsTemplateLiteralDeferred
IsTemplateLiteralFinite IsTemplateLiteralPattern IsThis IsTuple IsTypeScriptEnumLike IsUndefined IsUnion
IsUnknown IsUnsafe IsVoid KeyOf KeyOfAction KeyOfDeferred KeyOfInstantiate KeysToIndexer Literal
LiteralTypeName Lowercase LowercaseAction LowercaseDeferred LowercaseInstantiate Mapped MappedAction
MappedDeferred MappedInstantiate Module ModuleDeferred ModuleInstantiate Narrow Never NeverPattern NonNullable
NonNullableAction NonNullableDeferred NonNullableInstantiate Null Number NumberKey NumberPattern Object
ObjectOptions Omit OmitAction OmitDeferred OmitInstantiate Optional Parameter Parameters ParametersAction
ParametersDeferred ParametersInstantiate ParsePatternIntoTypes ParseTemplateIntoTypes Partial PartialAction
PartialDeferred PartialInstantiate Pick PickAction PickDeferred PickInstantiate Priority PropertyKeys
PropertyValues Readonly ReadonlyObject ReadonlyObjectAction ReadonlyObjectDeferred ReadonlyObjectInstantiate
ReadonlyType Record RecordAction RecordDeferred RecordFromPattern RecordInstantiate RecordKey RecordOptions
RecordPattern RecordPatternToType RecordValue Ref RefInstantiate Refine RefineAdd RemoveImmutable
RemoveImmutableDeferred RemoveOptional RemoveOptionalDeferred RemoveReadonly RemoveReadonlyDeferred Required
RequiredAction RequiredArray RequiredDeferred RequiredInstantiate Rest ReturnType ReturnTypeAction
ReturnTypeDeferred ReturnTypeInstantiate Script String StringKey StringPattern Symbol TemplateLiteral
TemplateLiteralCreate TemplateLiteralDecode TemplateLiteralDecodeUnsafe TemplateLiteralDeferred
TemplateLiteralEncode TemplateLiteralFromString TemplateLiteralFromTypes This Tuple TupleOptions Type
TypeScriptEnumToEnumValues Uncapitalize UncapitalizeAction UncapitalizeDeferred UncapitalizeInstantiate
Undefined Union UnionOptions Unknown Unsafe Uppercase UppercaseAction UppercaseDeferred UppercaseInstantiate
Void With WithAction WithDeferred WithInstantiate _Array_ _Function_ _Object_ default`);
const NAMES_2 = new HostNames(`Code Compile Validator default`);
const NAMES_3 = new HostNames(`Assert AssertError Check Clean Clone Convert Create CreateError Decode DecodeError DecodeUnsafe Default Delete
Diff Edit Encode EncodeError EncodeUnsafe Equal Errors HasCodec Hash Insert IsOptionalUndefined Parse
ParseError Parser Patch Pipeline Pointer Repair UnionPrioritySort UnionScoreSelect Update Value default`);
const NAMES_4 = new HostNames(`AGENT_TELEMETRY_SCHEMAS< AI_TELEMETRY_SCHEMA< Agent AgentHarness< BACKGROUND_CONTEXT< BRANCH_SUMMARY_PREFIX<
BRANCH_SUMMARY_SUFFIX< BranchSummaryError< COMPACTION_SUMMARY_PREFIX< COMPACTION_SUMMARY_SUFFIX< Closed<
CompactionError< DEFAULT_AGENT_IDENTITY> DEFAULT_COMPACTION_SETTINGS< DEFAULT_MAX_BYTES< DEFAULT_MAX_LINES<
ExecutionError< FileError< GREP_MAX_LINE_LENGTH< HARNESS_TELEMETRY_SCHEMA< HarnessClosed< HarnessFault<
InMemoryTelemetryContext< InvalidLane< InvalidMessage< InvalidNavigation< JSONL_STORAGE_VERSION<
JsonlSessionRepo< LaneBusy< MemorySessionRepo< NOOP_TELEMETRY_CONTEXT< NoActiveOperation< NoActiveRun<
NothingToCompact< NothingToResume< OperationMismatch< Result< SessionBranchExistsError<
SessionInvalidBranchError< SessionInvariantError< SessionPendingAssistantMessageError<
SessionUnknownTargetError< SliceNotImplemented< StorageBackedSession< TODO_CONTEXT< TaggedError< UnknownSkill<
UnknownTarget< UnknownTemplate< agentLoop agentLoopContinue appendList< applyShellOutputUpdate<
awaitWithContext< bashExecutionToText< branchTip< branchTipInventoryPrefix< calculateContextTokens<
collectEntriesForBranchSummary< commitWrite< compact< convertToLlm< createBashTool<
createBranchSummaryMessage< createCompactionSummaryMessage< createContextKey< createCustomMessage<
createEditTool< createForkSnapshot< createReadTool< createTypedSpanStarter< createWriteTool<
defineTelemetrySchema< deleteList< deleteValue< entryLabel< err< estimateContextTokens< estimateTokens<
executeShellWithCapture< findCutPoint< findTurnStartIndex< formatPromptTemplateInvocation< formatSize<
formatSkillInvocation< formatSkillsForSystemPrompt< generateBranchSummary< generateSummary<
generateSummaryWithUsage< getLastAssistantUsage< getOrThrow< getOrUndefined< getTelemetryContext< insertEntry<
insertUsage< laneConfig< laneState< list< loadPromptTemplates< loadSkills< loadSourcedPromptTemplates<
loadSourcedSkills< matchError< ok< operationMeta< operationPreparation< operationPreparationPrefix<
operationResult< operationScopeOf< operationState< operationToolArgs< operationToolArgsPrefix<
operationToolMemo< operationToolMemoPrefix< parseCommandArgs< pendingAssistantFrames< pendingEntry<
pendingToolOutput< pendingToolOutputPrefix< prepareBranchEntries< prepareCompaction< prepareStorageCommit<
projectForkCurrentStateWrite< reduceLaneSnapshot< resolveListReadOptions< runAgentLoop runAgentLoopContinue
runToolCall> sanitizeBinaryOutput< serializeConversation< sessionName< setDefaultStreamFn setValue<
shouldCompact< startAiSpan< startHarnessSpan< streamProxy substituteArgs< toError< truncateHead< truncateLine<
truncateTail< utf8ByteLength< uuidv7< validateCommittedWrites< value< withAbortSignal< withCancel<
withContextValue< withTelemetryContext< withoutAbortSignal<`);
const NAMES_5 = new HostNames(`Box CURSOR_MARKER CancellableLoader CombinedAutocompleteProvider Container Editor HStack Image Input Key
KeybindingsManager Loader Markdown Marked MouseRegion ProcessTerminal ScrollView SelectList SettingsList
Spacer StdinBuffer TUI_KEYBINDINGS Text TruncatedText TuiAltScreen TuiMainScreen VStack allocateImageId
backgroundAnsi> calculateImageRows colorToHex> colorToOkhsl> colorToOklch> colorToRgb> compositeTuiLine
decodeKittyPrintable decodePrintableKey> deleteAllKittyImages deleteKittyImage detectCapabilities encodeITerm2
encodeKitty foregroundAnsi> formatProgramResume> formatProgramResumeClear> formatProgramStatus> fuzzyFilter
fuzzyMatch getCapabilities getCellDimensions getGifDimensions getImageDimensions getJpegDimensions
getKeybindings getNativeClipboard getOsc8LinkAtColumn getPngDimensions getSelectPageIndex>
getTerminalColorMode> getWebpDimensions hyperlink imageFallback indexedColor> isAppleTerminalSession>
isFocusable isKeyRelease isKeyRepeat isKittyProtocolActive isViewportTUI matchesKey mixColors> okhslColor>
oklabToOkhslLightness> oklchColor> parseColor> parseKey parseOsc11BackgroundColor<
parseTerminalColorSchemeReport renderFakeCursor> renderImage renderLatex replaceControlCharacters>
resetCapabilitiesCache rgbColor> setCapabilities setCapabilityOverrides setCellDimensions setImageTranscoder>
setKeybindings setKittyProtocolActive sliceByColumn stripTerminalSequences styleText> styleTextWithAnsi>
takeProgramResumeToken> truncateToWidth visibleWidth wrapTextWithAnsi`);
const NAMES_6 = new HostNames(`AI_TELEMETRY_SCHEMA> ANTHROPIC_API_KEY_ENV ANTHROPIC_AUTH_TOKEN_ENV ANTHROPIC_FEDERATION_RULE_ID_ENV>
ANTHROPIC_IDENTITY_TOKEN_FILE_ENV> ANTHROPIC_OAUTH_TOKEN_ENV ANTHROPIC_ORGANIZATION_ID_ENV>
ANTHROPIC_SERVICE_ACCOUNT_ID_ENV> ANTHROPIC_WORKSPACE_ID_ENV> AssistantMessageEventStream
AssistantMessageFrameEncoder< CACHE_WARMING_IDLE_CONTINUATION_PROBABILITY> CACHE_WARMING_MAX_AGE_MS>
CACHE_WARMING_MAX_IDLE_AGE_MS> CACHE_WARMING_MINIMUM_EXPECTED_SAVINGS> DEFAULT_MAX_AGENT_RETRY_DELAY_MS
EventStream InMemoryCredentialStore InMemoryModelsStore ModelsError PI_AI_VERSION> PI_ATTRIBUTION>
StreamingJsonParser> StringEnum ToolCallArgumentsStream> Type anthropicMessagesApi
appendAssistantMessageDiagnostic azureOpenAIResponsesApi bedrockConverseStreamApi calculateCost
clampThinkingLevel cleanupSessionResources collapseSystemMessages complete completeSimple contentText
createAssistantMessageDiagnostic createAssistantMessageEventStream createFauxCore createImagesModels<
createImagesProvider< createInitialSystemMessage createModels createProvider declarationsEqual
defaultProviderAuthContext envApiKeyAuth evaluateCacheWarming> extractDiagnosticError fauxAssistantMessage
fauxProvider fauxText fauxThinking fauxToolCall findEnvKeys formatThrownValue formatUserAgent>
generateChatImagesOpenRouter> generateImages generateImagesOpenRouter getApiProvider getApiProviders
getAttributionHeaders> getCacheWarmingDelayMs> getCacheWarmingRequestOptions> getClassifierApiProvider>
getClientVersion> getCurrentSystemMessage getCurrentSystemPrompt getCurrentTools getDeclaredTools getEnvApiKey
getIdentityHeaders> getImageModel getImageModels getImageProviders getImagesApiProvider
getInitialSystemMessage getModel getModelType> getModels getOpenCodeSessionHeaders> getOverflowPatterns
getPromptCacheTtlMs> getProviders getSupportedThinkingLevels getSystemMessageText getToolStateChanges
googleGenerativeAIApi googleInteractionsApi> googleVertexApi hasApi hasNonAdditiveToolChanges
hasToolRedefinitions isCacheWarmingReplayable> isContextOverflow isModelType> isRecoverableLength
isRetryableAssistantError lazyApi lazyOAuth lazyStream mergeClientIdentity> mergeHeaders>
mistralConversationsApi modelsAreEqual normalizeContext openAICodexResponsesApi openAICompletionsApi
openAIResponsesApi parseJsonWithRepair parseStreamingJson parseToolCallArguments> piMessagesApi
reduceAssistantMessageFrames< registerApiProvider registerBuiltInApiProviders
registerBuiltInClassifierApiProviders> registerBuiltInImagesApiProviders registerClassifierApiProvider>
registerFauxProvider registerImagesApiProvider registerSessionResourceCleanup renderSystemMessageUpdate
repairJson resetApiProviders resolveTranscript resolveTranscriptTools retryAssistantCall retryDelayMs
setBedrockProviderLoader> setBedrockProviderModule stream streamAnthropic streamAzureOpenAIResponses
streamGoogle streamGoogleVertex streamMistral streamOpenAICodexResponses streamOpenAICompletions
streamOpenAIResponses streamSimple streamSimpleAnthropic streamSimpleAzureOpenAIResponses streamSimpleGoogle
streamSimpleGoogleVertex streamSimpleMistral streamSimpleOpenAICodexResponses streamSimpleOpenAICompletions
streamSimpleOpenAIResponses toToolDeclaration unregisterApiProviders uuidv7 validateToolArguments
validateToolCall withClientIdentity> withoutInitialSystemMessage`);
const NAMES_7 = new HostNames(`AI_TELEMETRY_SCHEMA ModelsError calculateCost clampThinkingLevel createModels createProvider getModelType
getSupportedThinkingLevels hasApi isModelType mergeHeaders modelsAreEqual`);
const NAMES_8 = new HostNames(``);
const NAMES_9 = new HostNames(`builtinImagesModels< builtinImagesProviders< builtinModels builtinProviders getAllBuiltinModels>
getBuiltinClassifierModel> getBuiltinClassifierModels> getBuiltinImageModel> getBuiltinImageModels>
getBuiltinModel getBuiltinModelDataGeneratedAt getBuiltinModels getBuiltinProviders googleAiUltraProvider>
radiusProvider`);
const NAMES_10 = new HostNames(`AgentSession AgentSessionRuntime ArminComponent AssistantMessageComponent BashExecutionComponent
BorderedLoader BranchSummaryMessageComponent CONFIG_DIR_NAME CURRENT_SESSION_VERSION
CompactionSummaryMessageComponent CredentialSynchronizationError CustomEditor CustomMessageComponent
DEFAULT_COMPACTION_SETTINGS DEFAULT_MAX_BYTES DEFAULT_MAX_LINES DefaultPackageManager DefaultResourceLoader
DynamicBorder ExtensionEditorComponent ExtensionInputComponent ExtensionRunner ExtensionSelectorComponent
FooterComponent InteractiveMode LoginDialogComponent ModelRegistry ModelRuntime ModelSelectorComponent
OAuthSelectorComponent ProjectTrustStore RpcClient SHELL_COMMAND_ENV_VAR> SessionManager
SessionSelectorComponent SettingsManager SettingsSelectorComponent ShowImagesSelectorComponent
SkillInvocationMessageComponent Theme ThemeSelectorComponent ThinkingSelectorComponent ToolExecutionComponent
TreeSelectorComponent UserMessageComponent UserMessageSelectorComponent VERSION VIRTUAL_MODEL_STATE_ENTRY>
buildContextEntries buildSessionContext buildSessionProjection> calculateContextTokens
collectEntriesForBranchSummary compact convertToLlm convertToPng copyToClipboard createAgentSession
createAgentSessionFromServices createAgentSessionRuntime createAgentSessionServices createBashTool
createBashToolDefinition createCodemodeExtension> createCodingTools createEditTool createEditToolDefinition
createEventBus createExtensionRuntime createFindTool createFindToolDefinition createGrepTool
createGrepToolDefinition createLocalBashOperations createLocalPowerShellOperations createLsTool
createLsToolDefinition createMcpExtension> createPowerShellTool createPowerShellToolDefinition
createReadOnlyTools createReadTool createReadToolDefinition createSyntheticSourceInfo
createToolSearchExtension> createWriteTool createWriteToolDefinition defineTool
detectSupportedImageMimeTypeFromFile discoverAndLoadExtensions estimateTokens findCutPoint findTurnStartIndex
formatDimensionNote formatReadLineRange> formatSize formatSkillsForPrompt generateBranchSummary
generateDiffString generateSummary generateSummaryWithUsage generateUnifiedPatch getAgentDir getDocsPath
getExamplesPath getLanguageFromPath getLastAssistantUsage getLatestCompactionEntry getMarkdownTheme
getPackageDir getPowerShellConfig getReadmePath getSelectListTheme getSettingsListTheme getShellConfig
hasTrustRequiringProjectResources highlightCode initTheme isBashToolResult isEditToolResult isFindToolResult
isGrepToolResult isLsToolResult isPowerShellToolResult isReadToolResult isToolCallEventType isWriteToolResult
keyHint keyText loadProjectContextFiles loadSkills loadSkillsFromDir main migrateSessionEntries parseArgs
parseFrontmatter parseSessionEntries parseSkillBlock prepareBranchEntries rawKeyHint readStoredCredential
renderDiff resizeImage resolveCliModel resolveModelScopeWithDiagnostics runPrintMode runRpcMode
serializeConversation sessionEntryToContextMessages shouldCompact stripFrontmatter truncateHead truncateLine
truncateTail truncateToVisualLines withFileMutationQueue wrapRegisteredTool wrapRegisteredTools`);
const NAMES_11 = new HostNames(`AI_TELEMETRY_SCHEMA> AssistantMessageEventStream AssistantMessageFrameEncoder<
CACHE_WARMING_IDLE_CONTINUATION_PROBABILITY> CACHE_WARMING_MAX_AGE_MS> CACHE_WARMING_MAX_IDLE_AGE_MS>
CACHE_WARMING_MINIMUM_EXPECTED_SAVINGS> DEFAULT_MAX_AGENT_RETRY_DELAY_MS EventStream InMemoryCredentialStore
InMemoryModelsStore ModelsError PI_AI_VERSION> PI_ATTRIBUTION> StreamingJsonParser> StringEnum
ToolCallArgumentsStream> Type< appendAssistantMessageDiagnostic calculateCost clampThinkingLevel
cleanupSessionResources collapseSystemMessages contentText createAssistantMessageDiagnostic
createAssistantMessageEventStream createFauxCore createImagesModels< createImagesProvider<
createInitialSystemMessage createModels createProvider declarationsEqual defaultProviderAuthContext
envApiKeyAuth evaluateCacheWarming> extractDiagnosticError fauxAssistantMessage fauxProvider fauxText
fauxThinking fauxToolCall formatThrownValue formatUserAgent> getAttributionHeaders> getCacheWarmingDelayMs>
getCacheWarmingRequestOptions> getClientVersion> getCurrentSystemMessage getCurrentSystemPrompt
getCurrentTools getDeclaredTools getIdentityHeaders> getInitialSystemMessage getModelType>
getOpenCodeSessionHeaders> getOverflowPatterns getPromptCacheTtlMs> getSupportedThinkingLevels
getSystemMessageText getToolStateChanges hasApi hasNonAdditiveToolChanges hasToolRedefinitions
isCacheWarmingReplayable> isContextOverflow isModelType> isRecoverableLength isRetryableAssistantError lazyApi
lazyOAuth lazyStream mergeClientIdentity> mergeHeaders> modelsAreEqual normalizeContext parseJsonWithRepair
parseStreamingJson parseToolCallArguments> reduceAssistantMessageFrames< registerSessionResourceCleanup
renderSystemMessageUpdate repairJson resolveTranscript resolveTranscriptTools retryAssistantCall retryDelayMs
toToolDeclaration uuidv7 validateToolArguments validateToolCall withClientIdentity>
withoutInitialSystemMessage`);
const NAMES_12 = new HostNames(`bindRecipeExtensionFactory createRecipeExtensionRegistrationRegistry forAgent forRecipeSession
getRecipeSessionContext recipeExtensionToolAllowlist`);
const NAMES_13 = new HostNames(`ASK_USER_REASON_CONFIRMATION ASK_USER_REASON_INPUT_REQUIRED ASK_USER_REASON_TOOL_CALL
DEFAULT_RPC_DIALOG_TIMEOUT_MS askUser askUserApproval askUserQuestion autoResolveInteractions
formatInteractionOutcome formatInteractionResume`);
const NAMES_14 = new HostNames(`agents api channels child connector-tools direct-cli extensions index inspect interaction-tui interactions mcp
mcp-chunks mcp-daemon mcp-run-worker memory model-binding pi-extension provider-env recipe run-controller
session test-utils tool-search`);
const NAMES_15 = new HostNames(`bun bundle cli config core extensions index main migrations modes package-manager-cli rpc-entry utils`);
const NAMES_16 = new HostNames(`agent agent-loop harness< index node< proxy search< stream-fn types`);
const NAMES_17 = new HostNames(`api auth bedrock-provider bun-oauth cache-warming> classifier-api-registry> cli compat env-api-keys
image-models images images-api-registry images-models< index lazy-bedrock-provider> lazy-oauth>
legacy-api-aliases model-catalog models models-store oauth providers session-resources telemetry> types utils`);
const NAMES_18 = new HostNames(`compile error format guard index schema system type typebox value`);

/** The exports of each of `PI_MODULES`. */
export const PI_EXPORTS = new Map<string, HostNames>()
  .set("typebox", NAMES_1)
  .set("typebox/compile", NAMES_2)
  .set("typebox/value", NAMES_3)
  .set("@sinclair/typebox", NAMES_1)
  .set("@sinclair/typebox/compile", NAMES_2)
  .set("@sinclair/typebox/value", NAMES_3)
  .set("@earendil-works/pi-agent-core", NAMES_4)
  .set("@earendil-works/pi-tui", NAMES_5)
  .set("@earendil-works/pi-ai", NAMES_6)
  .set("@earendil-works/pi-ai/compat", NAMES_6)
  .set("@earendil-works/pi-ai/models", NAMES_7)
  .set("@earendil-works/pi-ai/oauth", NAMES_8)
  .set("@earendil-works/pi-ai/providers/all", NAMES_9)
  .set("@earendil-works/pi-coding-agent", NAMES_10)
  .set("@mariozechner/pi-agent-core", NAMES_4)
  .set("@mariozechner/pi-tui", NAMES_5)
  .set("@mariozechner/pi-ai", NAMES_6)
  .set("@mariozechner/pi-ai/compat", NAMES_6)
  .set("@mariozechner/pi-ai/models", NAMES_7)
  .set("@mariozechner/pi-ai/oauth", NAMES_8)
  .set("@mariozechner/pi-ai/providers/all", NAMES_9)
  .set("@mariozechner/pi-coding-agent", NAMES_10);
/** The exports of the usual modules under the loader of a recipe's extensions. */
export const RECIPE_EXPORTS = new Map<string, HostNames>()
  .set("@earendil-works/pi-coding-agent", NAMES_10)
  .set("@earendil-works/pi-agent-core", NAMES_4)
  .set("@earendil-works/pi-ai", NAMES_11)
  .set("typebox", NAMES_1)
  .set("@introspection-ai/recipes/extensions", NAMES_12)
  .set("@introspection-ai/recipes/interactions", NAMES_13)
  .set("typebox/compile", NAMES_2)
  .set("typebox/value", NAMES_3);
/** The packages that this loader supplies, each with the names that a path into it can begin with. */
export const RECIPE_SUBPATHS = new Map<string, HostNames>()
  .set("@introspection-ai/recipes", NAMES_14)
  .set("@earendil-works/pi-coding-agent", NAMES_15)
  .set("@earendil-works/pi-agent-core", NAMES_16)
  .set("@earendil-works/pi-ai", NAMES_17)
  .set("typebox", NAMES_18);
