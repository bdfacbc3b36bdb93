// A click or a key that comes twice by accident does its work once.

import { byId } from "./dom.js";

/** A key that comes later than this is meant. */
const REPEAT_MS = 1000;

export function ignoreSecondPresses(): void {
  ignoreSecondClick();
  ignoreSecondKey();
}

/** The second click of a double click would land on whatever has taken the place of a problem that the first fixed. */
function ignoreSecondClick(): void {
  const ignoreRepeat = (event: MouseEvent) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"] as const) byId("problems").addEventListener(type, ignoreRepeat, true);
}

/** A fix or a rename moves the focus into the text, which the key that confirmed it would change if it came again. */
function ignoreSecondKey(): void {
  let pressed: { key: string; time: number } | undefined;
  const onKey = (event: KeyboardEvent) => {
    const { key } = event;
    // The editor is in a shadow root, which hides the real target.
    const target = event.composedPath()[0] as Element;
    const isRepeat = key === pressed?.key && Date.now() - pressed.time < REPEAT_MS && target.closest(".cm-content");
    if (isRepeat) {
      event.preventDefault();
      event.stopPropagation();
    }
    const confirms = ["Enter", " "].includes(key) && target.closest("#problems, .cm-panel");
    pressed = isRepeat || confirms ? { key, time: Date.now() } : undefined;
  };
  const onPointer = () => {
    pressed = undefined;
  };
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", onPointer, true);
}
