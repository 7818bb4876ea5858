"""The rule for near-duplicates, written out plainly and tried on all pairs, with no index."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein, Levenshtein

from et_sql import Engine, Settings, text_rules
from et_sql.core.pipeline import Pipeline
from et_sql.duplicates import search, words
from et_sql.duplicates.measures import MEASURES

UNSPACED = f"[{text_rules.UNSPACED}]"


@dataclass(frozen=True)
class Post:
    id: str
    text: str
    clean: str
    clauses: list[str]
    is_cut: bool
    claim: tuple


def cleaned_posts(engine: Engine) -> list[Post]:
    """The posts as the measures see them, in order of their claim to be kept."""
    with Pipeline(engine.store, search.step_values(Settings())) as pipeline:
        pipeline.inputs["verbatim_copies"] = "(select '' as post_id limit 0)"  # so that every post is cleaned
        pipeline.make("comparable_posts")
        rows = engine.runner.rows(
            "select id, text, words, is_cut, c.is_repost, c.created_at "
            f"from {pipeline.table('comparable_posts')} as c join {pipeline.table('posts')} on id = post_id "
            "where words is not null"
        )
    posts = []
    for id, text, paused, is_cut, is_repost, time in rows:
        clauses = [clause.strip() for clause in paused.split("|") if clause.strip()]
        clean = " ".join(clauses)
        posts.append(
            Post(id, text, clean, clauses, is_cut, (is_cut, -len(clean) * is_cut, is_repost, time, id))
        )
    return sorted(posts, key=lambda post: post.claim)


class Rule:
    def __init__(self, engine: Engine) -> None:
        keys = engine.runner.rows(
            "select key from read_parquet($file) where is_well_known", {"file": str(search.PLACES)}
        )
        self.places = {key for (key,) in keys}
        self.telling = set(words.telling_words())
        self.telling_ideographs = set(words.telling_ideographs())
        self.meaningful = words.meaningful_words()
        self.stumps = set(words.beginnings(words.ignored_words(())))

    def tells(self, text: str) -> bool:
        return bool(re.search(rf"{UNSPACED}|(^| )[-+−]?[$£€¥₹]?\d|n't( |$)", text)) or bool(
            self.telling.intersection(text.split())
        )

    def is_place(self, text: str) -> bool:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text))) in self.places

    def names_a_place(self, text: str, shared: str) -> bool:
        parts, shared = text.replace("'s", "").split(), shared.replace("'s", "")
        phrases = (" ".join(parts[a:b]) for a in range(len(parts)) for b in range(a + 1, len(parts) + 1))
        return any(
            self.is_place(phrase)
            for phrase in phrases
            if "@" not in phrase and f" {phrase} " not in f" {shared} "
        )

    def harmless(self, clauses: list[str]) -> bool:
        return len(" ".join(clauses).split()) <= search.ADDED_WORDS and not self.tells(" ".join(clauses))

    def tails(self, post: Post) -> list[tuple[str, list[str]]]:
        """Each harmless lead-in, with the clauses that follow it."""
        ways = range(min(len(post.clauses), search.ADDED_WORDS + 1))
        return [
            (" ".join(post.clauses[:n]), post.clauses[n:])
            for n in ways
            if self.harmless(post.clauses[:n]) and _is_enough(" ".join(post.clauses[n:]))
        ]

    def extends(self, longer: Post, shorter: Post) -> bool:
        return _is_enough(shorter.clean) and any(
            " ".join(rest[:end]) == shorter.clean
            and self.harmless(rest[end:])
            and not any(self.names_a_place(part, shorter.clean) for part in (lead_in, " ".join(rest[end:])))
            for lead_in, rest in self.tails(longer)
            for end in range(1, len(rest) + 1)
        )

    def completes(self, longer: Post, cut: Post) -> bool:
        for lead_in, rest in self.tails(longer) if cut.is_cut else ():
            for cut_lead_in, cut_rest in self.tails(cut):
                whole, start = " ".join(rest), " ".join(cut_rest)
                last = start.split()[-1]
                completed = last + whole[len(start) :].partition(" ")[0]
                differing = [lead_in, cut_lead_in, last * (len(last) >= 4 and self.is_place(completed))]
                if (
                    whole.startswith(start)
                    and _is_enough(start, start if completed == last else start.removesuffix(last))
                    and not (lead_in and cut_lead_in)
                    and not re.match(r"\d\S", whole[len(start) - 1 :])
                    and not any(self.names_a_place(part, whole) for part in differing)
                ):
                    return True
        return False

    def misspells(self, a: Post, b: Post) -> bool:
        ours, theirs = a.clean.split(), b.clean.split()
        if len(ours) != len(theirs) or len(ours) < 2 * search.SHARED_WORDS:
            return False
        differing = [(x, y) for x, y in zip(ours, theirs, strict=True) if x != y]
        if len(differing) != 1:
            return False
        [(x, y)] = differing
        return (
            x[0] == y[0]
            and max(len(x), len(y)) >= search.MISSPELT_LETTERS
            and DamerauLevenshtein.distance(x, y) == 1
            and x in a.text
            and y in b.text
            and all(re.fullmatch("[a-z']+", word) for word in (x, y))
            and not any(self.tells(word) or self.names_a_place(word, "") for word in (x, y))
        )

    def start_of(self, post: Post) -> str:
        """Without what could be half a stop word."""
        rest, _, last = post.clean.rpartition(" ")
        return rest if last in self.stumps else post.clean

    def stops_short(self, cut: Post, whole: Post) -> bool:
        start, ending = self.start_of(cut), re.sub(text_rules.LINK, "", cut.text).rstrip()[-1:]
        is_long = len(cut.clean.split()) > 2 * search.SHARED_WORDS or _has_many_letters(cut.clean)
        if cut.is_cut or not (is_long and whole.clean.startswith(start) and re.match(r"[^\W_]|,", ending)):
            return False
        lost, clause = whole.clean[len(start) :], "|".join(whole.clauses)[len(start) :].partition("|")[0]
        stump = "" if re.match(f" |{UNSPACED}", lost) else start.split()[-1]
        word = stump + lost.lstrip().partition(" ")[0]
        if not clause or word in self.meaningful or word.endswith("n't"):
            return False
        if stump:
            is_other_place = len(stump) >= 4 and self.is_place(stump) and self.is_place(word)
            is_odd = lost[0] == "'" or re.search(r"\d|^@", stump) or is_other_place
            return not is_odd and (" " in lost or word in whole.text)
        return (
            cut.claim > whole.claim
            and word in whole.text
            and not self.tells(re.sub(UNSPACED, " ", clause))
            and self.telling_ideographs.isdisjoint(word)
            and not self.names_a_place(clause, start)
        )

    def pads(self, longer: Post, shorter: Post) -> bool:
        if not all(_has_many_letters(post.clean) for post in (longer, shorter)):
            return False
        ours, theirs = (re.sub(f" ?({UNSPACED}+) ?", r"\1", post.clean) for post in (longer, shorter))
        harmless = set(re.findall(f"[{text_rules.IDEOGRAPHS}]", ours)) - self.telling_ideographs
        shortened = {ours[:n] + ours[n + 1 :] for n, letter in enumerate(ours) if letter in harmless}
        return bool(harmless) and theirs in {ours, *shortened}

    def copies(self, a: Post, b: Post) -> bool:
        """Whether `a` repeats `b`."""
        tests = (self.extends, self.completes, self.misspells, self.pads)
        either_way = (test(*pair) for test in tests for pair in ((a, b), (b, a)))
        return self.stops_short(a, b) or (a.claim > b.claim and any(either_way))


def duplicates(engine: Engine, settings: Settings) -> dict[str, str]:
    """The kept post of each repeat."""
    posts, rule, measure = cleaned_posts(engine), Rule(engine), MEASURES[settings.measure]
    firsts: dict[str, Post] = {}
    for post in posts:
        firsts.setdefault(post.clean, post)
    texts = list(firsts.values())
    originals = defaultdict(list)
    for original, copy in _possible_pairs(texts, rule):
        a, b = texts[copy], texts[original]
        if rule.copies(a, b) and (score := measure(a.clean, b.clean)) >= search.threshold(settings):
            originals[copy].append((-score, original))
    kept = {text.clean: text.id for text in texts}
    for copy, choices in originals.items():
        if choices := [choice for choice in choices if choice[1] not in originals]:
            kept[texts[copy].clean] = texts[min(choices)[1]].id
    return {post.id: kept[post.clean] for post in posts if kept[post.clean] != post.id}


def _is_enough(text: str, whole_words: str | None = None) -> bool:
    whole = (text if whole_words is None else whole_words).split()
    return len(whole) >= search.SHARED_WORDS or bool(re.search(f"{UNSPACED}{{8}}", text))


def _has_many_letters(text: str) -> bool:
    return len(re.findall(UNSPACED, text)) >= 2 * search.SHARED_LETTERS


def _possible_pairs(texts: list[Post], rule: Rule) -> set[tuple[int, int]]:
    """Scans all texts for each one. The rule needs one to hold the other's end, or to be two edits away."""
    cleans = [text.clean for text in texts]
    joined, ends = "\n".join(cleans), list(accumulate(len(clean) + 1 for clean in cleans))
    pairs = set()
    for number, text in enumerate(texts):
        others = [
            n
            for *_, n in process.extract(
                text.clean, cleans, scorer=Levenshtein.distance, score_cutoff=2, limit=None
            )
        ]
        if tails := rule.tails(text):
            end, at = " ".join(tails[-1][1]) if text.is_cut else rule.start_of(text), -1
            while (at := joined.find(end, at + 1)) >= 0:
                others.append(bisect_right(ends, at))
        pairs.update(pair for other in set(others) - {number} for pair in ((number, other), (other, number)))
    return pairs
