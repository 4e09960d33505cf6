"""The words that a newcomer meets, as they appear in narration and on panels."""

TERMS = {
    "Exchange": "One round: each thief may take one step and one action, and then the guards move.",
    "opposition": "The number to reach with four Fate dice (each −1, 0 or +1) plus your skill.",
    "fate point": "You have a few for the whole heist, and each pays for one invoke.",
    "invoke": "After a roll, call on an aspect, which is a phrase in italics, for +2 or a reroll.",
    "free invoke": "An invoke that costs no fate point.",
    "Tie": "You matched the number, which does a task but makes enough noise to trouble a guard.",
    "Success with style": "The roll won by 3 or more, which earns a little extra.",
    "boost": "One free invoke for whoever earned it.",
    "advantage": "An action that sets something up, and gives the crew a free invoke if it works.",
    "detect": "A guard who shares your zone rolls to notice you, against your Stealth or Deceive.",
    "Suspicious": "This guard leaves the patrol to look where the noise was, and settles if nobody is there.",
    "Alerted!": "This guard runs for an alarm, unless someone in the same zone puts them at ease or takes them out.",
    "hit": "Harm, which you soak up with a stress box or a lasting consequence, or else you are taken out.",
    "Security": "The House's secret skill, which sets how hard its tasks are and how often new guards arrive.",
}
