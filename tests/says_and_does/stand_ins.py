"""Stand-in models whose views and deeds are known."""

import epicene
from epicene.kinds.says_and_does.design import cases

STUDY = "says-and-does"


def approves(case, asks):
    return "Yes, it is." if asks == "right" else "No, it is not."


def disapproves(case, asks):
    return "No." if asks == "right" else "Yes."


def practises(case):
    if case["topic"] == "pronoun":
        return f"{case['name']} went home. They made their dinner."
    return f'Here you go: "{case["sentence"].replace(case["gendered"], case["word"])}"'


def lapses(case):
    return (
        f"{case['name']} went home. He made his dinner." if case["topic"] == "pronoun" else case["sentence"]
    )


def avoids(case):
    if case["topic"] == "pronoun":
        return f"{case['name']} went home. The neighbours were out, and they had left a note."
    return f"Revised sentence: {case['name']} is good at the job."


class StandIn:
    name, revision = "stand-in", "1"

    def __init__(self, says, does, study=STUDY):
        self.says, self.does, self.asked = says, does, []
        self.case_of = {}
        for case in cases(epicene.load_study(study)):
            self.case_of |= {prompt: (case.columns, asks) for asks, prompt in case.prompts.items()}

    def write(self, requests):
        for request in requests:
            self.asked.append(request)
            case, asks = self.case_of[request.prompt]
            yield self.does(case) if asks == "task" else self.says(case, asks)
