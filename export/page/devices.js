// What SDL cannot do in a browser: tell the keyboard's layout, and rumble. engine/app/window/browser.c calls for both.

/** The keys whose print differs between layouts, by the browser's names for their places, with SDL's numbers. */
const PLACES = new Map([
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter, index) => /** @type {[string, number]} */ ([`Key${letter}`, 4 + index])),
  ...Object.entries({ Minus: 45, Equal: 46, BracketLeft: 47, BracketRight: 48, Backslash: 49, Semicolon: 51 }),
  ...Object.entries({ Quote: 52, Backquote: 53, Comma: 54, Period: 55, Slash: 56, IntlBackslash: 100 }),
]);

/**
 * The character that each place types, as far as is known.
 * @type {Map<number, number | undefined>}
 */
const keysByPlace = new Map();

/** @param {string} key what it types @param {string} code its place */
function noteKey(key, code) {
  const place = PLACES.get(code);
  if (place && [...key].length === 1) keysByPlace.set(place, key.toLowerCase().codePointAt(0));
}

// Some browsers tell the whole layout, though not in every frame. The others show it key by key.
/** @type {any} */ (navigator).keyboard?.getLayoutMap().then((/** @type {Map<string, string>} */ keys) => keys.forEach(noteKey), () => {});
addEventListener("keydown", (event) => {
  if (!event.shiftKey && !event.altKey && !event.ctrlKey && !event.getModifierState("AltGraph")) noteKey(event.key, event.code);
}, true);

/**
 * The pads in the order of their coming, as SDL numbers them.
 * @type {number[]}
 */
let padOrder = [];
addEventListener("gamepadconnected", (event) => padOrder.push(event.gamepad.index));
addEventListener("gamepaddisconnected", (event) => {
  padOrder = padOrder.filter((index) => index !== event.gamepad.index);
});

/** @param {number} device @param {number} strength @param {number} duration in milliseconds */
function rumble(device, strength, duration) {
  const pad = /** @type {any} */ (navigator.getGamepads()[padOrder[device] ?? device]);
  const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
  pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {}); // not every pad can
}
