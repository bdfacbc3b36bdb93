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
  ["a(b", 1, "never closed"],
  ["a)", 1, "closes nothing"],
  ["(?x)(a # )", 4, "never closed"],
  ["(?x:a) # (", 9, "never closed"],
  ["a(?=b)", 1, "look-ahead"],
  ["(?<!a)b", 0, "look-behind"],
  ["(a)\\1", 3, "backreferences"],
  ["(?P<a>b)(?P=a)", 8, "backreferences"],
  ["(?<a>b)\\k<a>", 7, "backreferences"],
  ["(?<1a>b)", 3, "name"],
  ["(?P<>b)", 4, "name"],
  ["(?<a>b)(?P<a>c)", 11, "two groups"],
  ["(?g)", 2, "flag"],
  ["(?ii)", 3, "flag"],
  ["(?i-)", 4, "flag"],
  ["(?>a)", 2, "flag"],
  ["*.md", 0, "nothing before it"],
  ["a|+", 2, "nothing before it"],
  ["(?i)?", 4, "nothing before it"],
  ["a{b}", 1, "no count"],
  ["a{,3}", 1, "no count"],
  ["a{4294967296}", 1, "no count"],
  ["a{3,2}", 1, "minimum"],
  ["\\w{256}", 0, "too large"],
  ["^[\\w-]{1,255}$", 0, "too large"],
  ["(a{1000}){1000}", 0, "too large"],
  ["[]", 0, "never closed"],
  ["[^]", 0, "never closed"],
  ["[a[b]", 0, "never closed"],
  ["[z-a]", 1, "backwards"],
  ["[\\w-.]", 1, "range"],
  ["[\\b]", 1, "boundary"],
  ["a\\", 1, "backslash"],
  ["a\\Z", 1, "not an escape"],
  ["\\é", 0, "not an escape"],
  ["\\x4", 0, "not the code"],
  ["\\uD83D", 0, "not the code"],
  ["\\x{110000}", 0, "not the code"],
  ["\\x{41", 0, "no closing"],
  ["\\b{middle}", 0, "boundary"],
  ["\\pX", 0, "property"],
  ["\\p{Lx}", 0, "property"],
  ["\\p{colour=red}", 0, "property"],
  ["(?-u).", 5, "Unicode"],
  ["(?-u)[^a]", 5, "Unicode"],
  ["(?-u)\\xFF", 5, "Unicode"],
  ["(?-u)[é]", 6, "Unicode"],
])("refuses %s", (body, index, words) => {
  expect(findFault(body)).toMatchObject({ index, message: expect.stringContaining(words) });
});

test.each(["(", "["])("bounds the nesting of %s", (opening) => {
  expect(findFault(opening.repeat(100_000))).toMatchObject({ index: 250, message: expect.stringContaining("deeply") });
});
