"""What `opinion` and `topic` answer with. `dataclasses.asdict` turns any of these into plain data."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Label = Literal["positive", "neutral", "negative"]
Kind = Literal["person", "organization", "location", "date"]


@dataclass(frozen=True)
class Mood:
    """How many posts have each label, the way that they lean, and their mean score from -1 to 1."""

    posts: int
    positive: int
    neutral: int
    negative: int
    unjudged: int
    label: Label | None
    score: float | None


@dataclass(frozen=True)
class Period:
    started_at: datetime
    ended_at: datetime
    mood: Mood


@dataclass(frozen=True)
class Name:
    """A person, organization, location or date, with the mood of the posts that name it."""

    kind: Kind
    name: str
    mood: Mood
    lat: float | None
    lon: float | None


@dataclass(frozen=True)
class Place:
    """Where an event or a story took place, and how many of its posts say so."""

    name: str
    place_type: str
    region: str | None
    country: str | None
    lat: float
    lon: float
    posts: int


@dataclass(frozen=True)
class Post:
    """A post that stands for itself and for its `repeats`. A repost's text is by its `original_author`."""

    id: str
    created_at: datetime | None
    author: str | None
    text: str
    label: Label | None
    score: float | None
    repeats: int
    reposts: int
    likes: int
    is_repost: bool
    original_author: str | None
    url: str | None


@dataclass(frozen=True)
class Summary:
    """The mood of some posts and the names in them, the most named first."""

    mood: Mood
    people: list[Name]
    organizations: list[Name]
    places: list[Name]
    dates: list[Name]


@dataclass(frozen=True)
class Opinion(Summary):
    """What the posts of an event or a story say. Moods count every post, repeats too."""

    timeline: list[Period]
    posts: list[Post]
    place: Place | None
