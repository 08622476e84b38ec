"""What every part of the params is made of."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Positive = Annotated[float, Field(gt=0, le=1000)]
Share = Annotated[float, Field(ge=0, le=1)]
Points = Annotated[float, Field(ge=-50, le=50)]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Season = Annotated[str, Field(pattern=r"^\d{4}(-\d\d)?$")]
Address = Annotated[str, Field(pattern=r"^https?://\S+$")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Sampler(Section):
    chains: int = Field(ge=2, le=16)
    warmup: int = Field(ge=1, le=20_000)
    draws: int = Field(ge=10, le=25_000)
    acceptance: float = Field(gt=0, lt=1)
    adapt_metric: bool
