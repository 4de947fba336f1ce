// The input that SDL leaves to the page: which keys and gestures are the browser's, pasting, and a phone's keyboard.
import type { Whorl } from "./program";

/** SDL prevents the default of every event that it takes. This stops it, for those that `wanted` picks. */
function leaveToBrowser<Name extends keyof WindowEventMap>(names: Name[], wanted: (event: WindowEventMap[Name]) => boolean): void {
  const leave = (event: WindowEventMap[Name]): void => {
    if (wanted(event)) event.preventDefault = () => undefined;
  };
  for (const name of names) addEventListener(name, leave, { capture: true, passive: true });
}

/** A backdrop takes no focus, so its host keeps the keys. The wheel and an upright swipe scroll the host. */
export function takeBackdropInput(canvas: HTMLCanvasElement): void {
  canvas.removeAttribute("tabindex");
  leaveToBrowser(["wheel", "touchstart", "touchmove", "touchend", "keydown", "keypress", "keyup"], () => true);
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
}

/** Returns the function to call after each frame. */
export function takeWindowInput(canvas: HTMLCanvasElement, keyboard: HTMLInputElement, whorl: Whorl): () => void {
  leaveToBrowser(["keydown", "keypress", "keyup"], (event) => {
    const command = event.ctrlKey || event.metaKey;
    return ["F5", "F6", "F12"].includes(event.key) || event.altKey || (command && /^[\dvpij+=-]$/i.test(event.key)) || (event.ctrlKey && event.key === "r");
  });
  // Or the program would paste its own, older clipboard too.
  addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "v") event.stopPropagation();
  }, { capture: true });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (event.target === keyboard) return;
    if (whorl.typing()) whorl.type(0, text.slice(0, 4096), false);
    else if (/^\s*https?:.*#/.test(text)) whorl.open(text);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  let byFinger = false;
  canvas.addEventListener("pointerdown", (event) => {
    byFinger = event.pointerType !== "mouse";
    if (!byFinger) canvas.focus();
  });
  canvas.focus();

  // A phone's keyboard rewrites whole words, and sends no keys. So the box is compared with what it held before. It
  // starts with spaces, for Backspace to erase.
  const blank = " ".repeat(200);
  let before = blank;
  keyboard.addEventListener("focus", () => (keyboard.value = before = blank));
  keyboard.addEventListener("blur", () => (keyboard.value = ""));
  keyboard.addEventListener("input", () => {
    const [old, now] = [Array.from(before), Array.from((before = keyboard.value))];
    let same = 0;
    while (same < old.length && old[same] === now[same]) same++;
    whorl.type(old.length - same, now.slice(same).join(""), false);
  });
  keyboard.addEventListener("keydown", (event) => {
    if (event.key === "Enter") whorl.type(0, "", true);
  });
  // iOS gives the keyboard only within a tap. There the box stays in sight, and asks for one.
  return () => {
    const wanted = byFinger && whorl.typing();
    // The picture slides up, so that the keyboard does not cover the box.
    const covered = wanted ? whorl.activeBottom() + 12 - (visualViewport?.height ?? innerHeight) : 0;
    canvas.style.translate = covered > 0 ? `0 ${String(-covered)}px` : "";
    if (wanted !== keyboard.hidden) return;
    keyboard.hidden = !wanted;
    (wanted ? keyboard : canvas).focus();
  };
}
