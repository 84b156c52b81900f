"""Plays a scene's input on an exported page, as keys."""

import json

KEYS = {
    "left": ("ArrowLeft", "ArrowLeft", 37),
    "up": ("ArrowUp", "ArrowUp", 38),
    "right": ("ArrowRight", "ArrowRight", 39),
    "down": ("ArrowDown", "ArrowDown", 40),
    "jump": (" ", "Space", 32),
    "strike": ("x", "KeyX", 88),
    "dig": ("x", "KeyX", 88),
}


def typist(scene: str, delay: int = 0) -> str:
    """JavaScript for a function that sends the keys of a frame. Call it before that frame is run."""
    events: dict[int, list[tuple[str, dict[str, object]]]] = {}
    for words in map(str.split, scene.splitlines()):
        if words[:1] == ["at"] and words[2] in ("hold", "release"):
            kind = "keydown" if words[2] == "hold" else "keyup"
            for action in words[3:]:
                key = dict(zip(("key", "code", "keyCode"), KEYS[action]))
                events.setdefault(int(words[1]) + delay, []).append((kind, key))
    return (
        f"((events) => (frame) => events[frame]?.forEach(([kind, key]) => dispatchEvent(new KeyboardEvent(kind, key))))"
        f"({json.dumps(events)})"
    )
