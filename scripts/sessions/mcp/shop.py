"""A server as people write one with MCP's Python SDK."""

from __future__ import annotations

import base64
from datetime import datetime
from typing import Annotated

from mcp.server.mcpserver import Audio, Context, Image, MCPServer
from pydantic import BaseModel, Field

server = MCPServer("shop", instructions="Look an order up before you change it.")
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


class Order(BaseModel):
    id: int
    placed: datetime
    note: str | None = None


class Category(BaseModel):
    name: str
    children: list[Category] = []


@server.tool()
def get_order(note: str | None = None) -> Order:
    """Has a long id, and a time with no zone."""
    return Order(id=1234567890123456789, placed=datetime(2026, 1, 2, 3, 4, 5), note=note)


@server.tool()
def count(tree: Category) -> int:
    """Takes a recursive model."""
    return 1 + sum(count(child) for child in tree.children)


@server.tool()
def track(code: Annotated[str, Field(pattern=r"^(?P<code>[A-Z]{2})\d+$")]) -> str:
    """Has a pattern in Python's dialect."""
    return f"{code} is on its way."


@server.tool()
def tags() -> list[str]:
    return ["new", "größer", "安い"]


@server.tool()
def forget() -> None:
    """Returns nothing."""


@server.tool()
def refuse() -> str:
    raise ValueError("The order has shipped.")


@server.tool()
def photo() -> Image:
    return Image(data=base64.b64decode(PIXEL), format="png")


@server.tool()
def jingle() -> Audio:
    return Audio(data=b"RIFF", format="wav")


@server.tool()
async def export(ctx: Context) -> str:
    """Reports progress, and returns more than a model is shown."""
    await ctx.report_progress(1, 2)
    return "\n".join(f"row {row}" for row in range(20_000))


server.run()
