#!/usr/bin/python3
"""A saws bot to start from. It takes a shortest route to a coin past the saws that it sees.

Run it as `starter.py PORT TOKEN`. It needs websocket-client (Debian: python3-websocket).
"""
import json
import sys
from typing import Any

import websocket

Tile = tuple[int, int]
Message = dict[str, Any]
MOVES = {"UP": (0, 1), "DOWN": (0, -1), "LEFT": (-1, 0), "RIGHT": (1, 0), "WAIT": (0, 0)}
HORIZON = 30


def bounce(start: int, forwards: bool, ticks: int, last: int) -> int:
    """One coordinate of a saw, which turns at 0 and at `last`."""
    return last - abs(last - (start + (ticks if forwards else -ticks)) % (2 * last))


def saw_after(saw: Message, ticks: int) -> Tile:
    right, up = "RIGHT" in saw["direction"], "UP" in saw["direction"]
    return bounce(saw["x"], right, ticks, 19), bounce(saw["y"], up, ticks, 10)


def choose_move(floor: set[Tile], state: Message) -> str:
    """Searches breadth first, keeping for each tile within reach the first move towards it."""
    coins = {(coin["x"], coin["y"]) for coin in state["coins"]}
    reached = {(state["yourUnit"]["x"], state["yourUnit"]["y"]): ""}
    for ticks in range(1, HORIZON):
        free = floor - {saw_after(saw, ticks) for saw in state["saws"]}
        if (state["__uid"] - 1 + ticks) % 22 == 0:
            free -= {(5, 0), (14, 10)}  # new saws appear here
        further = {
            (x + dx, y + dy): first or move
            for (x, y), first in reached.items()
            for move, (dx, dy) in MOVES.items()
            if (x + dx, y + dy) in free
        }
        if found := coins & further.keys():
            return further[min(found)]
        if not further:
            break
        reached = further
    return next(iter(reached.values())) or "WAIT"


def play(port: str, token: str) -> None:
    link = websocket.create_connection(
        f"ws://127.0.0.1:{port}/",
        header={"token": token},
        http_no_proxy=["127.0.0.1"],
        skip_utf8_validation=True,  # which would take much of the 15 s
    )
    floor: set[Tile] = set()
    while text := link.recv():
        state = json.loads(text)
        if state["__type"] == "INITIAL":
            floor = {(x, y) for y in range(11) for x in range(20) if state["map"][y][x]}
        move = choose_move(floor, state)
        commands = [] if move == "WAIT" else [{"__type": "MoveCommand", "direction": move}]
        link.send(json.dumps({"__uid": state["__uid"], "commands": commands}))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: starter.py PORT TOKEN")
    try:
        play(sys.argv[1], sys.argv[2])
    except (websocket.WebSocketConnectionClosedException, ConnectionResetError, BrokenPipeError):
        pass  # the match is over
