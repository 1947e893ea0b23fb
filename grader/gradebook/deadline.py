"""The deadline, and how far a time lies after it."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from grader.errors import UserError, suggestion
from grader.text.dates import read_date

_END_OF_DAY = time(23, 59)
_REGION = re.compile(r"(?P<rest>.*?)[\s,]+[\[(]?(?P<zone>[A-Za-z]+(?:/[\w+-]+)+|UTC)[\])]?", re.DOTALL)
_OFFSET = re.compile(r"(?:Z|UTC|GMT|[+-]\d\d?(?::?\d\d)?)$")


@dataclass(frozen=True)
class Deadline:
    at: datetime  # in the zone in which times that name none are read

    @classmethod
    def stored(cls, due: str, zone: str) -> "Deadline":
        """The deadline from an ISO time and a zone's name. One of them must give the zone."""
        moment = datetime.fromisoformat(due)
        if not zone:
            return cls(moment)
        region = ZoneInfo(zone)
        readings = _readings(moment, region)
        if len(readings) > 1:
            raise UserError(
                f"The clocks change at {moment:%Y-%m-%d %H:%M} in {zone}, so that is not one moment. "
                f"Give --due with its offset, such as {readings[0].isoformat()}."
            )
        return cls(readings[0].astimezone(region))

    def __str__(self) -> str:
        offset = f"UTC{self.at.isoformat()[-6:]}"
        zone = f"{self.at.tzinfo} ({offset})" if isinstance(self.at.tzinfo, ZoneInfo) else offset
        return f"{self.at:%A %Y-%m-%d %H:%M}{f':{self.at.second:02}' if self.at.second else ''} {zone}"

    def seconds_until(self, moment: datetime | date) -> list[float]:
        """How long after the deadline a moment is. There are two answers if the clocks showed that time twice."""
        moment = _as_time(moment).replace(microsecond=0)
        if not self.at.second:
            moment = moment.replace(second=0)  # a deadline of 23:59 lasts to the end of that minute
        return sorted(map(self._by_the_clock, _readings(moment, self.at.tzinfo)))

    def _by_the_clock(self, moment: datetime) -> float:
        """A day ends at the deadline's time of day, also when it has 23 or 25 hours."""
        passed = moment.astimezone(timezone.utc) - self.at.astimezone(timezone.utc)
        shown = moment.astimezone(self.at.tzinfo).replace(tzinfo=None) - self.at.replace(tzinfo=None)
        return (passed if abs(passed) < timedelta(hours=12) else shown).total_seconds()


def parse_due(text: str) -> tuple[str, str]:
    """The time in ISO form, and the name of the zone if the text ends in one. Raises UserError."""
    region = _REGION.fullmatch(text.strip())
    rest, zone = (region["rest"], zone_named(region["zone"])) if region else (text.strip(), "")
    found = read_date(rest)
    if found is None or not 1970 < found.year < 9999:
        raise UserError(f'--due is {text!r}, which is not one clear time. Write it as "2025-10-06 23:59".')
    moment = _as_time(found)
    if moment.tzinfo and not _OFFSET.search(rest):
        # CST is both Chicago's and China's, and people write EST in summer too.
        raise UserError(f"--due is {text!r}. Name the zone by its region, such as America/New_York, or by its offset.")
    if zone and not moment.tzinfo:
        moment = Deadline.stored(moment.isoformat(), zone).at
    return moment.isoformat(), zone


def zone_named(name: str) -> str:
    """The zone's name as the database spells it. Raises UserError."""
    if name.upper() == "UTC":
        return "UTC"
    regions = {zone.casefold(): zone for zone in available_timezones() if "/" in zone}
    if name.casefold() not in regions:
        advice = suggestion(name, regions.values()) or " Name a region, such as America/New_York, or UTC."
        raise UserError(f"There is no time zone {name!r} here.{advice}")
    return regions[name.casefold()]


def local_zone() -> str:
    """The name of this computer's time zone. Raises UserError."""
    from tzlocal import get_localzone_name

    try:
        return zone_named(get_localzone_name() or "")
    except (UserError, LookupError, OSError, ValueError):
        raise UserError(
            "This computer's time zone is not known. Give one, as in --timezone America/New_York."
        ) from None


def _as_time(moment: datetime | date) -> datetime:
    return moment if isinstance(moment, datetime) else datetime.combine(moment, _END_OF_DAY)


def _readings(moment: datetime, zone: tzinfo | None) -> list[datetime]:
    if moment.tzinfo:
        return [moment]
    first, second = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    return [first] if first.utcoffset() == second.utcoffset() else [first, second]
