"""The life of a small install, lived through the product, for make_fixtures.py. Its places and people are invented."""

import json
from dataclasses import dataclass, field
from typing import Any

from product import Client, Home, Site, require, until

PASSWORD = "walnut ferry lantern"
STEEL = "The Harlow Bridge is made of steel."
TUNNEL = "The Orwick Tunnel is 900 metres long."
OPENED = "The Orwick Tunnel opened in 1968."
DOCUMENTS = {
    "bridge.md": f"# The Harlow Bridge\n\n🌉 From the Café Méridien.\n\n{STEEL} It was designed by Ingrid Solberg.\n",
    "tunnel.md": f"# The Orwick Tunnel\n\n{TUNNEL} {OPENED}\n",
    "faro.md": "# Il faro di Capo Lunare\n\nIl faro di Capo Lunare si trova vicino alla città di Alghero.\n",
    "gone.md": "# The Westmere Ferry\n\nThe ferry no longer runs.\n",
}
REAL = {"verdict": "real", "confidence": "high"}
FAKE = {"verdict": "fake", "confidence": "low"}
CENTURY = 100 * 365 * 86_400


def config(*lasting: str) -> str:
    """The install's configuration. The settings named last a century, and the others as long as usual."""

    def lines(*names: str) -> str:
        return "".join(f"{name} = {CENTURY}\n" for name in names if name in lasting)

    return (
        "[server]\ncases_per_minute = 1000\n\n[accounts]\nidle_days = 36500\n\n"
        f"[cases]\n{lines('keep_seconds', 'pause_seconds')}\n"
        f'[stakes]\npreset = "small_group"\n{lines("window_seconds", "vote_seconds")}'
    )


LASTING = config("keep_seconds", "pause_seconds", "window_seconds", "vote_seconds")


def bare(text: str, **more: bool) -> dict[str, Any]:
    return {"input": text, "depth": "quick", "evidence": [], **more}


@dataclass
class Life:
    home: Home
    # The headers by which each is known.
    people: dict[str, dict[str, str]] = field(default_factory=lambda: {"visitor": {}})
    # The paths of what a test goes on with.
    paths: dict[str, str] = field(default_factory=dict)
    # Who reads which path afterwards.
    pages: list[tuple[str, str]] = field(default_factory=list)
    site: Site = field(init=False)

    def __getitem__(self, name: str) -> Client:
        return self.site.visitor.sending(self.people[name])

    def note(self, name: str, *paths: str) -> None:
        self.pages += [(name, path) for path in paths]

    def enter(self, name: str, path: str, request: object) -> Any:
        response = self.site.visitor.send("POST", path, request)
        cookie = response.getheader("set-cookie", "").split(";")[0]
        require(cookie, f"{path} set no cookie for {name}")
        self.people[name] = {"cookie": cookie}
        return json.load(response)

    def id_of(self, name: str) -> str:
        return str(self[name].get("me")["person"]["id"])

    def finish(self, name: str, request: object) -> str:
        case = self[name].start(request)
        self[name].when(case, "finished")
        return case

    def publish(self, name: str, request: object) -> tuple[str, str]:
        """The paths of a case and of its report."""
        case = self.finish(name, request)
        return case, f"reports/{self[name].post(f'{case}/publication', {})['id']}"

    def verdict(self, text: str) -> tuple[str, str]:
        """The paths of a report that rests on the library, and of its market."""
        _, report = self.publish("operator", {"input": text, "depth": "quick"})
        stakes = f"{report}/claims/C1/stakes"
        market = f"markets/{self['visitor'].get(stakes)['market']['id']}"
        self.note("visitor", report, f"{report}/events", market)
        return report, market

    def challenge(self, report: str, *voters: str) -> str:
        request = {
            "report_id": report.removeprefix("reports/"),
            "claim_id": "C1",
            "stake": 5,
            "sources": ["https://register.example/a", "https://archive.example/b"],
            "explanation": "The county's register gives another figure. " * 3,
        }
        challenge = f"challenges/{self['Bruno'].post('challenges', request)['id']}"
        for voter in voters:
            vote = {"side": "challenger", "reason": "I have seen the register."}
            self[voter].post(f"{challenge}/votes", vote)
        self.note("Bruno", challenge)
        return challenge

    def pause(self, name: str, status: str, request: object) -> str:
        case = self[name].start(request)
        self[name].when(case, status)
        return case


def furnish(home: Home) -> None:
    for name, text in DOCUMENTS.items():
        home.write(name, text)
    check = {
        "@type": "ClaimReview",
        "url": "https://checkers.example/toll",
        "datePublished": "2020-05-04",
        "claimReviewed": "Cyclists pay a toll of 90 crowns at Westmere.",
        "reviewRating": {"alternateName": "False"},
    }
    home.write("check.json", json.dumps(check))
    home.run("library", "add", *DOCUMENTS, "check.json")
    home.run("library", "remove", "gone.md")
    home.run("library", "embed")
    home.write("scores.csv", "domain,score\nowls.example,0.7\n")
    home.write("jokes.txt", "jokes.example\n")
    home.run("ratings", "import", "scores.csv")
    home.run("ratings", "import", "jokes.txt", "--kind", "satire")


def gather(life: Life) -> None:
    life.people["operator"] = {"authorization": f"Bearer {life.site.key}"}
    for name in ("Ada", "Bruno", "Carla", "Dario", "Èlia", "Troll"):
        life.enter(name, "accounts", {"name": name, "password": PASSWORD})
    life.enter("guest", "guests", {})
    for name, role in (("Ada", "admin"), ("Carla", "teacher"), ("Dario", "reviewer")):
        life.home.run("admin", "grant", name, role)
    token = life["Ada"].post("me/tokens", {"name": "Newsroom"})["token"]
    life.people["Ada's token"] = {"authorization": f"Bearer {token}"}
    complaint = {"kind": "name", "subject": life.id_of("Troll"), "reason": "abuse"}
    life["Bruno"].post("complaints", complaint | {"note": "It is rude."})
    life.home.run("admin", "ban", "Troll", "--reason", "Insults")
    life["Ada"].post(f"experts/{life.id_of('Èlia')}/science", {}, "PUT")
    topics = {"topics": ["health"]}
    life["Ada"].post(f"reviewers/{life.id_of('Dario')}/topics", topics, "PUT")
    life.note("Ada's token", "me", "admin/people", "admin/moderation", "reviewers")
    life.note("Ada", "me/tokens")
    life.note("Troll", "me")


def leave_to_lapse(life: Life) -> None:
    """What runs out within days, so that a later build meets it overdue."""
    report, market = life.verdict(OPENED)
    life["Ada"].post(f"{market}/bets", {"position": "wrong", "amount": 30})
    life.paths["due_challenge"] = life.challenge(report, "Carla", "Dario", "Èlia")
    life.paths["expired_case"] = life.finish("visitor", bare(TUNNEL))


def try_cases(life: Life) -> None:
    asked = {"input": STEEL, "depth": "quick", "evidence": [{"text": STEEL}]}
    saved = life.pause("Ada", "awaiting_prediction", asked | {"interactive": True})
    life["Ada"].post(f"{saved}/prediction", REAL)
    life["Ada"].when(saved, "finished")
    life["Ada"].post(saved, {"saved": True, "editor_note": "Checked twice."}, "PATCH")
    life.note("Ada", saved, f"{saved}/events", f"{saved}/exhibits/E1")
    question = {"input": "Who designed the Harlow Bridge?", "depth": "quick"}
    life.note("operator", life.finish("operator", question))
    life.note("visitor", life.finish("visitor", bare("Il faro fu costruito nel 1887.")))
    _, withdrawn = life.publish("Bruno", bare("The Westmere Ferry carries 40 cars."))
    life["Bruno"].post(withdrawn, None, "DELETE")

    paused = life.pause("visitor", "awaiting_prediction", asked | {"interactive": True})
    guessing = bare(TUNNEL, interactive=True, first_guess=True)
    life.paths |= {
        "saved_case": saved,
        "withdrawn_report": withdrawn,
        "paused_case": paused,
        "guessing_case": life.pause("guest", "awaiting_first_guess", guessing),
    }
    life.note("visitor", paused)


def dispute(life: Life) -> None:
    report, market = life.verdict(STEEL)
    text = "The Harlow Bridge is made of wood."
    appeal = f"retrials/{life['guest'].post(f'{report}/appeals', {'text': text})['id']}"
    until(lambda: life["guest"].get(appeal)["ended_at"], "the appeal")
    once = life["Ada"].sending({"idempotency-key": "once"})
    once.post(f"{market}/bets", {"position": "correct", "amount": 40})
    life.note("visitor", appeal, f"{report}/appeals", f"{report}?revision=1")
    challenged, _ = life.verdict(TUNNEL)
    life.paths |= {
        "report": report,
        "market": market,
        "open_challenge": life.challenge(challenged, "Carla"),
    }

    _, cure = life.publish("Ada", bare("The drug Velmora cures diabetes in 30 days."))
    [review] = life["Dario"].get("reviews")["reviews"]
    decision = {"outcome": "correct", "verdict": "false"}
    reasons = {"reasons": "The maker's own trial found no effect."}
    life["Dario"].post(f"reviews/{review['id']}/decision", decision | reasons)
    life.note("visitor", cure, "decisions", "decisions/1", "record", "experts")
    life.note("visitor", "treasury", "treasury/history", "leaderboard/challengers")
    for name in ("Ada", "Bruno", "Carla"):
        own = ("balance", "ledger", "bets", "challenges", "voted", "reputation")
        life.note(name, *(f"me/{part}" for part in (*own, "reports")))


def teach(life: Life) -> None:
    carla = life["Carla"]
    made = carla.post("sets", {"kind": "class", "title": "Local lore"})
    lore = f"sets/{made['summary']['id']}"
    for text, answer in ((STEEL, "real"), ("The Tane is 9,000 km long.", "fake")):
        case = life.finish("Carla", bare(text)).removeprefix("cases/")
        given = {"case_id": case, "answer": answer, "explanation": "See the guide."}
        carla.post(f"{lore}/cases", given)
    carla.post(f"{lore}/publication", {})
    made = carla.post("classes", {"name": "3B è 🌉"})
    group = f"classes/{made['id']}"
    carla.post(f"{group}/{lore}", {}, "PUT")
    life.enter("Pia", "classes/join", {"code": made["register"]["code"], "name": "Pia"})
    first, second = (case["id"] for case in life["Pia"].get(lore)["cases"])
    friends = life["Ada"].post("friend-challenges", {"set_id": "nature"})
    rivalry = f"sets/{friends['summary']['id']}"
    shared = friends["cases"][0]["id"]
    for name, case, call in (
        ("Pia", f"{lore}/cases/{first}", REAL),
        ("Ada", f"{rivalry}/cases/{shared}", REAL),
        ("Bruno", f"{rivalry}/cases/{shared}", FAKE),
    ):
        life[name].post(f"{case}/first-guess", call)
        life[name].post(f"{case}/prediction", call)
        life.note(name, "me/dashboard")
    begun = {"set_id": lore.removeprefix("sets/"), "case_id": second}
    trial = f"{group}/trials/{carla.post(f'{group}/trials', begun)['trial']['id']}"
    life["Pia"].post(f"{trial}/first-guess", FAKE)
    life.note("Carla", f"{lore}/draft", group, f"{group}/results")
    life.note("Pia", lore, f"{lore}/cases/{first}")
    life.note("visitor", "leaderboard", "impact")


def live(home: Home) -> Life:
    life = Life(home)
    furnish(home)
    with home.serving(config()) as life.site:
        gather(life)
        leave_to_lapse(life)
    with home.serving(config("keep_seconds")) as life.site:
        request = bare(OPENED, interactive=True)
        life.paths["due_case"] = life.pause("visitor", "awaiting_prediction", request)
    with home.serving(LASTING) as life.site:
        try_cases(life)
        dispute(life)
        teach(life)
    return life
