"""Labelled posts, varied so that the networks learn more than one corpus's names and habits."""

import html
import re
from itertools import pairwise
from random import Random

from benchmarks.entity_scores import Labelled

# A post is a list of stretches of text, each with its kind of name or None.
Post = list[tuple[str, str | None]]
Pool = dict[str, list[str]]  # names by kind

TITLES = (
    "President|Vice President|VP|Prime Minister|PM|Chancellor|Minister|Secretary|Senator|Sen.|Sen|Rep.|Rep|"
    "Congressman|Congresswoman|Representative|Speaker|Leader|Chairman|Governor|Gov.|Gov|Mayor|Judge|Justice|"
    "Attorney General|Officer|Chief|Captain|Gen.|Sgt.|Coach|Professor|Prof|Dr.|Dr|Mr.|Mr|Mrs.|Mrs|Ms.|CEO|"
    "Sec.|Sec|Reverend|Rev.|Ambassador|Commissioner|Director|Sheriff|Councillor|Cllr|Sir"
)
SLOGANS = ("PrayFor{}", "Save{}", "Free{}", "ThankYou{}", "StandWith{}", "{}Strong", "{}Floods", "{}Attack")
STORMS = ("Hurricane", "hurricane", "Storm", "Tropical Storm", "Typhoon", "typhoon", "Cyclone", "Superstorm")
_TITLED = re.compile(rf"(?:(?:{TITLES.replace('.', '')})\b ?\.? ?)*", re.IGNORECASE)
_PARTED = re.compile(
    r"(?<=[#@($]) (?=\w|$)| (?=n't|['’](?:s|m|d|ll|re|ve)\b|[,.!?:;%)]+(?: |$))|"
    r"(?<=\w) (?=['’] )|(?<=['’]) (?=[smtd]\b)"
)
_SIGN = re.compile(r"(?<=\w)(['’./-])(?=\w)|([#@])(?=\w)")


def stretches(text: str, names: list[tuple[int, int, str]]) -> Post:
    post, done = [], 0
    for start, end, kind in sorted(names):
        if kind == "person":  # the corpora are of two minds about titles; here they are no part of a name
            start = _TITLED.match(text, start, end).end()
        if start < end:
            post += [(text[done:start], None), (text[start:end], kind)]
            done = end
    return [(html.unescape(part), kind) for part, kind in [*post, (text[done:], None)]]


def from_tokens(post: Labelled) -> Post:
    def offset(token: int) -> int:
        return sum(len(before) + 1 for before in post.tokens[:token])

    names = []
    for start, end, kind in post.names():
        # The corpus runs neighbouring hashtags together.
        cuts = [
            start,
            *(token for token in range(start + 1, end) if re.match(r"#\w", post.tokens[token])),
            end,
        ]
        names += [(offset(first), offset(last) - 1, kind) for first, last in pairwise(cuts)]
    return stretches(post.text, names)


def as_typed(post: Post) -> Post:
    """The corpora put spaces around marks; people don't."""
    joined: Post = []
    for text, kind in post:
        if kind and joined and joined[-1][0].endswith("# "):
            joined[-1], text = (joined[-1][0][:-2], None), "#" + text
        joined.append((_PARTED.sub("", text), kind))
    return joined


def headline(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in text.split(" "))


class Variations:
    """`pools` hold names to swap in. `made_up` is one of them, and also has state codes and common words."""

    def __init__(self, pools: list[Pool], made_up: Pool, random: Random) -> None:
        self.pools, self.made_up, self.random = [*pools, made_up], made_up, random

    def vary(self, post: Post, swapping: float) -> Post:
        random = self.random
        if random.random() < 0.6:
            post = as_typed(post)
        elif random.random() < 0.4:
            post = [(_SIGN.sub(lambda sign: f" {sign[0]} ", text), kind) for text, kind in post]
        if random.random() < swapping:
            post = [stretch for text, kind in post for stretch in self._another(text, kind)]
        if random.random() < 0.3:
            post = [(text if kind else self._disguised(text), kind) for text, kind in post]
        if random.random() < 0.1:  # as in "Grateful for your help"
            opening = post[0][0].split(" ", random.randint(1, 4))[-1]
            post = [(opening[:1].upper() + opening[1:], post[0][1]), *post[1:]]
        if random.random() < 0.08:
            post = [*post, *((f" {self._hashtag()}", None) for _ in range(random.randint(1, 3)))]
        recase = random.choices([str, str.lower, str.upper, headline], [83, 10, 3, 4])[0]
        return [(recase(text), kind) for text, kind in post]

    def scrambled(self, post: Post, other: Post, vocabulary: list[str]) -> Post:
        """New surroundings for the names. Their labels no longer hold, so only a teacher can tell them."""
        random = self.random
        parts = "".join(text for text, _ in post).split(" ")
        if random.random() < 0.4:
            more = "".join(text for text, _ in other).split(" ")
            parts = parts[: random.randint(1, len(parts))] + more[random.randrange(len(more)) :]
        if random.random() < 0.25:
            first = random.randrange(len(parts))
            parts = parts[first : first + random.randint(2, 12)]
        for _ in range(random.randrange(4)):
            at, word = (
                random.randrange(len(parts)),
                vocabulary[int(len(vocabulary) ** random.random() ** 0.5)],
            )
            parts[at] = word.title() if parts[at].istitle() else word
        if random.random() < 0.2:
            parts = [part.lower() if random.random() < 0.6 else part for part in parts]
        return [(" ".join(parts), None)]

    def _hashtag(self) -> str:
        tag = "".join(map(str.title, self.random.choices(self.made_up["word"], k=self.random.randint(1, 3))))
        return "#" + (tag if self.random.random() < 0.7 else tag.lower())

    def _disguised(self, text: str) -> str:
        """Ordinary words that look like a name, and line breaks."""
        random, parts = self.random, text.split(" ")
        first = random.randrange(len(parts))
        some = parts[first : first + random.randint(1, 3)]
        if all(part.isalpha() and part.islower() and len(part) > 2 for part in some):
            forms = ["#" + "".join(map(str.title, some)), " ".join(some).title(), " ".join(some).upper()]
            parts[first : first + len(some)] = [random.choice(forms)]
        return " ".join(parts).replace(". ", random.choice([". ", "\n", ".\n\n"]))

    def _another(self, text: str, kind: str | None) -> Post:
        random = self.random
        pool = random.choice(self.pools)
        if kind not in pool:
            return [(text, kind)]
        name = random.choice(pool[kind]).lstrip("#")
        if random.random() < 0.02:
            return [(f"{random.choice(STORMS)} {random.choice(self.made_up['person']).split()[0]}", None)]
        if text.startswith("#"):
            slogan = random.choice(SLOGANS) if random.random() < 0.2 else "{}"
            return [("#" + slogan.format(re.sub(r"\W", "", name)), kind)]
        if kind == "location" and random.random() < 0.1:
            return [(name, kind), (", ", None), (random.choice(self.made_up["region"]), kind)]
        if kind == "person" and random.random() < 0.15:
            return [(random.choice(TITLES.split("|")) + " ", None), (name, kind)]
        return [(name, kind)]
