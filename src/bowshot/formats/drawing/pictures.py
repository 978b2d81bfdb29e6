"""A ruling on the battlefield as a picture, level by level."""

from bowshot.core.messages import Language
from bowshot.core.question import Question
from bowshot.core.ruling import Answer
from bowshot.formats.drawing import svg, text
from bowshot.formats.drawing.subjects import subject_of
from bowshot.games.dnd4e.rulebook import Rules


def as_text(
    question_id: str, question: Question, answer: Answer, rules: Rules, lang: Language, width: int
) -> list[text.Line]:
    """Lines of (text, Rich style) pieces. An attack's lines are too fine for text: it has none."""
    subject = subject_of(question_id, question, answer, rules)
    return [] if subject.kind == "attack" else text.draw(subject, lang, width)


def as_svg(
    question_id: str, question: Question, answer: Answer, rules: Rules, lang: Language
) -> str:
    return svg.draw(subject_of(question_id, question, answer, rules), lang)
