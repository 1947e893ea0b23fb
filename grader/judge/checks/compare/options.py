"""The kinds of option that comparisons share."""

from typing import Annotated, Literal

from msgspec import Meta

Count = Annotated[int, Meta(ge=1, le=2_000)]
Tolerance = Annotated[float, Meta(ge=0)]
Order = Literal["same", "any"]
FunctionName = Annotated[str, Meta(pattern=r"^\w+$", description="a function's name, without brackets")]
