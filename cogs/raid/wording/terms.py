"""The words that a newcomer meets in a raid, for solo play."""

TERMS = {
    "decoy": "While hidden you are two markers, either of which could be you, and one is lost on a striped square.",
    "snap": "A quick roll of 3d6, at or under your subterfuge plus 2, which lets you move or act while hidden.",
    "action": "You have one a turn, and moving both of your decoys counts as that one.",
    "sentry": "A guard, who watches the striped squares and may walk on each round.",
    "unaware": "Until one of you is revealed, a sentry does nothing in a round unless it passes a perception check.",
    "duck": "Once a round you can roll subterfuge against a sentry that passed its check, to make it lose after all.",
    "shove": "A sentry that lost its check is yours to move and turn for free, until one of you next moves or acts.",
    "distract": "An action that, if it succeeds, costs a sentry its turn and lets you move and turn it.",
    "objective": "What you came for: get next to it, spend an action on it, and then step onto a way out.",
    "interference": "A roll of 17 or 18, or a trap, which costs you a decoy.",
    "revealed": "You have lost your last decoy, so the sentries are aware and will hunt you.",
    "vanish": "An action that gives you two decoys again, if no sentry has a clear line to you.",
    "locked": "That door needs its key, or picking where the zone allows it.",
    "secured": "An area in which your subterfuge takes a penalty, once both of your decoys are inside.",
}
