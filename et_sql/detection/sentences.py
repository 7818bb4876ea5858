"""The patterns that `sql/detect/describe/` finds headlines and labels with.

They avoid Unicode's classes of letters, since one takes longer to compile than a small file does to read.
"""

from et_sql.detection import cues
from et_sql.text_rules import LINK, MENTION

_EDGE = r"\s!-/:-@\[-^`{-~“”‘’«»„¿¡…،"  # the inside of a class: what may stand beside a word
_CAPITAL = "A-ZÀ-ÖØ-ÞΑ-ΩА-ЯЁЄІЇ"
_SMALL = "a-zß-öø-ÿά-ώа-яёєії"
_TAG = rf"#[^{_EDGE}]+"


def _any_of(*lists: str, before: str = f"(?:^|[{_EDGE}])", after: str = f"(?:$|[{_EDGE}])") -> str:
    """A whole word from these lists of cues, in any case."""
    words = "|".join(" ".join(lists).split()).replace("*", r"\S*").replace("_", " ")
    return f"{before}(?i:{words}){after}"


_PICTURE = r"[\x{2190}-\x{2BFF}\x{1F000}-\x{1FAFF}\x{FE0F}\x{200D}\x{20E3}\x{203C}\x{2049}]"
_SHORT_FORM = (  # U.S., Dr., Sen.
    rf"(?:[{_CAPITAL}]\.)+|(?:[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{{1,2}}|vs?|\(?i\.e|\(?e\.g"
    r"|No|Sec|Sen|Rep|Gov|Govt|Gen|Col|Rev|Prof|Capt|Pres|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\."
)
_CREDIT = rf"\(?\bvia(?: {MENTION}\)?| *$)"
_ADDRESS = rf"{MENTION}:|(?:{MENTION} )+{MENTION}|(?:{_TAG} )+{_TAG}"
_FLAGGED = rf"#?BREAKING(?: NEWS)? |{_any_of(cues.FLAGGING, before='#?', after=' ?[:|/]')}"
_UNPAIRED = r'^[^"]*"[^"]*$|^[^“«(]*[”»)]|[“«(][^”“»)]*$|(?:^| )[\'‘][^\'’]*$'  # a quotation mark or bracket
_MARK = r"[!\"#&-/:-?\[\]{|}“”‘’«»„¿¡…،–—]"
_STYLED_LETTER = r"[\x{1D400}-\x{1D7FF}]"  # mathematical letters, used as bold type
_DANGLING = _any_of(cues.JOINING, before=" ", after="$")
_NO_LABEL = _any_of(cues.GREETING, cues.JUDGING, cues.ATTRIBUTING, cues.JOINING, before="^", after="$")
_SIGNATURE = rf"#(?:[{_SMALL}]|[^{_EDGE}]+[{_CAPITAL}0-9_])[^{_EDGE}]*"  # a hashtag that is no plain name

PATTERNS = {
    # Cutting a post into sentences.
    "odd_space": r"[\t\x{A0}\x{2000}-\x{200B}\x{202F} ]{2,}|[\t\x{A0}\x{2000}-\x{200B}\x{202F}]",
    "quoting": rf"\b(?:RT|QT|MT|rt) [\"“]?{MENTION}:?|[\"“]{MENTION}:",
    "markdown": r"\*\*|__|~~|[\x{200E}\x{200F}\x{2066}-\x{2069}]|\[([^\]\n]*)\]\([^)\s]*\)?",
    "sentence_break": rf"{LINK}|{_CREDIT}| [|•–—-]+>* |{_PICTURE}+|[\r\n。【】]| >>+ ",
    "sentence": rf"(?:(?:{_SHORT_FORM}|\S*[^\s.!?…\"”»]|\S*[^\s.!?…][\"”»]) +)*\S+",
    "leading_clutter": rf"^(?:[\s!%&)-/:-?\\-`{{-~·•–—…”»\x{{200C}}-\x{{200F}}]|{_ADDRESS}|{_FLAGGED})+",
    "tag": _TAG,
    "last_tag": _any_of(cues.JOINING, before="( ", after=rf" )#([^{_EDGE}]+(?:$|[ ,.]))"),
    "trailing_clutter": rf"(?:(?:[\s,]+[#@]\S+){{2,}}|\s{_SIGNATURE}|[\s.,:;|>~*–—-])+$",
    # What marks a post.
    "reporting": rf"{LINK}|(?i:\bbreaking\b)",
    "attachment": r"(?:https?://)?(?:www\.|pic\.|pbs\.|video\.)?\b(?:twitter|x|twimg|instagram)\.com/\S*",
    "jesting": rf"{_any_of(cues.LAUGHING)}|#sarcasm| /s\b|[😂🤣🙄😜🤡😅😏🤔🤦]|;-?\)",
    "replying": "^@",
    "appealing": _any_of(cues.APPEALING),
    "observing": rf"{_any_of(cues.OBSERVING)}|[A-Z][a-z]+ ?(?:Day|Week|Month)\b",
    # What marks a sentence.
    "personal": rf"{_any_of(cues.PERSONAL)}|(?:^| )(?:I|us)\b",
    "judging": _any_of(cues.JUDGING),
    "greeting": _any_of(cues.GREETING),
    "doubtful": rf"[?؟？]|{_any_of(cues.DOUBTING)}",
    "urging": rf"{_any_of(cues.URGING, before='^')}|(?i:\d ?[ap]\.?m\.? ?(?:to|until|-|–) ?\d)",
    "leaning": _any_of(cues.LEANING, before="^"),
    "unfinished": rf"…|\.\.|^[{_SMALL}]|{_UNPAIRED}|{_STYLED_LETTER}|{_DANGLING}",
    "stressed": rf"[{_CAPITAL}]{{6}}|[{_CAPITAL}]{{4}} [{_CAPITAL}]{{4}}",
    "tags_only": rf"^(?:(?:[#@]\S+|[^{_EDGE}]+\d)[\s,]*)+$",
    "exclaiming": "[!！]",
    "showing": _any_of(cues.SHOWING),
    "run_on": r"^.{30}.*: [^\"“«'‘].{30}",  # a headline and then the start of its article
    "attributed": _any_of(cues.ATTRIBUTING),
    # Spelling a title, and making a label of it.
    "named_handle": r"^\.?@((?:[A-Z][a-z]+){2,}|[A-Z][a-z]+[A-Z]{2}[a-z]{3,})\b",
    "hump": rf"([{_SMALL}])([{_CAPITAL}]|\d{{4}})",
    "late_hump": rf"([{_CAPITAL}0-9])([{_CAPITAL}][{_SMALL}]{{3}})",
    "quoted_whole": r'^["“«‘]([^"“”«»]*?)\.?["”»’](?: #\S+)?$',
    "small_words": rf" [{_SMALL}]{{4}}",  # which a headline with every word in capitals lacks
    "word_edges": rf"^{_MARK}+|{_MARK}+$",
    "elided": "^[dl]['’]|['’]s$",
    "short_form": f"^(?:{_SHORT_FORM})$",
    "no_label": rf"{_NO_LABEL}|\d{{6}}",  # the last is a telephone number
    "slogan": _any_of(cues.URGING, cues.GREETING, cues.JUDGING, cues.PERSONAL, cues.DEMANDING),
    "governing": _any_of(cues.GOVERNING, before="^", after="$"),
    "denying": _any_of(cues.DENYING, before="(?:^| )", after="(?:$| )"),
}
