import { JsonWriter } from "../../core/base/json-writer";
import { Source } from "../../core/snapshot/source";
import { parseHttpUrl } from "../../core/syntax/url";
import { answer } from "./harness";

export function probeUrl(address: usize, length: i32): usize {
  const url = parseHttpUrl(new Source("probe", address, length).text);
  const json = new JsonWriter();
  if (!url) return answer(json.raw("null"));
  json.object().key("isHttps").boolean(url.isHttps).field("host", url.host);
  json.key("hasCredentials").boolean(url.hasCredentials).key("hasQuery").boolean(url.hasQuery);
  return answer(json.key("hasFragment").boolean(url.hasFragment).endObject());
}
