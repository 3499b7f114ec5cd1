#!/usr/bin/env python3
"""An airspeed indicator in the terminal. It needs `pip install websockets`, and a daemon that is running.

    examples/gauge.py [ADDRESS [CODE]]

For a real needle, write `share` to the serial port of the board that drives it.
"""

import asyncio
import json
import sys

import websockets

FULL_SCALE_M_S = 40.0
WIDTH = 40


def show(airspeed_m_s: float) -> None:
    share = min(airspeed_m_s / FULL_SCALE_M_S, 1.0)
    print(f"\r[{'#' * round(share * WIDTH):{WIDTH}}] {airspeed_m_s:4.1f} m/s", end="", flush=True)


async def follow(address: str = "127.0.0.1:7470", code: str = "") -> None:
    url = f"ws://{address}/api/v1/stream?rate=20&code={code}"
    async with websockets.connect(url) as stream:  # type: ignore[attr-defined]  # Version 10 imports it lazily.
        async for text in stream:
            match json.loads(text):
                case {"state": {"aircraft": [ours, *_]}}:
                    show(ours["airspeed_m_s"])
                case {"event": {"type": "break", "text": words}}:
                    print(f"\n{words}")


if __name__ == "__main__":
    try:
        asyncio.run(follow(*sys.argv[1:]))
    except KeyboardInterrupt:
        print()
