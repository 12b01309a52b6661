"""Things that exist on the server under test, for scripts/fuzz-api. Each is made through the API when first needed."""

import itertools
import os
import re
import time
from functools import cache, cached_property
from typing import Any

import requests
from base58 import b58encode
from nacl.signing import SigningKey

CALLER = os.environ["FUZZ_CALLER"]
PASSWORD = "a throwaway password"
# The starter notes refute it. It is about health, so its published verdict goes to a reviewer.
CLAIM = "Antibiotics cure the common cold."
PROSE = (
    "The sources that the court read say otherwise, and a second look at them shows it. "
    * 2
)
GROUNDS = {
    "claim_id": "C1",
    "stake": 2,
    "explanation": PROSE,
    "sources": ["https://one.example/a", "https://two.example/b"],
}
NUMBERS = itertools.count(1)

Headers = dict[str, str]


def send(
    who: Headers, method: str, path: str, body: object = None
) -> requests.Response:
    url = f"{os.environ['FUZZ_URL']}/api/v1{path}"
    reply = requests.request(method, url, json=body, headers=who, timeout=300)
    if not reply.ok:
        raise RuntimeError(f"cannot prepare: {method} {path} gave {reply.text}")
    return reply


def get(who: Headers, path: str) -> Any:
    return send(who, "GET", path).json()


def post(who: Headers, path: str, **body: object) -> Any:
    return send(who, "POST", path, body).json()


def sign_in(path: str, **body: object) -> Headers:
    session = send({}, "POST", path, body).cookies["assize_session"]
    return {"Cookie": f"assize_session={session}"}


def new_name() -> str:
    return f"{CALLER} {next(NUMBERS)}"


def code_in(invitation: str) -> str:
    return str(re.findall(r"#([\w-]+)", invitation)[0])


@cache
def admin() -> Headers:
    code = code_in(os.environ["FUZZ_INVITATION"])
    return sign_in("/password-reset", code=code, password=PASSWORD)


def id_of(who: Headers) -> str:
    return str(get(who, "/me")["person"]["id"])


@cache
def admin_id() -> str:
    return id_of(admin())


def member(name: str, *roles: str) -> Headers:
    who = sign_in("/accounts", name=name, password=PASSWORD)
    if roles:
        send(admin(), "PATCH", f"/admin/people/{id_of(who)}", {"roles": roles})
    return who


def case_until(status: str, **options: object) -> str:
    """A visitor's case, which opens for whoever has its id. Earlier pauses are passed."""
    path = (
        "/cases/"
        + post({}, "/cases", input=CLAIM, **{"depth": "quick"} | options)["id"]
    )
    while (case := get({}, path))["status"] != status:
        if case["status"] == "awaiting_intervention":
            post({}, f"{path}/interventions", kind="pass")
        elif case["status"] != "running":
            raise RuntimeError(
                f"cannot prepare: the case is {case['status']}, {case.get('error')}"
            )
        time.sleep(0.2)
    return str(case["id"])


@cache
def lasting_case() -> str:
    """A finished case that no request may delete."""
    return case_until("finished")


class World:
    """The caller, and the things that one operation may use up."""

    @cached_property
    def name(self) -> str:
        return new_name()

    @cached_property
    def caller(self) -> Headers:
        if CALLER == "operator":
            return {"Authorization": f"Bearer {os.environ['FUZZ_KEY']}"}
        return sign_in("/guests") if CALLER == "guest" else member(self.name, "admin")

    @cached_property
    def teacher(self) -> Headers:
        return self.caller if CALLER == "member" else admin()

    @cached_property
    def stranger(self) -> Headers:
        return member(new_name(), "reviewer")

    @cached_property
    def person(self) -> str:
        return id_of(self.stranger)

    @cached_property
    def account_name(self) -> str:
        return str(get(self.stranger, "/me")["person"]["name"])

    @cached_property
    def reset_code(self) -> str:
        return code_in(post(admin(), "/admin/people", name=new_name())["path"])

    @cached_property
    def session(self) -> str:
        return str(get(self.caller, "/me/sessions")[0]["id"])

    @cached_property
    def token(self) -> str:
        return str(post(self.caller, "/me/tokens", name="script")["id"])

    @cached_property
    def reading(self) -> str:
        return str(
            post(self.caller, "/readings", input="The Avon bridge is 412 metres long.")[
                "id"
            ]
        )

    @cached_property
    def case(self) -> str:
        return case_until("finished")

    @cached_property
    def case_at_guess(self) -> str:
        return case_until("awaiting_first_guess", interactive=True, first_guess=True)

    @cached_property
    def case_at_intervention(self) -> str:
        return case_until("awaiting_intervention", interactive=True, depth="standard")

    @cached_property
    def case_at_prediction(self) -> str:
        return case_until("awaiting_prediction", interactive=True)

    @cached_property
    def exhibit(self) -> str:
        return str(
            get({}, f"/cases/{self.case}")["report"]["claims"][0]["exhibits"][0]["id"]
        )

    @cached_property
    def report(self) -> str:
        return str(post({}, f"/cases/{self.case}/publication")["id"])

    @cached_property
    def published_case(self) -> str:
        return self.report and self.case

    @cached_property
    def market(self) -> str:
        return str(get({}, f"/reports/{self.report}/claims/C1/stakes")["market"]["id"])

    @cached_property
    def challenge(self) -> str:
        return str(
            post(self.stranger, "/challenges", report_id=self.report, **GROUNDS)["id"]
        )

    @cached_property
    def key(self) -> SigningKey:
        return SigningKey.generate()

    @cached_property
    def address(self) -> str:
        return str(b58encode(bytes(self.key.verify_key)).decode())

    def proof(self, purpose: str) -> dict[str, str]:
        asked = post(
            self.caller, "/solana/nonces", address=self.address, purpose=purpose
        )
        signature = self.key.sign(asked["message"].encode()).signature
        return {"nonce": asked["nonce"], "signature": b58encode(signature).decode()}

    @cached_property
    def connecting(self) -> dict[str, str]:
        return self.proof("connect")

    @cached_property
    def signing_in(self) -> dict[str, str]:
        return self.proof("sign_in")

    @cached_property
    def report_for_sol(self) -> str:
        send(self.caller, "PUT", "/solana/wallet", self.connecting)
        return self.report

    @cached_property
    def stake(self) -> str:
        return str(
            post(
                self.caller, "/solana/stakes", report_id=self.report_for_sol, **GROUNDS
            )["id"]
        )

    @cached_property
    def retrial(self) -> str:
        return str(
            post(
                self.stranger,
                f"/reports/{self.report}/appeals",
                text=PROSE + new_name(),
            )["id"]
        )

    @cached_property
    def review(self) -> str:
        report = self.report
        return str(
            next(
                it["id"]
                for it in get(admin(), "/reviews")["reviews"]
                if report in str(it)
            )
        )

    @cached_property
    def decision(self) -> int:
        post(
            admin(),
            f"/reviews/{self.review}/decision",
            outcome="confirm",
            reasons=PROSE,
        )
        return 1

    @cached_property
    def practice(self) -> str:
        return str(get({}, "/sets")["themed"][0]["id"])

    @cached_property
    def practice_case(self) -> str:
        return str(get({}, f"/sets/{self.practice}")["cases"][0]["id"])

    @cached_property
    def guessed_case(self) -> str:
        path = f"/sets/{self.practice}/cases/{self.practice_case}/first-guess"
        post(self.caller, path, verdict="real", confidence="low")
        return self.practice_case

    @cached_property
    def friend_challenge(self) -> str:
        return str(
            post(self.stranger, "/friend-challenges", set_id=self.practice)["summary"][
                "id"
            ]
        )

    @cached_property
    def empty_draft(self) -> str:
        return str(
            post(self.teacher, "/sets", kind="class", title="Medicine")["summary"]["id"]
        )

    @cached_property
    def draft_case(self) -> str:
        draft = post(
            self.teacher,
            f"/sets/{self.empty_draft}/cases",
            case_id=lasting_case(),
            answer="fake",
        )
        return str(draft["cases"][0]["id"])

    @cached_property
    def draft(self) -> str:
        return self.draft_case and self.empty_draft

    @cached_property
    def register(self) -> Any:
        return post(self.teacher, "/classes", name="3B")

    @cached_property
    def class_code(self) -> str:
        return str(self.register["register"]["code"])

    @cached_property
    def pupil(self) -> str:
        who = self.caller if CALLER == "guest" else {}
        joined = send(
            who,
            "POST",
            "/classes/join",
            {"code": self.class_code, "name": "First pupil"},
        )
        if who and (session := joined.cookies.get("assize_session")):
            who["Cookie"] = f"assize_session={session}"
        return str(joined.json()["pupil_id"])

    @cached_property
    def group(self) -> str:
        send(
            self.teacher, "PUT", f"/classes/{self.register['id']}/sets/{self.practice}"
        )
        return self.pupil and str(self.register["id"])

    @cached_property
    def return_code(self) -> str:
        return str(
            post(
                self.teacher, f"/classes/{self.group}/pupils/{self.pupil}/return-code"
            )["code"]
        )

    @cached_property
    def trial(self) -> Any:
        path = f"/classes/{self.group}/trials"
        return post(
            self.teacher, path, set_id=self.practice, case_id=self.practice_case
        )["trial"]

    @cached_property
    def trial_at_guess(self) -> str:
        return str(self.trial["id"])

    @cached_property
    def trial_at_prediction(self) -> str:
        trial, path = self.trial, f"/classes/{self.group}/trials/{self.trial['id']}"
        while trial["stage"] != "predicting":
            trial = send(
                self.teacher, "PATCH", path, {"step": trial["step"] + 1}
            ).json()["trial"]
        return str(trial["id"])
