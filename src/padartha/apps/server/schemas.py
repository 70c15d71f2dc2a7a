"""The shapes of requests and replies, from which the OpenAPI document is made."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from padartha.review.corpus import Line
from padartha.review.state import Progress, Question

MAX_READ = 200_000
# SQLite's and numpy's integers are bounded, and Python's are not.
MAX_NUMBER = 2**31
Number = Annotated[int, Field(ge=0, lt=MAX_NUMBER)]
_EXAMPLE = "किसान ने बैल को खेत में बाँधा।"
_MODEL = "An installed model's name. By default, the text's language chooses."


class _Request(BaseModel):
    # Any bound on length makes pydantic refuse a lone surrogate, which cannot be stored.
    model_config = ConfigDict(extra="forbid", str_min_length=0)


class TagRequest(_Request):
    text: str = Field(examples=[_EXAMPLE])
    model: str | None = Field(None, description=_MODEL)
    min_confidence: float = Field(0, ge=0, le=1, description="Below it, back off or abstain.")
    candidates: bool = Field(False, description="Add every sense with its probability.")
    explain: bool = Field(False, description="Add candidates and the words that decided.")


class ReadRequest(_Request):
    text: str = Field(examples=[_EXAMPLE])
    model: str | None = Field(None, description=_MODEL)


class NewText(_Request):
    name: str = Field(min_length=1, max_length=200, examples=["farm.txt"])
    text: str = Field(description="Plain text, CoNLL-U, CFILT or SemCor.", examples=[_EXAMPLE])


class NewAnswer(_Request):
    text: Number = Field(description="The text's id.")
    start: Number
    end: Number
    sense: str = Field(description='A sense id, or "none" if no sense fits.')


class NewAnswers(_Request):
    answers: list[NewAnswer] = Field(description="Saved together, and undone together.")


class QueueRequest(_Request):
    count: int = Field(40, ge=1, le=500, description="How many words.")
    lemma: str | None = Field(None, description="Only words of this lemma.")
    skip: set[str] = Field(set(), description="No words of these lemmas.")


class _Labelled(BaseModel):
    lemma: str
    pos: str
    sense: str | None
    gloss: str | None
    confidence: float | None
    category: list[str] | None = Field(description="Names from the root down.")
    category_id: str | None
    category_confidence: float | None
    animacy: str | None
    basis: str = Field(description="How the label was reached, or why there is none.")


class Token(_Labelled):
    text: str
    start: int = Field(description="In code points.")
    end: int


class Expression(_Labelled):
    tokens: list[int] = Field(description="Places in the sentence.")


class Sentence(BaseModel):
    text: str
    start: int
    model: str
    tokens: list[Token]
    expressions: list[Expression]


class Tagged(BaseModel):
    sentences: list[Sentence]


class Rendered(BaseModel):
    model: str
    html: str


class TextInfo(BaseModel):
    id: int
    name: str
    tokens: int
    passages: int


class Overview(BaseModel):
    model: str
    language: str
    models: list[str]
    texts: list[TextInfo]


class Questions(BaseModel):
    lemma: str
    pos: str
    senses: list[dict[str, Any]] = Field(description="id, gloss, category, synonyms, counterparts")
    categories: dict[str, dict[str, Any]]
    questions: list[Question]


class Queue(BaseModel):
    groups: list[Questions]
    progress: Progress


class Saved(BaseModel):
    batch: int


class Profile(BaseModel):
    counts: dict[str, int] = Field(description="Words by the id of their own category.")
    categories: dict[str, dict[str, Any]]


class Concordance(BaseModel):
    total: int
    lines: list[Line]
