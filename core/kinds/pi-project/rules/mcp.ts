// mcp.json, as Pi's own reader takes it.

import { isTokenChar } from "../../../base/credential-looks";
import { Edition } from "../../../base/editions";
import { quote, words } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { everyChar } from "../../../shapes/formats";
import { Shape } from "../../../shapes/shape";
import { Walker } from "../../../shapes/walker";
import { Span } from "../../../snapshot/source";
import { KeyIndex } from "../../../syntax/key-index";
import { mappingValues, Node } from "../../../syntax/node";
import { HttpUrl, parseHttpUrl } from "../../../syntax/url";
import { Home, PROJECT_FOLDER } from "../model/home";
import { SERVER_INVALID, ServerForm, serverForms } from "../tables";
import { checkNamesNoVariable, IGNORED, KeyCheck, objectIn, ReportedKeys, UNEXPANDED } from "./files";

const LOOPBACK_HOSTS = words("localhost 127.0.0.1 [::1]");

/** Of a file for pi-mcp-adapter, which has keys and rules of its own, only the syntax is checked. */
export function checkMcp(home: Home, keys: KeyCheck, findings: Findings): void {
  if (home.hasMcpAdapter && home.mcp!.end === 0) return;
  const root = objectIn(home.mcp, findings);
  if (!root || home.hasMcpAdapter) return;
  const table = home.mcp!.kind.table!;
  new Walker(findings).check(root, table);
  keys.run(root, table, ReportedKeys.All);
  const servers = mappingValues(root.get("mcpServers"));
  const names = new KeyIndex();
  for (let i = 0; i < servers.length && !findings.isFull; i++) {
    const server = servers[i];
    const draft = findings.draft();
    const check = new ServerCheck(server, home, draft);
    check.run(serverForms(table), keys);
    const earlier = names.put(server.name.replaceAll("-", "_"), server);
    if (earlier) check.refuse(server.key!, `Pi takes it for ${quote(earlier.name)}`, "rename one of them");
    findings.adopt(draft, suitsOnlyAdapter(server) ? SERVER_INVALID : null);
  }
}

function suitsOnlyAdapter(server: Node): bool {
  const type = server.textAt("type");
  const url = server.textAt("url");
  const auth = server.get("auth");
  const oauth = server.get("oauth");
  return (
    (type !== null && type.text === "sse") ||
    (url !== null && url.text.includes("$")) ||
    (auth !== null && !auth.isMapping) ||
    (oauth !== null && oauth.isFalse) ||
    server.name.includes(".") ||
    (server.has("disabled") && server.items.length === 1)
  );
}

class ServerCheck {
  constructor(
    private readonly server: Node,
    private readonly home: Home,
    private readonly findings: Findings,
  ) {}

  run(forms: Shape[], keys: KeyCheck): void {
    const server = this.server;
    const form = this.form();
    if (!everyChar(server.name, isTokenChar))
      this.refuse(server.key!, "its name has other characters", 'use only letters, digits, "_" and "-"');
    if (form === ServerForm.Override && server.isMapping && !this.mayOverride(forms[form])) {
      this.refuse(server.key!, 'it has neither "command" nor "url"', "add one of them");
      return;
    }
    new Walker(this.findings).check(server, forms[form]);
    const disabled = server.get("disabled");
    if (disabled && disabled.isTrue)
      this.findings
        .add(IGNORED, disabled.key!, 'only pi-mcp-adapter reads "disabled", so Pi itself starts this server')
        .help('write "enabled": false, or list pi-mcp-adapter in "packages"');
    keys.run(server, forms[form], ReportedKeys.All, disabled);
    if (form === ServerForm.Url) this.checkUrls();
    const values = mappingValues(server.get(form === ServerForm.Url ? "headers" : "env"));
    for (let i = 0; i < values.length; i++) checkNamesNoVariable(values[i], this.findings);
  }

  refuse(place: Span, why: string, help: string): void {
    this.findings.add(SERVER_INVALID, place, `Pi skips the server ${quote(this.server.name)}: ${why}`).help(help);
  }

  private form(): ServerForm {
    const server = this.server;
    const type = server.get("type");
    if (type && type.text === "stdio") return ServerForm.Command;
    if (server.textAt("url") !== null || (type !== null && !server.has("command"))) return ServerForm.Url;
    if (server.has("command")) return ServerForm.Command;
    return server.has("url") ? ServerForm.Url : ServerForm.Override;
  }

  /** A project may change a few settings of one of the user's servers. */
  private mayOverride(form: Shape): bool {
    const values = this.server.items;
    for (let i = 0; i < values.length; i++) if (!form.field(values[i].name, Edition.All)) return false;
    return this.home.path === PROJECT_FOLDER;
  }

  private checkUrls(): void {
    const written = this.server.get("url");
    if (!written || !written.isString) return;
    const url = parseHttpUrl(written.text);
    const auth = this.server.mapping("auth");
    if (!url) this.refuse(written, "this is no HTTP URL", 'begin it with "https://"; Pi expands no variables here');
    else if (written.text.includes("${"))
      this.findings.add(UNEXPANDED, written, 'Pi expands no variables in "url"').help('write it out, or use "headers"');
    if (auth && !this.home.isAgentDirectory)
      this.refuse(auth.key!, 'a project cannot set "auth"', "move the server to the mcp.json of your agent directory");
    else if (auth && url && !isSafe(url)) this.refuse(written, '"auth" needs HTTPS', 'begin it with "https://"');
    const oauth = this.server.mapping("oauth");
    if (oauth) this.checkOAuth(oauth);
  }

  private checkOAuth(oauth: Node): void {
    const callback = stringAt(oauth, "callbackUrl");
    const local = callback ? parseHttpUrl(callback.text) : null;
    if (
      callback &&
      (!local || local.isHttps || !LOOPBACK_HOSTS.includes(local.host) || local.hasQuery || local.hasFragment)
    )
      this.refuse(
        callback,
        "this is no plain URL on this machine",
        'write one such as "http://127.0.0.1:8765/callback"',
      );
    const port = oauth.get("callbackPort");
    if (local && port && port.isInteger && namesOtherPort(callback!.text, local, port.number))
      this.refuse(port, '"callbackUrl" has another port', "keep one of them");
    const name = stringAt(oauth, "clientName");
    if (name && !name.isText) this.refuse(name, "this name is blank", "remove it");
    const metadata = stringAt(oauth, "authServerMetadataUrl");
    if (metadata && !isSafe(parseHttpUrl(metadata.text)))
      this.refuse(metadata, "this is no HTTPS URL", 'begin it with "https://"');
    const registration = oauth.textAt("clientRegistration");
    if (registration && registration.text === "cimd" && (oauth.has("clientId") || oauth.has("clientName")))
      this.refuse(registration, '"cimd" goes with no "clientId" or "clientName"', "remove one of them");
    checkNamesNoVariable(oauth.get("clientSecret"), this.findings);
  }
}

function stringAt(mapping: Node, key: string): Node | null {
  const value = mapping.get(key);
  return value && value.isString ? value : null;
}

/** To `URL`, the default port is no port. */
function namesOtherPort(text: string, url: HttpUrl, port: f64): bool {
  const at = text.indexOf(`${url.host}:`);
  const own = at >= 0 ? parseInt(text.slice(at + url.host.length + 1), 10) : NaN;
  return own > 0 && own !== 80 && own !== port;
}

function isSafe(url: HttpUrl | null): bool {
  return url !== null && (url.isHttps || LOOPBACK_HOSTS.includes(url.host));
}
