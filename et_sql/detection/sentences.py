"""The patterns that `sql/titles/` finds headlines with."""

from et_sql.detection.tokens import LINK, MENTION

_PICTURE = r"[\p{So}\x{FE0F}\x{200D}\x{1F3FB}-\x{1F3FF}]"
_TAG = r"#[\p{L}\p{M}\p{N}_]+"
_SHORT_FORM = r"(?:[A-Z]\.)+|[A-Z][a-z]{1,2}\.|Prof\.|Govt\.|vs\."  # U.S., Dr., Sen.
_CREDIT = rf"\b(?:RT|QT|MT) {MENTION}:?|\(?\bvia {MENTION}\)?"
_LABEL = r"#?BREAKING(?: NEWS)? |(?i:#?breaking(?: news)?|update|just in|watch|video|live):"
_ADDRESS = rf"{MENTION}:|(?:{MENTION} )+{MENTION}|(?:{_TAG} )+{_TAG}"
_UNPAIRED = r"^[^\"“(]*[\"”)][^\"]*$|[“(][^”)]*$|(?:^| )['‘][^'’]*$"  # a quotation mark or bracket
_STYLED_LETTER = r"[\x{1D400}-\x{1D7FF}]"  # mathematical letters, used as bold type
_JOINING_WORD = "a|an|and|at|by|for|in|of|on|the|to|with"

PATTERNS = {
    "sentence_break": rf"(?i:{LINK})|{_CREDIT}| [|•–—-]+ |{_PICTURE}+|[\r。]",
    "sentence": rf"(?:(?:{_SHORT_FORM}|\S*[^\s.!?…]) +)*\S+",
    "leading_clutter": rf"^(?:[^\p{{L}}\p{{N}}#@$£€]|{_ADDRESS}|{_LABEL})+",
    "trailing_clutter": rf"(?:(?:[\s,]+(?:{_TAG}|{MENTION})){{2,}}|[\s.,:;|>~*–—-])+$",
    "personal": r"(?i)\b(?:i|my|me|we|our|you|your|u|lol|omg|wtf|fuck\w*|shit|yo|mi|je|ich)\b|(?-i:\bus\b)",
    "unfinished": rf"…|\.\.|^\p{{Ll}}|{_UNPAIRED}|{_STYLED_LETTER}|\b(?:{_JOINING_WORD})$",
    "sign_off": r" #\p{Lu}\p{Ll}*\p{Lu}\w*$",
    "needs_last_word": rf"(?i)^(?:\S+ ){{0,4}}\S+$|\b(?:{_JOINING_WORD}|about|from|happy|is|our|this) \S+$",
}
