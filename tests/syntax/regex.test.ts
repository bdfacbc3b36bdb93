import { expect, test } from "vitest";
import { loadProbe } from "../probe.js";

const findFault = await loadProbe("regex");

test.each(
  String.raw`
    ^refund(s|ed)?$   a|   ()   (?:)   a**   a+?   ^*   }   ]   \/\-\#\"   \<a\>   \A\z\B   \b{start}   \b{2}
    (?i)a   (?im-s:a)   (?U)   (?R)   (?P<year>a)(?<b.c[0]>d)   (?<имя>a)   (?-u:\w\b)é
    a{2}   a{2,}   a{0,5}?   a{2}{3}   \w{209}   .{10000}   [\w\W]{1000}   (?-u)\w{1000}
    []]   [^]]   [a-]   [-a]   [--a]   [\w-]   [a[bc]]   [a-z&&[^m]]   [\d--4]   [[:^alpha:]]   [[:nope:]]   [😀-😎]
    \x41   \u00e9   \U0001F600   \x{1F600}   \pL   \P{Lu}   \p{Greek}   \p{IsLatin}   \p{sc=Han}   \p{gc!=Nd}`
    .trim()
    .split(/\s+/)
    .concat("", "a{ 1, 2 }", "(?x) a + # (\n b", "(?x)[ a - z ]", "\\p{ l u }", `${"(".repeat(250)}${")".repeat(250)}`),
)("accepts %s", (body) => {
  expect(findFault(body)).toBeNull();
});

test.each([
  ["a(b", "never closed"],
  ["a)", "closes nothing"],
  ["(?x)(a # )", "never closed"],
  ["(?x:a) # (", "never closed"],
  ["a(?=b)", "look-ahead"],
  ["(?<!a)b", "look-behind"],
  ["(a)\\1", "backreferences"],
  ["(?P<a>b)(?P=a)", "backreferences"],
  ["(?<a>b)\\k<a>", "backreferences"],
  ["(?<1a>b)", "name"],
  ["(?P<>b)", "name"],
  ["(?<a>b)(?P<a>c)", "two groups"],
  ["(?g)", "flag"],
  ["(?ii)", "flag"],
  ["(?i-)", "flag"],
  ["(?>a)", "flag"],
  ["*.md", "nothing before it"],
  ["a|+", "nothing before it"],
  ["(?i)?", "nothing before it"],
  ["a{b}", "not start a count"],
  ["a{,3}", "not start a count"],
  ["a{4294967296}", "not start a count"],
  ["a{3,2}", "minimum"],
  ["\\w{256}", "too large"],
  ["^[\\w-]{1,255}$", "too large"],
  ["(a{1000}){1000}", "too large"],
  ["[]", "never closed"],
  ["[^]", "never closed"],
  ["[a[b]", "never closed"],
  ["[z-a]", "backwards"],
  ["[\\w-.]", "range"],
  ["[\\b]", "boundary"],
  ["a\\", "backslash"],
  ["a\\Z", "not an escape"],
  ["\\é", "not an escape"],
  ["\\x4", "not the code"],
  ["\\uD83D", "not the code"],
  ["\\x{110000}", "not the code"],
  ["\\x{41", "no closing"],
  ["\\b{middle}", "boundary"],
  ["\\pX", "property"],
  ["\\p{Lx}", "property"],
  ["\\p{colour=red}", "property"],
  ["(?-u).", "Unicode"],
  ["(?-u)[^a]", "Unicode"],
  ["(?-u)\\xFF", "Unicode"],
  ["(?-u)[é]", "Unicode"],
])("refuses %s", (body, words) => {
  expect(findFault(body)).toMatchObject({ message: expect.stringContaining(words) });
});

test.each(["(", "["])("bounds the nesting of %s", (opening) => {
  expect(findFault(opening.repeat(250)).message).toContain("never closed");
  for (const depth of [251, 100_000]) expect(findFault(opening.repeat(depth)).message).toContain("deeply");
});
