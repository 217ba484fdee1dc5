"""For a load balancer."""

from fastapi import APIRouter, Request
from sqlalchemy import select

from paperpitch.store.schema import tables
from paperpitch.web import models
from paperpitch.web.caller import Caller

router = APIRouter()


@router.get("/readyz", responses={503: {"model": models.Problem}})
async def readiness(request: Request) -> dict[str, str]:
    """Answers 200 while the server can read its database."""
    await Caller(request).arcade.database.read(select(tables.c.id).limit(1))
    return {"status": "ok"}
