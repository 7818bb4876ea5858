"""The patterns that `sql/detect/describe/` finds headlines and labels with."""

from et_sql.detection.tokens import DECIMAL
from et_sql.text_rules import HASHTAG, LINK, MENTION, UNSPACED

_PICTURE = r"[\p{So}\x{FE0F}\x{200D}\x{1F3FB}-\x{1F3FF}]"
_SHORT_FORM = r"(?:[A-Z]\.)+|[A-Z][a-z]{1,2}\.|Prof\.|Govt\.|vs\."  # U.S., Dr., Sen.
_CREDIT = rf"\b(?:RT|QT|MT) {MENTION}:?|\(?\bvia {MENTION}\)?"
_LABEL = r"#?BREAKING(?: NEWS)? |(?i:#?breaking(?: news)?|update|just in|watch|video|live):"
_ADDRESS = rf"{MENTION}:|(?:{MENTION} )+{MENTION}|(?:{HASHTAG} )+{HASHTAG}"
_UNPAIRED = r"^[^\"“(]*[\"”)][^\"]*$|[“(][^”)]*$|(?:^| )['‘][^'’]*$"  # a quotation mark or bracket
_STYLED_LETTER = r"[\x{1D400}-\x{1D7FF}]"  # mathematical letters, used as bold type
_JOINING_WORD = "a|about|an|and|at|by|for|from|happy|in|is|of|on|our|the|this|to|with"
_LAUGHTER = "lol|lmf?ao+|rofl|(?:ha){2,}|(?:ja){2,}|mdr+|ptdr+|smh"
_OBSERVING = "happy|birthday|anniversa|years ago|on this day|feliz|aniversari|joyeu|jahrestag|selamat"

# The first word of a sentence that tells readers what to do, and of one that leans on the sentence before it.
_URGING = (
    "stay|vote|watch|read|listen|join|check|let|don|do|make|be|keep|get|take|call|help|remember|learn|see"
)
_LEANING = "and|but|so|also|because|this|that|these|it|he|she|they|his|her|their|here|why|what|how|yes|no"

PATTERNS = {
    "markdown": r"\*\*|__|\[([^\]\n]*)\]\([^)\s]*\)?",
    "sentence_break": rf"{LINK}|{_CREDIT}| [|•–—-]+ |{_PICTURE}+|[\r。]",
    "sentence": rf"(?:(?:{_SHORT_FORM}|\S*[^\s.!?…]) +)*\S+",
    "leading_clutter": rf"^(?:[^\p{{L}}\p{{N}}#@$£€]|{_ADDRESS}|{_LABEL})+",
    "trailing_clutter": rf"(?:(?:[\s,]+(?:{HASHTAG}|{MENTION})){{2,}}|[\s.,:;|>~*–—-])+$",
    "personal": r"(?i)\b(?:i|my|me|we|our|you|your|u|lol|omg|wtf|fuck\w*|shit|yo|mi|je|ich)\b|(?-i:\bus\b)",
    "unfinished": rf"…|\.\.|^\p{{Ll}}|{_UNPAIRED}|{_STYLED_LETTER}|(?i:\b(?:{_JOINING_WORD}))$",
    "lower_case": r"^[a-z0-9 -/:-@]+$",
    "tags_only": rf"^(?:(?:{HASHTAG}|{MENTION}|[\p{{L}}\p{{N}}]+\d)[\s,]*)+$",
    "urging": rf"(?i)^(?:{_URGING})\b|\b(?:please|tune in|click|sign up|join (?:me|us)|\d+ ?[ap]\.?m)\b",
    "doubtful": r"(?i)\?|\b(?:rumou?r\w*|apparently|maybe|imagine|unconfirmed|hope|wish|if)\b",
    "leaning": rf"(?i)^(?:{_LEANING})\b",
    "jesting": rf"(?i)\b(?:{_LAUGHTER})\b|#sarcasm| /s\b|[😂🤣🙄😜🤡😅😏]|;-?\)",
    "reporting": rf"{LINK}|(?i:\bbreaking\b)",
    "observing": rf"(?i:\b(?:{_OBSERVING})|годовщин|с дн[её]м|ذكرى)|\p{{Lu}}\p{{Ll}}+ ?(?:Day|Week|Month)\b",
    "clause_break": rf"[,;:!?()\[\]\"“”«»/|]+(?: |$)|(?:^| )[(\"“«]| [&+] |{MENTION}",
    "token": rf"[ '’-]?(?:{DECIMAL}%?|(?:[^\P{{L}}{UNSPACED}]|\p{{N}})[\p{{L}}\p{{M}}\p{{N}}%]*)",
    "hump": r"(\p{Ll})(\p{Lu}|\d{4})|(\p{Lu})(\p{Lu}\p{Ll}{3})",
    "sign_off": rf" {HASHTAG}$",
}
