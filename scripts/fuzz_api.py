"""Schemathesis's hooks for scripts/fuzz-api: they sign the caller in, and mix real values into generated requests.

Without real ids, nearly every request would end at a 404.
"""

import itertools
import os
import random
from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import schemathesis
from fuzz_api_world import (
    CALLER,
    GROUNDS,
    PASSWORD,
    PROSE,
    World,
    admin_id,
    lasting_case,
    new_name,
)

# How often an operation gets new things after it has changed or used up the last.
RENEWALS = 2
# What a database chokes on, and Schemathesis seldom sends. The last is too long for an index of PostgreSQL.
ENDINGS = ["\0", "\u202e😀", random.Random(0).randbytes(2400).hex()]
LIMITS = [2**31 - 1, 2**32 - 1, 2**63 - 1, 2**64 - 1]
ROLES = {"guest": {"person", "player"}, "operator": set()}

Value = str | Callable[[World], Any]
"""The name of one of the world's things, or a way to make a value."""


def made(value: Value, world: World) -> Any:
    return (attrgetter(value) if isinstance(value, str) else value)(world)


def fixed(value: object) -> Value:
    return lambda _: value


def each(names: str, values: dict[str, Value]) -> dict[str, dict[str, Value]]:
    return dict.fromkeys(names.split(), values)


def proof(kind: str) -> dict[str, Value]:
    return {
        "nonce": lambda world: getattr(world, kind)["nonce"],
        "signature": lambda world: getattr(world, kind)["signature"],
    }


# What an id is an id of, by the part of the path before it.
IDS: dict[str, Value] = {
    "cases": "case",
    "challenges": "challenge",
    "claims": fixed("C1"),
    "classes": "group",
    "decisions": "decision",
    "exhibits": "exhibit",
    "experts": "person",
    "markets": "market",
    "people": "person",
    "pupils": "pupil",
    "readings": "reading",
    "reports": "report",
    "retrials": "retrial",
    "reviewers": "person",
    "reviews": "review",
    "sessions": "session",
    "sets": "practice",
    "stakes": "stake",
    "tokens": "token",
    "trials": "trial_at_guess",
}
DRAFT: dict[str, Value] = {"id": "draft", "case": "draft_case"}
# The operations that need them in another state.
PATHS: dict[str, dict[str, Value]] = {
    **each("guess_first skip_first_guess extend_pause", {"id": "case_at_guess"}),
    **each("predict skip_prediction", {"id": "case_at_prediction"}),
    **each("get_set_case guess_set_case", {"case": "practice_case"}),
    **each("get_set_draft change_set delete_set publish_set", DRAFT),
    **each("change_set_case delete_set_case", DRAFT),
    "add_set_case": {"id": "empty_draft"},
    "intervene": {"id": "case_at_intervention"},
    "join_friend_challenge": {"id": "friend_challenge"},
    "predict_in_class": {"trial": "trial_at_prediction"},
    "predict_set_case": {"case": "guessed_case"},
    "unpublish": {"id": "published_case"},
}

NAME: dict[str, Value] = {"name": lambda _: new_name()}
CALL: dict[str, Value] = {"verdict": fixed("real"), "confidence": fixed("low")}
# No starter note is about it, so its trial is short.
INPUT: dict[str, Value] = {"input": fixed("Quillon Ferry had 412 inhabitants in 1961.")}
SECRET = fixed(PASSWORD)
STAKE = {field: fixed(value) for field, value in GROUNDS.items()}
# A body that the operation takes.
BODIES: dict[str, dict[str, Value]] = {
    **each("invite_person rename_me rename_pupil make_class add_token", NAME),
    **each("predict guess_first guess_set_case predict_set_case", CALL),
    **each("guess_in_class predict_in_class", CALL),
    **each("start_case verify read_input", INPUT),
    **each("look_up_cases claim_cases", {"ids": lambda world: [world.case]}),
    "add_set_case": {"case_id": lambda _: lasting_case(), "answer": fixed("fake")},
    "advance_class_trial": {"step": fixed(1)},
    "begin_set": {"kind": fixed("class"), "title": fixed("Medicine")},
    "challenge_friends": {"set_id": "practice"},
    "change_password": {"current_password": SECRET, "password": SECRET},
    "complaint": {
        "kind": fixed("report"),
        "subject": "report",
        "reason": fixed("spam"),
    },
    "connect_wallet": proof("connecting"),
    "decide_review": {"outcome": fixed("confirm"), "reasons": fixed(PROSE)},
    "delete_own_data": {"confirm": fixed(True), "password": SECRET},
    "intervene": {
        "kind": fixed("question"),
        "to": fixed("defence"),
        "text": fixed("Who says so?"),
    },
    "join_class": {"code": "class_code", **NAME},
    "make_appeal": {"text": fixed(PROSE)},
    "make_kit": {
        "claim_text": INPUT["input"],
        "platform": fixed("X"),
        "user_confidence": fixed(50),
    },
    "moderate": {"kind": fixed("name"), "subject": "person", "is_hidden": fixed(True)},
    "make_wallet_nonce": {"address": "address"},
    "open_challenge": {"report_id": "report", **STAKE},
    "order_sol_stake": {"report_id": "report_for_sol", **STAKE},
    "place_bet": {"position": fixed("wrong"), "amount": fixed(2)},
    "read_upload": {"file": fixed(b"The Avon bridge is 412 metres long.")},
    "rejoin_class": {"code": "return_code"},
    "reset_password": {"code": "reset_code", "password": SECRET},
    "sign_in": {"name": "account_name", "password": SECRET},
    "sign_in_with_wallet": proof("signing_in"),
    "sign_up": {"password": SECRET, **NAME},
    "start_class_trial": {"set_id": "practice", "case_id": "practice_case"},
}


class Mixer:
    """Gives each operation that changes things a world of its own. Those that only read share one."""

    def __init__(self) -> None:
        self.chance = random.Random(os.environ["SEED"])
        self.worlds: dict[str, World] = {}
        self.successes: Counter[str] = Counter()
        self.asked: Counter[str] = Counter()

    def mix(self, case: schemathesis.Case, name: str) -> None:
        world = self.worlds.setdefault("" if case.method == "GET" else name, World())
        self.asked[name] += 1
        # Two requests in three have the real ids. The third has each as chance has it.
        is_aimed = self.asked[name] % 3 != 0
        # A wholly valid request comes late, since it may leave the operation nothing more to do.
        is_valid = is_aimed and self.asked[name] > 6 and not self.successes[name]
        if is_valid:
            case.query.clear()
            case.headers.clear()
        case.headers.update(world.caller)
        # Wrong class codes are throttled by address, and no setting lifts that.
        case.headers["X-Forwarded-For"] = f"2001:db8:{self.asked.total() % 0xFFFF:x}::1"

        for before, part in itertools.pairwise(case.path.split("/")):
            key = part.strip("{}")
            value = PATHS.get(name, {}).get(key, IDS.get(before))
            if key == part or not value:
                continue
            # Schemathesis reuses the ids that it has seen, and the admin who prepares things must stay signed in.
            is_needed = case.path_parameters.get(key) == admin_id()
            if is_aimed or is_needed or self.chance.random() < 0.4:
                case.path_parameters[key] = made(value, world)

        real = BODIES.get(name, {})
        if is_valid and real:
            case.body = {key: made(value, world) for key, value in real.items()}
        elif isinstance(case.body, dict):
            case.body = self.mixed(case.body, real, world)
        case.query = self.mixed(case.query, {}, world)

    def mixed(
        self, generated: dict[str, Any], real: dict[str, Value], world: World
    ) -> dict[str, Any]:
        fields = dict(generated)
        if "language" in fields:
            real = {"language": fixed(self.chance.choice(["en", "it"])), **real}
        for key, value in real.items():
            roll, own = self.chance.random(), fields.get(key)
            if roll < 0.6:
                fields[key] = made(value, world)
            elif (
                roll < 0.75
                and isinstance(own, str)
                and isinstance(valid := made(value, world), str)
            ):
                fields[key] = valid + own
        for key, value in fields.items():
            if type(value) in (int, str) and self.chance.random() < 0.12:
                fields[key] = (
                    value + self.chance.choice(ENDINGS)
                    if type(value) is str
                    else self.chance.choice(LIMITS)
                )
        return fields

    def note(self, case: schemathesis.Case, name: str, status: int) -> None:
        with open(os.environ["FUZZ_TALLY"], "a", encoding="utf-8") as tally:
            tally.write(f"{name} {status}\n")
        self.successes[name] += status < 300
        if status < 300 and case.method != "GET" and self.successes[name] <= RENEWALS:
            del self.worlds[name]


MIXER = Mixer()


def name_of(case: schemathesis.Case) -> str:
    return str(case.operation.definition.raw["operationId"])


@schemathesis.hook
def before_load_schema(_: schemathesis.HookContext, document: dict[str, Any]) -> None:
    """Leaves out the operations that refuse the caller before they read anything. The Rust tests try those."""
    for path in document["paths"].values():
        for method, operation in list(path.items()):
            needed = set(operation.get("security", [{}])[0].get("bearer", []))
            if not needed <= ROLES.get(CALLER, needed):
                del path[method]


@schemathesis.hook
def before_call(
    _: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict[str, Any]
) -> None:
    MIXER.mix(case, name_of(case))


@schemathesis.hook
def after_call(
    _: schemathesis.HookContext,
    case: schemathesis.Case,
    response: schemathesis.Response,
) -> None:
    MIXER.note(case, name_of(case), response.status_code)
