"""What `Engine.report` returns. A notebook shows either of these as the page itself."""

from dataclasses import dataclass, field
from html import escape
from pathlib import Path

# The page gets no access to the notebook. Its links open in a new tab, and its posts can be downloaded.
_ALLOWED = "allow-scripts allow-popups allow-popups-to-escape-sandbox allow-downloads"


@dataclass(frozen=True)
class Report:
    """A page that was written to no file."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="et-sql report" sandbox="{_ALLOWED}" srcdoc="{escape(self.html)}" '
            'style="width: 100%; height: 800px; border: 0; background: white"></iframe>'
        )


class ReportFile(type(Path())):  # type: ignore[misc]  # Python 3.11 cannot extend Path itself
    """The path of a page."""

    def _repr_html_(self) -> str | None:
        is_page = self.suffix.lower() in {".html", ".htm"} and self.is_file()  # unlike its `parent`
        return Report(self.read_text(encoding="utf-8"))._repr_html_() if is_page else None
