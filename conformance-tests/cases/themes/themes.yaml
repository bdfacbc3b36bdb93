name: a theme with every form of colour
base: none
options: { kind: pi-package }
files:
  themes/dusk.json: |
    {"name": "dusk", "appearance": "dark", "vars": {"a": "b", "b": "#3366AA", "unused": "nope"}, "colors": {
    "bashMode": 7, "borderAccent": 7, "borderMuted": 7, "customMessageBg": 7, "customMessageLabel": 7,
    "customMessageText": 7, "mdCode": 7, "mdCodeBlock": 7, "mdCodeBlockBorder": 7, "mdHeading": 7, "mdHr": 7,
    "mdLink": 7, "mdLinkUrl": 7, "mdListBullet": 7, "mdQuote": 7, "mdQuoteBorder": 7, "selectedBg": 7,
    "success": 7, "syntaxComment": 7, "syntaxFunction": 7, "syntaxKeyword": 7, "syntaxNumber": 7,
    "syntaxOperator": 7, "syntaxPunctuation": 7, "syntaxString": 7, "syntaxType": 7, "syntaxVariable": 7,
    "thinkingHigh": 7, "thinkingLow": 7, "thinkingMedium": 7, "thinkingMinimal": 7, "thinkingOff": 7,
    "thinkingText": 7, "thinkingXhigh": 7, "toolDiffAdded": 7, "toolDiffContext": 7, "toolDiffRemoved": 7,
    "toolErrorBg": 7, "toolOutput": 7, "toolPendingBg": 7, "toolSuccessBg": 7, "toolTitle": 7,
    "userMessageBg": 7, "userMessageText": 7, "warning": 7,
    "accent": "a", "border": "a", "dim": "#abc", "text": "", "muted": "oklch(62% 0.1 250deg)", "error": "OKHSL(20 0.9 55%)", "thinkingMax": 255}}
expect: []
---
name: colours that do not resolve
base: none
options: { kind: pi-package }
files:
  themes/dusk.json: |
    {"name": "dusk", "vars": {"blue": «"#33669"», "loop": «"loop"»}, "colors": {
    "bashMode": 7, "borderAccent": 7, "borderMuted": 7, "customMessageBg": 7, "customMessageLabel": 7,
    "customMessageText": 7, "mdCode": 7, "mdCodeBlock": 7, "mdCodeBlockBorder": 7, "mdHeading": 7, "mdHr": 7,
    "mdLink": 7, "mdLinkUrl": 7, "mdListBullet": 7, "mdQuote": 7, "mdQuoteBorder": 7, "selectedBg": 7,
    "syntaxComment": 7, "syntaxFunction": 7, "syntaxKeyword": 7, "syntaxNumber": 7, "syntaxOperator": 7,
    "syntaxPunctuation": 7, "syntaxString": 7, "syntaxType": 7, "syntaxVariable": 7, "thinkingHigh": 7,
    "thinkingLow": 7, "thinkingMedium": 7, "thinkingMinimal": 7, "thinkingOff": 7, "thinkingText": 7,
    "thinkingXhigh": 7, "toolDiffAdded": 7, "toolDiffContext": 7, "toolDiffRemoved": 7, "toolErrorBg": 7,
    "toolOutput": 7, "toolPendingBg": 7, "toolSuccessBg": 7, "toolTitle": 7, "userMessageBg": 7,
    "userMessageText": 7, "warning": 7,
    "accent": "blue", "border": "blue", "dim": "loop", "text": «"bleu"», "muted": "bleu", "error": «"oklch(62 0.1 250)"», "success": «256», «"acent"»: 1}}
expect:
  - { is: error pi_package.theme_invalid, says: "not a colour" }
  - { is: error pi_package.theme_invalid, says: "back to itself" }
  - { is: error pi_package.theme_invalid, says: 'did you mean "blue"?', related: [themes/dusk.json] }
  - { is: error pi_package.theme_invalid, says: "not a colour" }
  - error pi_package.theme_invalid
  - { is: error pi_package.theme_invalid, says: "unknown key" }
---
name: an empty theme
base: none
options: { kind: pi-package }
files:
  themes/dusk.json: "«{\"name\": \"dusk\"}»\n"
expect:
  - { is: error pi_package.theme_invalid, says: '"colors"' }
---
name: the missing colours are named at once
base: none
options: { kind: pi-package }
files:
  themes/dusk.json: |
    {"name": «"dusk/dawn"», "colors": «{"accent": "#3366aa"}», «"author"»: "me"}
expect:
  - { is: error pi_package.theme_invalid, says: 'without "/"' }
  - { is: error pi_package.theme_invalid, says: "bashMode" }
  - { is: error pi_package.theme_invalid, says: "unknown key" }
---
name: a theme under a name that is taken
base: none
options: { kind: pi-package }
files:
  themes/dusk.json: |
    {"name": «"system"», "colors": {
    "bashMode": 7, "border": 7, "borderAccent": 7, "borderMuted": 7, "customMessageBg": 7,
    "customMessageLabel": 7, "customMessageText": 7, "dim": 7, "error": 7, "mdCode": 7, "mdCodeBlock": 7,
    "mdCodeBlockBorder": 7, "mdHeading": 7, "mdHr": 7, "mdLink": 7, "mdLinkUrl": 7, "mdListBullet": 7,
    "mdQuote": 7, "mdQuoteBorder": 7, "muted": 7, "selectedBg": 7, "success": 7, "syntaxComment": 7,
    "syntaxFunction": 7, "syntaxKeyword": 7, "syntaxNumber": 7, "syntaxOperator": 7, "syntaxPunctuation": 7,
    "syntaxString": 7, "syntaxType": 7, "syntaxVariable": 7, "text": 7, "thinkingHigh": 7, "thinkingLow": 7,
    "thinkingMedium": 7, "thinkingMinimal": 7, "thinkingOff": 7, "thinkingText": 7, "thinkingXhigh": 7,
    "toolDiffAdded": 7, "toolDiffContext": 7, "toolDiffRemoved": 7, "toolErrorBg": 7, "toolOutput": 7,
    "toolPendingBg": 7, "toolSuccessBg": 7, "toolTitle": 7, "userMessageBg": 7, "userMessageText": 7,
    "warning": 7,
    "accent": 1}}
expect:
  - warning pi_package.theme_shadowed
