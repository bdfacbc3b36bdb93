import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleSize } from "../../scripts/setup/sample.js";
import { loadProbe } from "../probe.js";

const parse = await loadProbe("url");

function platformAnswer(text) {
  if (!URL.canParse(text)) return null;
  const url = new URL(text);
  if (!/^https?:$/.test(url.protocol)) return null;
  return {
    isHttps: url.protocol === "https:",
    host: url.hostname,
    hasCredentials: url.username !== "" || url.password !== "",
    hasQuery: url.href.split("#")[0].includes("?"),
    hasFragment: url.href.includes("#"),
  };
}

const joined = (pieces, separator, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((chosen) => chosen.join(separator));
const concatenated = (...parts) => fc.tuple(...parts).map((chosen) => chosen.join(""));

const scheme = fc.constantFrom("http://", "https://", "HTTPs:", " http:\\/", "ht\ntp:///", "ftp://", "http", "");
const anything = joined([..."aZ01.-_:@/\\?#[]%^|<*~ \t\0\x7f", "%41", "%2e", "%2F", "0x", ":80", "65536"], "", 8);
const ipv4 = joined(
  ["0", "1", "127", "255", "256", "0x7F", "0x", "010", "09", "65536", "4294967295", "4294967296", "a", ""],
  ".",
  5,
);
const hextets = joined(["0", "0", "0", "1", "00aB", "ffff"], ":", 8);
const oddHextet = fc.constantFrom(
  "",
  "",
  "",
  ":1.2.3.4",
  "1.2.3.4",
  ":1.2.03.4",
  ":1.2.3",
  "1.2.3.",
  ":",
  "g",
  ":00001",
);
const ipv6 = concatenated(hextets, fc.constantFrom("::", ":", ""), hextets, oddHextet).map((text) => `[${text}]`);
const ending = fc.constantFrom("", "", "/v1", ":", ":65535/", ":65536", "?", "#?", "/?a#", "x");

test.each([
  ["any ASCII text", concatenated(scheme, anything)],
  ["IPv4 hosts", concatenated(fc.constant("http://"), ipv4, ending)],
  ["IPv6 hosts", concatenated(fc.constant("http://"), ipv6, ending)],
])("agrees with URL on %s", (_, texts) => {
  const property = fc.property(texts, (text) => {
    // An escape may spell a byte beyond ASCII.
    fc.pre(!/%[89a-f][\da-f]/i.test(text.replaceAll("\t", "")));
    expect(parse(text)).toEqual(platformAnswer(text));
  });
  fc.assert(property, { seed: 1, numRuns: sampleSize(2000, 10_000), endOnFailure: true });
});

test.each([
  ["http://0x7f.1", "127.0.0.1"],
  ["http://[0:0:0:0:0:0:0:1]:8080", "[::1]"],
  ["http://%4cocalhost", "localhost"],
  ["http://localhost@example.com", "example.com"],
  ["http://example.com\\@localhost", "example.com"],
  ["https://bücher.example", "bücher.example"],
])("the host of %s is %s", (text, host) => {
  expect(parse(text).host).toBe(host);
});

test.each(["http://%a1", "http://%c1%acocalhost"])("refuses %s, whose host is not UTF-8", (text) => {
  expect(parse(text)).toBeNull();
});
