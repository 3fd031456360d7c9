"""A short Rush Hour bot: breadth-first search on turn 1, then one step a turn."""

import sys
from collections import deque


def read_board(count):
    """Each vehicle as (id, first cell, length, stride), the red car first."""
    rows = [input().split() for _ in range(count)]
    return sorted((int(i), int(y) * 6 + int(x), int(n), 1 if a == "H" else 6) for i, x, y, n, a in rows)


def plan(vehicles):
    shapes = [sum(1 << k * stride for k in range(length)) for _, _, length, stride in vehicles]
    start = tuple(cell for _, cell, _, _ in vehicles)
    came_by, queue = {start: None}, deque([start])
    while (state := queue.popleft())[0] != 16:
        taken = sum(shape << cell for shape, cell in zip(shapes, state))
        for i, (name, _, length, stride) in enumerate(vehicles):
            offset = state[i] // stride % 6
            back, forth = ("LEFT", "RIGHT") if stride == 1 else ("UP", "DOWN")
            for way, sign, ahead in (back, -1, -1), (forth, 1, length):
                if 0 <= offset + ahead < 6 and not taken >> state[i] + ahead * stride & 1:
                    after = state[:i] + (state[i] + sign * stride,) + state[i + 1 :]
                    if after not in came_by:
                        came_by[after] = state, f"{name} {way}"
                        queue.append(after)
    print(f"saw {len(came_by)} positions", file=sys.stderr)
    steps = []
    while came_by[state]:
        state, step = came_by[state]
        steps.append(step)
    return steps


count = int(input())
steps = plan(read_board(count))
while steps:
    print(steps.pop(), f"{len(steps)} to go", flush=True)
    if steps:
        read_board(count)
