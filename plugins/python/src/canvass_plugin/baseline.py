"""The Baseline service."""

import json
import operator
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NoReturn

import grpc

from . import plugin_pb2 as wire
from .process import describe, serve

MISSING = -1  # any other answer is a position on its question's scale, from 0
_ANSWERS_PER_MESSAGE = 1 << 18


@dataclass(frozen=True)
class Scale:
    question: str
    kind: str  # "rating", "ordinal" or "nominal"
    size: int  # answers run from 0 to size - 1


@dataclass(frozen=True)
class Task:
    """Asks for count respondents like the people. The same task must give the same respondents."""

    scales: list[Scale]
    people: list[list[int]]  # one answer for each scale
    count: int
    seed: int = 0
    params: dict[str, Any] = field(default_factory=dict)
    weights: list[float] | None = None  # one for each person, averaging 1; None: all count equally


@dataclass(frozen=True)
class Sample:
    """Respondents, with what the report should say of the fit."""

    respondents: Iterable[Iterable[int]]
    fitted: int = 0  # how many of the people were fitted; 0: all
    filled: bool = False  # their gaps were filled first
    weighted: bool = False  # the fit heeds the weights; otherwise it is asked again, with people resampled by weight


def serve_baseline(generate: Callable[[Task], Iterable[Iterable[int]] | Sample]) -> NoReturn:
    """Serve a function that draws respondents, as lists or a NumPy array. It is called from several threads.

    It may raise ValueError for params that it cannot use.
    """

    def handle(messages: Iterator[wire.BaselineInput], context: grpc.ServicerContext) -> Iterator[wire.BaselineOutput]:
        task = _receive(messages)
        try:
            drawn = generate(task)
            yield from _send(drawn if isinstance(drawn, Sample) else Sample(drawn), len(task.scales))
        except ValueError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, describe(error))
        except Exception as error:  # noqa: BLE001 - the host shows the traceback as the plugin's last output
            traceback.print_exc()
            context.abort(grpc.StatusCode.INTERNAL, describe(error))

    handler = grpc.stream_stream_rpc_method_handler(
        handle, wire.BaselineInput.FromString, wire.BaselineOutput.SerializeToString
    )
    serve("Baseline", {"Generate": handler})


def _receive(messages: Iterator[wire.BaselineInput]) -> Task:
    received = list(messages)
    task = received[0].task
    width = len(task.scales)
    return Task(
        scales=[Scale(scale.question, scale.kind, scale.size) for scale in task.scales],
        people=[m.answers[start : start + width] for m in received for start in range(0, len(m.answers), width)],
        count=task.count,
        seed=task.seed,
        params=json.loads(task.params_json or "{}"),
        weights=[weight for message in received for weight in message.weights] or None,
    )


def _send(sample: Sample, width: int) -> Iterator[wire.BaselineOutput]:
    respondents = iter(sample.respondents)
    while some := list(islice(respondents, 1 + _ANSWERS_PER_MESSAGE // width)):
        answers: list[int] = []
        for number, respondent in enumerate(some, 1):
            answers += map(operator.index, respondent)
            if len(answers) != number * width:
                raise TypeError(f"a respondent must have one answer for each of the {width} questions")
        yield wire.BaselineOutput(answers=answers, fitted=sample.fitted, filled=sample.filled, weighted=sample.weighted)
