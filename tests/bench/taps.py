"""Tap to next frame, with real pointer events and no accessibility tree, as players have it."""

import statistics

TAPS = 120
# Ten melds, and taps that add an eleventh and take it away again.
FULL_SHEET = "3 9 K x6 JK 9 Q 5 x3 8 K A x3 4 7 J x4 6 x3 10 A"
CYCLE = ("queen", "times 3", "Undo", "Undo")

# The frame ends when a message posted from its animation callback arrives. Flutter asks for
# its frame while it handles the reply, so ours is asked for just afterwards.
STOPWATCH = """
window.lap = null;
addEventListener("pointerup", () => { lap = {from: performance.now(), size: 0}; }, true);
const soon = task => {
  const channel = new MessageChannel();
  channel.port1.onmessage = task;
  channel.port2.postMessage(0);
};
for (const kind of ["WebSocket", "Worker"]) {
  window[kind] = class extends window[kind] {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({data}) => {
        const current = lap, size = data.byteLength ?? data.size ?? 0;
        if (!current || size <= current.size) return;
        current.size = size;
        current.reply = performance.now() - current.from;
        const stop = () => { current.took = performance.now() - current.from; };
        soon(() => requestAnimationFrame(() => soon(stop)));
      });
    }
  };
}
"""


def centres(phone, names):
    boxes = (phone.control(f"{name}…").first.bounding_box() for name in names)
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def reload_plain(phone):
    """The same page without the accessibility tree, which only tests and screen readers ask for."""
    phone.page.add_init_script(f"window.noSemantics = true; {STOPWATCH}")
    phone.page.reload()
    phone.page.wait_for_function("window.replies > 0", timeout=120_000)
    phone.page.locator(".cover, #loading").wait_for(state="detached", timeout=120_000)
    phone.page.wait_for_timeout(4000)


def time_taps(phone, points, count):
    """Milliseconds to each tap's frame and to Python's reply, at a player's pace."""
    taken = []
    for number in range(count):
        phone.page.mouse.click(*points[number % len(points)])
        phone.page.wait_for_function("lap.took")
        phone.page.wait_for_timeout(600)
        taken.append(phone.page.evaluate("[lap.took, lap.reply]"))
    return taken


def compare(ours, plain, where, target):
    """`ours` and `plain` are phones on the full sheet and on the one-button app."""
    apps = [(ours, centres(ours, CYCLE)), (plain, centres(plain, ["Tap"]))]
    samples = [[], []]
    for phone, points in apps:
        reload_plain(phone)
        time_taps(phone, points, len(CYCLE))
    # In turns, so that both meet the same load.
    for _ in range(TAPS // 20):
        for sample, (phone, points) in zip(samples, apps, strict=True):
            sample += time_taps(phone, points, 20)
    whole = f"Tap to next frame on a full sheet, {where}"
    figures = {
        (f"{whole}, median", target): lambda laps: statistics.median(took for took, _ in laps),
        (f"{whole}, 95th percentile", "2.5 times"): lambda laps: statistics.quantiles(
            (took for took, _ in laps), n=20
        )[-1],
        ("Of that, until Python's reply, median", ""): lambda laps: statistics.median(
            reply for _, reply in laps
        ),
        ("And from there to Flutter's frame, median", ""): lambda laps: statistics.median(
            took - reply for took, reply in laps
        ),
    }
    return [(name, ratio(*map(of, samples), "ms"), aim) for (name, aim), of in figures.items()]


def ratio(ours, plain, unit):
    digits = 0 if unit == "ms" else 1
    return f"{ours / plain:.2f} times ({ours:.{digits}f} {unit} against {plain:.{digits}f} {unit})"
