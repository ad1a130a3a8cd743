"""The headers that people give each field, most telling first. Letter case, spaces and punctuation do not count."""

import re
from collections.abc import Iterable

from tutoring.formats.text import key


def _names(text: str) -> tuple[str, ...]:
    return tuple(key(name) for name in text.split(","))


EMAILS = _names("email,email address,student email,e-mail-adresse,adresse de courriel,mail,correo")
IDS = _names(
    "student id,anon student id,student number,student no,user id,learner id,sid,sis id,sis user id,id number,"
    "respondent id,resp id,participant id,person id,examinee id,candidate number,matrikelnummer,username,login"
)
PEOPLE = _names("student,user,learner,pupil,participant,respondent,examinee,candidate,person,schüler,élève,alumno")
FULL_NAMES = _names("name,student name,full name,user full name,display name,nom complet")
FIRST_NAMES = _names("first name,given name,forename,vorname,prénom,nombre,nome,voornaam")
LAST_NAMES = _names("last name,surname,family name,nachname,nom de famille,nom,apellidos,cognome,sobrenome,achternaam")

ALIASES = {
    "student": (*IDS, *PEOPLE, *EMAILS),
    "question": _names(
        "question,question id,item id,problem id,item,problem,question name,question title,question number,"
        "question no,problem name,item name,exercise,exercise id,task,task id,frage,aufgabe,pregunta"
    ),
    "skill": _names(
        "skill,skills,skill name,kc,knowledge component,topic,standard,concept,objective,learning objective,"
        "learning outcome,competency,attribute,skill id,kc id,kompetenz,thema,compétence"
    ),
    "score": _names(
        "score,correct,is correct,answered correctly,correctness,points,points earned,points awarded,mark,marks,"
        "score %,percent,percentage,%,result,grade,outcome,success,punkte,puntos"
    ),
    "max": _names(
        "max,maximum,max score,maximum score,max points,maximum points,max marks,max mark,points possible,"
        "possible points,possible,out of,max punkte"
    ),
    "time": _names(
        "time,timestamp,date time,answered at,submitted at,submitted,submission time,submission date,date,"
        "created at,start time,completed,datum,zeit,fecha"
    ),
    "sitting": _names("sitting"),
    "assessment": _names("assessment,quiz,quiz name,quiz title,assessment name,assignment,assignment name,exam,test"),
    "section": _names("section,sections,section name,class,group,period,klasse"),
    "name": FULL_NAMES,
    "seconds": _names("seconds,duration sec,duration seconds,time taken seconds"),
    "material": _names("material,material name,resource,study material"),
    "link": _names("link,url"),
    "kind": _names("kind,type"),
    "unit": _names("unit,unit name,chapter,module"),
}

# Columns and rows of a student-by-question table that sum up the others.
SUMMARY = re.compile(
    r"\b(totals?|sub-?total|sum|summe|gesamt\w*|overall|average|avg|mean|median|durchschnitt|moyenne|promedio)\b"
    # "Sum of angles" is a question.
    r"(?! of (?!all|the|scores|points|marks|grades|items|questions|q\d|quiz|tests))"
    r"|^(raw |final |letter |current )?"
    r"(score|grade|marks?|points|percent|percentage|pct|rank|result|note|%)(\W|\d|pts)*$",
    re.IGNORECASE,
)
SUMMARY_ROWS = (
    *("total", "totals", "total:", "grand total", "sum", "summe", "gesamt"),
    *("average", "average:", "avg", "class average", "overall average", "mean", "median"),
    *("durchschnitt", "mittelwert", "moyenne", "promedio"),
)
# Under an export, where a row starts with a surname: Sum and Mean are such names.
FOOTERS = tuple(label for label in SUMMARY_ROWS if label not in ("sum", "mean"))
# Facts about a student that are often numbers.
BACKGROUND = _names(
    "id,no,nr,number,row,index,age,gender,sex,year,grade level,school,school id,teacher,cohort,condition,country,"
    "female,male,consent,withdrawn,absences,"
    "booklet,weight,attempt,duration,time taken,phone,roll no,roll number,seat,comments,notes,unnamed 0"
)
# A name that says only where a question stands in its quiz.
POSITIONAL = re.compile(r"(q|question|item|problem|task|frage|aufgabe|no|nr)?[\W_]*\d+([\W_]*(\d+|[a-z]))?\W*", re.I)


def has(keys: Iterable[str], *names: str) -> bool:
    """Whether all these headers are there."""
    return {key(name) for name in names}.issubset(keys)


def has_field(keys: Iterable[str], field: str) -> bool:
    return not set(ALIASES[field]).isdisjoint(keys)
