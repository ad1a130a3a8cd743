"""The tables that the API and the research bundle offer."""

from analytics.runs.analysis import Published

STUDENT = {"student": "The student's ID or, for researchers, their pseudonym"}
SKILL = {"skill": "The skill"}
SECTION = {"section": "The section; empty for the whole class"}
PERIOD = {"period": "The week or stretch of answers, from 1", "until": "Where the period ends"}
PATHWAY = {"pathway": "The pathway, numbered from the largest"}
PLACE = {"rank": "The skill's place, from 1 for the strongest", "students": "Students with answers in the skill"}
AVERAGE = {"average": "The mean of those students' own average scores"}
SHARED = {"shared": "Whether students agree more than random rankings would, at the 5% level"}
FOLLOWS = {"chance": "The chance that the student follows it", "sure": "Whether the student's answers make that clear"}

PUBLISHED = {
    "rankings": Published(
        "Each student's ranking of the skills that they have answered, beside the class order.",
        STUDENT
        | SKILL
        | {
            "average": "The student's own average score in the skill",
            "answers": "Their answers in it",
            "rank": "Its place in their ranking, from 1 for the strongest",
            "last_rank": "The last of the places that it shares with tied skills",
            "consensus_rank": "Its place in the class order, counting only the skills that the student has answered",
            "departure": "How many places higher the student has it than the class does",
            "marked": "Whether it is among the student's three largest departures, and beyond luck",
        },
    ),
    "consensus": Published(
        "The order of skills that disagrees least with the students' rankings (the Kemeny order).",
        SECTION
        | SKILL
        | PLACE
        | {"low": "The first place of its 90% bootstrap interval", "high": "The last place of that interval"}
        | AVERAGE,
    ),
    "agreement": Published(
        "How good each consensus is.",
        SECTION
        | {
            "students": "Students with answers",
            "comparisons": "Pairs of skills in which a student stands higher on one, summed over the students",
            "disagreements": "Those pairs that the order reverses",
            "lower_bound": "No order has fewer disagreements than this",
            "proved": "Whether the order is proved to be the best",
            "agreement": "The share of the pairs that the order keeps",
            "chance": "The p-value against random rankings",
        }
        | SHARED,
    ),
    "history": Published(
        "The class order at the end of each period, from the answers up to then.", PERIOD | SKILL | PLACE | SHARED
    ),
    "pathways": Published(
        "Each pathway's order. There is exactly one where there is no evidence of more.",
        PATHWAY | SKILL | PLACE | {"lead": "How many places earlier it stands than in the other pathways"} | AVERAGE,
    ),
    "followers": Published("Each student's likeliest pathway.", STUDENT | PATHWAY | FOLLOWS),
    "movement": Published(
        "Which of today's pathways each student was most like in each period. Empty with one pathway.",
        STUDENT | PERIOD | PATHWAY | FOLLOWS,
    ),
    "prerequisites": Published(
        "Links between skills, after the instructors' decisions. Counts of students by mastery are estimated.",
        {
            "before": "The earlier skill",
            "after": "The later skill",
            "tier": "instructor or supported (a prerequisite), ordered (usually mastered first), or enabler",
            "state": "shown, implied (by a chain of others), overruled (it would close a cycle), or rejected",
            "found_as": "The tier that the data alone give; empty if they give none",
            "students": "Students examined, who have answered both skills",
            "both": "Of them, those who have mastered both",
            "only_before": "Those who have mastered only the earlier skill",
            "only_after": "Those who have mastered only the later skill",
            "neither": "Those who have mastered neither",
            "predicted": "What only_after would be without the link",
            "chance": "The link's p-value",
        },
    ),
    "enablers": Published(
        "Skills whose mastery is followed by a rise in another.",
        {
            "enabler": "The skill that is mastered first",
            "skill": "The skill that then rises",
            "rise": "The rise in score, on the scale from 0 to 1",
            "low": "The lower end of its 90% interval",
            "high": "The upper end of its 90% interval",
            "students": "Students examined, who were seen over time in both skills",
            "chance": "The link's p-value",
        },
    ),
    "ready": Published(
        "The skills that each student has not mastered, and for which they lack no known prerequisite.",
        STUDENT
        | SKILL
        | {"estimate": "The student's estimate in it", "prerequisites": "How many prerequisites it has, all mastered"},
    ),
}
